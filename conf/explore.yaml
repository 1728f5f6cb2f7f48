defaults:
  - _self_
  - analysis: cluster
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

corpus: federalist  # anything that train reads, or unlabelled files, or one file
authors: null  # keep only these known authors
label: null  # the table's column to group by, instead of author
by: text  # text or author; some analyses start from author
sample: null  # cut into samples of this many words; null: whole texts
seed: 0
