# @package _global_
# Words and phrases that part one side from the rest.
by: author
analysis:
  name: markers
  target: null  # one author or text; null: each in turn
  reference: null  # a file or folder to compare with, instead of the rest
  phrase: 2  # the most words in a phrase
  segment: 2000  # words, for Zeta
