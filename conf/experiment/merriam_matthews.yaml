# @package _global_
# Merriam and Matthews 1994: five ratios, from whole plays. Give the plays as corpus=FOLDER.
defaults:
  - override /feature: taylor_ratios

feature:
  sample_words: 50000
model:
  hidden: [3]
  activation: sigmoid
  optimizer: cg
  weight_decay: 0.002
  steps: 150
  seeds: 5
folds: 100  # one work at a time
