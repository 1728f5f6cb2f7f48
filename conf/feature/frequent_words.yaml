# @package _global_
# The commonest words, as in stylo.
feature:
  name: frequent_words
  families: [words]
  size: 300
  scaling: zscore
  sample_words: 500
model:
  weight_decay: 2.0
  steps: 60
