# @package _global_
# The share of Latinate words.
by: author
analysis:
  name: latinate
  etymologies: null  # a file of word,origin lines, or of Latinate words; null: the latinate extra
