# @package _global_
# Optuna searches for the network with the best held-out balanced accuracy. Needs the optuna extra.
defaults:
  - override /hydra/sweeper: optuna

hydra:
  sweeper:
    direction: maximize
    n_trials: 20
    n_jobs: 2
    sampler:
      seed: ${seed}
    params:
      model.hidden: choice([3], [8], [16], [64], [32, 16])
      model.activation: choice(relu, gelu, tanh)
      model.weight_decay: tag(log, interval(0.01, 1))
