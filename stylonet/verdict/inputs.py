"""What the judge reads of a passage and a candidate. Every input has a name.

A score says how like him the passage is. A condition says how much that should count.
"""

import numpy as np

from stylonet.library.space import READINGS, length_factor
from stylonet.scoring.likeness import Alike, Likeness

Inputs = dict[str, np.ndarray]

_HIGHEST = 5  # writers
_TAME = 0.005  # keeps a quotient or a logarithm finite


def likeness_inputs(likeness: Likeness, alike: Alike, words: np.ndarray, who: np.ndarray) -> Inputs:
    """For each passage, against one candidate. NaN where there is no other writer to read."""
    known = likeness.known
    read = likeness.read_at_a_time(words)
    total, works, samples = known.amounts[who].T
    inputs = {
        "words": np.log(np.maximum(words, 1)),
        "words read at a time": np.log(np.maximum(read, 1)),
        "his words": np.log(total),
        "his works": np.log(works),
        "his words in a sample": np.log(total / samples),
        "there are networks": np.zeros(len(who)),
        "candidates": np.full(len(who), np.log(likeness.candidates)),
        "known writers": np.full(len(who), np.log(len(known))),
        "there is a library": np.full(len(who), float(likeness.cohort.has_writers)),
    }
    for reading, title in enumerate(READINGS):
        found = _in_reading(likeness, alike, length_factor(read), who, reading)
        inputs |= {f"{title}: {name}": values for name, values in found.items()}
    return inputs


def _in_reading(
    likeness: Likeness, alike: Alike, scale: np.ndarray, who: np.ndarray, reading: int
) -> Inputs:
    known = likeness.known
    cosines = alike.cosines[:, reading]
    cosine = cosines[np.arange(len(who)), who]
    length = known.lengths[who, reading]
    coherence = known.coherence[who, reading]
    usual = coherence / length  # the cosine that a work of his would have
    spread = known.spread[who, reading] / length

    # What is left of the passage and of him, once all that his neighbours explain is taken out.
    writers, his, weights, inverse = (part[who, reading] for part in likeness.neighbours)
    theirs = np.take_along_axis(cosines, writers, axis=1)
    explained = np.vecdot(weights, his)
    left_of_him = (1 - explained).clip(min=1e-3)
    left_of_it = (1 - scale**2 * np.vecdot(theirs, np.matvec(inverse, theirs))).clip(min=1e-3)
    own = cosine - np.vecdot(weights, theirs)
    usual_own = usual - length * explained

    others = np.where(np.arange(cosines.shape[1]) == who[:, None], -np.inf, cosines)
    highest = _highest(others, _HIGHEST)
    usual_lead = usual - length * his[:, 0]
    return {
        "cosine": cosine,
        "cosine beyond his neighbours": own / np.sqrt(left_of_him * left_of_it),
        "cosine beyond his neighbours, over his own works'": _over(own, usual_own),
        "mean of the highest cosines": highest.mean(axis=1),
        "highest cosine with another of the case": _highest(others[:, : len(known)], 1)[:, 0],
        "lead, over his own works'": _over(cosine - highest[:, 0], usual_lead),
        "distance from the centre, less his": alike.sizes[:, reading] - known.sizes[who, reading],
        "cosine less his own works', in their spread": _over(cosine - usual, spread),
        "his spread": np.log(spread + _TAME),
        "his coherence": coherence,
        "his cosine with the nearest": his[:, 0],
    }


def spread_of(condition: float) -> float:
    """The spread of cosines for which the input "his spread" has this value."""
    return np.exp(condition) - _TAME


def _highest(values: np.ndarray, most: int) -> np.ndarray:
    """Of each row, in order, where one value in each is left out as minus infinity."""
    if not (many := min(most, values.shape[1] - 1)):
        return np.full((len(values), 1), np.nan)
    return -np.sort(np.partition(-values, many - 1, axis=1)[:, :many], axis=1)


def _over(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A quotient that stays tame where `b` is near nothing."""
    return np.arcsinh(a / (b.clip(min=0) + _TAME))
