# @package _global_
# The five ratios with which Merriam and Matthews parted Shakespeare from Marlowe.
feature:
  name: taylor_ratios
  families: [taylor_ratios]
  scaling: zscore
  sample_words: 20000  # the ratios are too noisy in less than a whole play
model:
  steps: 60
