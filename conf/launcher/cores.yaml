# @package _global_
# A sweep's jobs side by side on this machine. Needs the joblib extra.
defaults:
  - override /hydra/launcher: joblib

hydra:
  launcher:
    n_jobs: -1  # one per core; joblib shares the cores out among their threads
