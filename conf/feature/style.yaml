# @package _global_
# Four views of style in any language, weighted against what only a few works share.
feature:
  name: style
  families: [tokens, phrases, characters, shapes]
  size: 8000  # the commonest terms of each family
  scaling: unit
  sample_words: 150
