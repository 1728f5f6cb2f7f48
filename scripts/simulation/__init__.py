"""Simulated cases, and the training of the judge on them. For maintainers."""
