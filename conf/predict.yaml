defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

run: ???  # the folder of a training run, or of its model
texts: ???  # a file, a folder or a table
analyzer: null  # for a model that was trained with feature.analyzer, that module.function again
writers: null  # for mail and chat, whose messages to judge; null: every sender's
window: null  # words read at a time along a long text; null: as in training
evidence: 150  # the texts that get their clues listed; null: all of them
