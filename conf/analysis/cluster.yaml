# @package _global_
# Distances, principal components and a dendrogram.
analysis:
  name: cluster
  size: 1000  # the commonest words
  culling: 0  # keep words found in at least this per cent of the texts
  distance: cosine_delta  # or delta, eder, argamon, minmax, simple
  bootstrap: 100
  seed: ${seed}
