"""Attribution along a text, and the points where the hand seems to change."""

from dataclasses import dataclass

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.features.counts import SEGMENT, Counts

LONG = 1000  # words
WINDOW = 400
_MOST_WINDOWS = 400  # a longer text gets wider steps, and windows to match
_COST = 4.0  # log odds that a change of hand must earn


@dataclass(frozen=True)
class Change:
    word: int
    before: str
    after: str


@dataclass(frozen=True)
class Rolling:
    """`probabilities` is [windows, authors], for the windows centred on `words`."""

    words: np.ndarray
    probabilities: np.ndarray
    changes: list[Change]


def roll(model: Attributor, counts: Counts, text: int) -> Rolling:
    segments, calibration = counts.sizes[text], model.calibration
    step = -(-segments // _MOST_WINDOWS)
    half = max(WINDOW // SEGMENT // 2, step)
    centres = np.arange(step, segments, step)
    starts, stops = np.maximum(centres - half, 0), np.minimum(centres + half, segments)
    scores = model.scorer.score(counts, counts.first[text] + starts, stops - starts)
    logits = calibration.logits(scores.views.mean(axis=0), scores.words)

    # Windows overlap, so each speaks only for its step.
    path = best_path(logits * step / (2 * half), _COST)
    changes = [
        Change(
            int(centres[i] + centres[i + 1]) * SEGMENT // 2,
            *(model.authors[a] for a in path[i : i + 2]),
        )
        for i in np.flatnonzero(np.diff(path))
    ]
    trusted = model.validation.validated
    return Rolling(centres * SEGMENT, calibration.probabilities(logits), changes if trusted else [])


def best_path(gains: np.ndarray, cost: float) -> np.ndarray:
    """Viterbi: the author for each row that gains most in all, when each change has a cost."""
    total, came_from = gains[0].copy(), []
    for row in gains[1:]:
        leader = total.argmax()
        stays = total >= total[leader] - cost
        came_from.append(np.where(stays, np.arange(len(row)), leader))
        total = np.where(stays, total, total[leader] - cost) + row
    path = [total.argmax()]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return np.array(path[::-1])
