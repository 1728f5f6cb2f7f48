# @package _global_
# Character 2-4-grams, which follow subject as well as style.
feature:
  name: char_ngrams
  families: [characters]
  size: 20000
  scaling: unit
  sample_words: 250
model:  # networks this large start from ridge regression, and come out alike from any seed
  steps: 8
  seeds: 1
