# @package _global_
# The relative frequencies of letter pairs inside words.
feature:
  name: bigrams
  families: [letter_pairs]
  size: 676
  scaling: unit
  sample_words: 500
  folded: false  # the letters are counted as they are written
