# @package _global_
# Leary's Baconian cipher.
analysis:
  name: cipher
  pattern: b[aeiy]{1,2}[ckq]{1,2}[aeiovy]{1,2}n  # loose spellings of Bacon
  shuffles: 40
  seed: ${seed}
