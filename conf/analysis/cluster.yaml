# @package _global_
# Distances between texts, with trees, maps and a network. The corpus may be a table of frequencies.
analysis:
  name: cluster
  count: words  # or characters
  ngram: 1  # so many in a row
  size: 1000  # the commonest terms
  culling: 0  # keep terms found in at least this per cent of the texts
  stop_words: null  # to leave out: [a,b], a file or a published list
  delete_pronouns: false  # personal and possessive ones, which follow the narrator
  distance: cosine_delta  # or delta, eder, argamon, minmax, simple
  bootstrap: 100  # resamplings of the terms behind the dendrogram's numbers
  consensus: null  # such as [100,1000]: a consensus tree over ten sizes in that range
  seed: ${seed}
