# @package _global_
# Character 2-4-grams with their names and topics: the best choice where subject goes with author.
feature:
  name: char_ngrams
  families: [characters]
  size: 20000
  scaling: unit
  sample_words: 250
