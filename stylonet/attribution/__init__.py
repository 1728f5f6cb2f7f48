"""From scores to verdicts: validation, calibration, abstention, evidence and storage."""
