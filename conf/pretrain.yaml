defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

corpus: ???  # eight writers or more, in one language and in any layout that train reads
label: null  # the table's column that names the writer, instead of author
name: null  # what later runs call the reference; null: the corpus's name
typed: false  # true for mail and chat, whose spelling and punctuation no editor has touched
seed: 0
