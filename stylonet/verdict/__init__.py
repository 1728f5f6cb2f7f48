"""From scores to a verdict: the calibration, the judge, changes of hand and the rule."""
