# @package _global_
# Tweedie, Singh and Holmes 1996: eleven function words, scaled from 0 to 1, into three hidden
# units, trained by conjugate gradient on whole papers.
defaults:
  - override /feature: function_words

feature:
  scaling: minmax
  sample_words: 10000
model:
  hidden: [3]
  activation: sigmoid
  optimizer: cg
  weight_decay: 0.03
  steps: 150
  seeds: 5
folds: 100  # one work at a time
