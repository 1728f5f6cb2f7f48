# @package _global_
# The five ratios with which Merriam and Matthews parted Shakespeare from Marlowe.
feature:
  name: taylor_ratios
  families: [taylor_ratios]
  scaling: zscore
  sample_words: 5000  # the ratios are too noisy in less
model:
  steps: 60
