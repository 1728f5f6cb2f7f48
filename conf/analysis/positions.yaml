# @package _global_
# Words in first, second, third and last place.
analysis:
  name: positions
  words: null  # [a,b], a file or a published list; null: the ten commonest
