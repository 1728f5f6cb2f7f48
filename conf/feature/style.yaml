# @package _global_
# Five views of style in any language, weighted against what only a few works share.
feature:
  name: style
  families: [phrases, stems, characters, shapes, punctuation]
  size: 8000  # the commonest terms of each family
  scaling: unit
  sample_words: 150
  pretrained: true  # likeness in the reference's space has a say too, on texts like its own
model:  # networks this large start from ridge regression, and come out alike from any seed
  steps: 20
  seeds: 1
