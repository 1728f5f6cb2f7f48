"""The model as a whole: training it, and its verdicts with their evidence."""
