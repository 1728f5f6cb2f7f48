# @package _global_
# Types, hapax, Honoré, Sichel and Yule.
analysis:
  name: richness
  count: words  # or nouns, tags or rules, which need the syntax extra
  pipeline: en_core_web_sm
  measures: [honore_r, sichel_s, yule_k, ttr_at_equal_length]  # behind the dendrogram
