defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

pairs: ???  # PAN's pairs.jsonl or its folder, or a table with the columns first and second
reference: auto  # or one that `stylonet references` lists, or a pretrain run's folder
