# @package _global_
# Kjell 1994: the relative frequencies of all letter pairs, from whole papers.
defaults:
  - override /feature: bigrams

feature:
  scaling: zscore
  sample_words: 10000
model:
  hidden: [3]
  activation: sigmoid
  optimizer: cg
  weight_decay: 0.03
  steps: 150
  seeds: 5
folds: 100  # one work at a time
