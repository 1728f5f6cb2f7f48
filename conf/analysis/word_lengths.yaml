# @package _global_
# Mendenhall's curves.
by: author
analysis:
  name: word_lengths
  block: 1000  # words; the bands show how blocks differ
