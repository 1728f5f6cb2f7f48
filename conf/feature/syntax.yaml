# @package _global_
# Part-of-speech 1-3-grams and rewrite rules. Needs the syntax extra and a spaCy pipeline.
feature:
  name: syntax
  families: [tags, rules]
  pipeline: en_core_web_sm
  size: 4000
  scaling: unit
  sample_words: 500
  folded: false  # the parser needs words as they are written
model:  # networks this large start from ridge regression, and come out alike from any seed
  steps: 8
  seeds: 1
