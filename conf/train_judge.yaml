defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

pools: ???  # a folder for each pool, named LANGUAGE or LANGUAGE-GENRE, with a folder per writer
cases: 120  # drawn from each pool
cache: outputs/judge-cache  # the cases' scores; delete it when the way of scoring changes
ship: true  # replace the judge that comes with stylonet
seed: 0
