# @package _global_
# The rates of listed words.
feature:
  name: function_words
  families: [listed_words]
  # tweedie, mosteller_wallace_30, mosteller_wallace_70, mosteller_wallace_165, a file, or [a,b]
  words: tweedie
  scaling: zscore
  sample_words: 2000
model:
  steps: 60
