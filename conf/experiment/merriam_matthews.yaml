# @package _global_
# Merriam and Matthews 1994: five ratios, held out by play. Give the plays as corpus=FOLDER.
defaults:
  - override /feature: taylor_ratios

feature:
  scaling: minmax
  sample_words: 1000
model:
  hidden: [3]
  activation: sigmoid
  optimizer: cg
  weight_decay: 0.03
  steps: 150
  seeds: 5
folds: 100  # one work at a time
