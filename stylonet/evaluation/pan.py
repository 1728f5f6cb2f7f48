"""The measures of PAN's verification tasks (Kestemont and others 2021)."""

import numpy as np
from sklearn.metrics import brier_score_loss, f1_score, roc_auc_score


def pan_measures(same: np.ndarray, values: np.ndarray) -> dict[str, float]:
    """A value above a half says one hand, and exactly a half is no answer. Higher is better."""
    answered = values != 0.5
    yes = values > 0.5
    unanswered = (~answered).sum()
    right = (answered & (yes == same)).sum()
    hits = (yes & same).sum()
    false = (yes & ~same).sum()
    missed = (answered & ~yes & same).sum()
    measures = {
        "AUC": roc_auc_score(same, values) if 0 < same.mean() < 1 else np.nan,
        "c@1": right * (1 + unanswered / len(same)) / len(same),
        "F0.5u": 1.25 * hits / max(1.25 * hits + 0.25 * (missed + unanswered) + false, 1e-9),
        "F1": f1_score(same[answered], yes[answered], zero_division=0) if answered.any() else 0,
        "Brier": 1 - brier_score_loss(same, values, pos_label=True),
    }
    return {
        name: float(value)
        for name, value in (measures | {"overall": np.mean([*measures.values()])}).items()
    }
