"""Learn how to find a change of hand, from the windows of simulated splices."""

from itertools import product

import numpy as np
import pandas as pd

from stylonet.verdict.rolling import hands, is_mixed

_FALSE = 0.02  # the policy: the share of texts in one hand that may be called mixed
_COSTS = np.geomspace(0.3, 6, 14)
_WEIGHTS = (1, 2, 4)
_WEIGHTS_AWAY = (0, 1, 2)
_FAVOURS = (0, 0.5, 1)


def learn_changes(windows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """The numbers for `hands` that find most splices, and the share of each kind called mixed.

    `windows` have the log ratios of a judge who has not seen their genre.
    """
    texts = [
        (
            text.kind.iloc[0],
            np.stack(text.logits.tolist()),
            text.log_ratio.to_numpy(),
            text.away.to_numpy(),
        )
        for _, text in windows.groupby(["case", "splice"])
    ]
    kinds = np.array([kind for kind, *_ in texts])
    single = kinds == "one hand"
    # Rivals give a text more ways to seem mixed, so the policy holds with them and without.
    rivals = np.array([logits.shape[1] > 1 for _, logits, *_ in texts])

    def called(changes: tuple[float, ...]) -> np.ndarray:
        return np.array(
            [
                is_mixed(hands(logits, ratios, away, np.array(changes), False))
                for _, logits, ratios, away in texts
            ]
        )

    tried = {}
    for rest in product(_WEIGHTS, _WEIGHTS_AWAY, _FAVOURS):
        low, high = 0, len(_COSTS) - 1  # the least cost that keeps to the policy
        while low < high:
            middle = (low + high) // 2
            false = pd.Series(called((_COSTS[middle], *rest))[single])
            keeps = false.groupby(rivals[single]).mean().max() <= _FALSE
            low, high = (low, middle) if keeps else (middle + 1, high)
        changes = _COSTS[low], *rest
        tried[changes] = called(changes)
    best = max(tried, key=lambda changes: tried[changes][~single].mean())
    found = pd.DataFrame({"kind": kinds, "called mixed": tried[best]}).groupby("kind")[
        "called mixed"
    ]
    return np.array(best), found.agg(texts="size", **{"called mixed": "mean"}).reset_index()
