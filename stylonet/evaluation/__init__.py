"""Folds, the held-out record, and what it proves."""
