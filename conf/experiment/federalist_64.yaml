# @package _global_
# Laramée 2018: Delta over five groups of papers, and chi-squared against the twelve pooled.
# The network beside it has Jay as a third candidate.
authors: [Hamilton, Madison, Jay]
study: federalist_64
