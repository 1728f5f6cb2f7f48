defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

run: ???  # the folder of a training run, or of its model
texts: ???  # a file, a folder or a table
