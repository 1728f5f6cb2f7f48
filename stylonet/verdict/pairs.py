"""One hand or two? The judge of a pair of texts, with no writer known beforehand.

Every input is the same whichever text comes first. The library's nearest writers show how alike
two texts of this kind would be anyway, as a cohort does in speaker verification.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylonet.library.library import NO_KIND, Cohort
from stylonet.library.space import GENRE, READINGS, STYLE, WORDS, length_factor
from stylonet.scoring.placing import Placed
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.inputs import Inputs
from stylonet.verdict.kinship import NEAREST
from stylonet.verdict.peers import BASES, basis_of

_NEIGHBOURS = 12  # writers nearest to both texts


class Weighed(NamedTuple):
    """For each pair: the log ratio of one hand against two, before any bound; what that rests on,
    among BASES; the `bar` for "same"; and whether the two texts are of two kinds."""

    log_ratio: np.ndarray
    basis: np.ndarray
    bar: np.ndarray
    two_kinds: np.ndarray


@dataclass(frozen=True, repr=False)
class PairJudge:
    """Three fusions give log odds: that the texts are in `one_hand`; that the library has their
    `kind`; and that they are of `two_kinds`. `passes` has what the last two must reach, and `bars`
    what the first must, by basis."""

    one_hand: Fusion
    kind: Fusion
    two_kinds: Fusion
    passes: dict[str, float]
    bars: np.ndarray

    def weigh(self, inputs: Inputs, stated: bool) -> Weighed:
        fit = self.kind.log_odds(inputs)
        basis = basis_of(stated, fit, np.zeros(len(fit)), self.passes)
        log_ratio = self.one_hand.log_odds(inputs | footing_inputs(fit, basis))
        two_kinds = self.two_kinds.log_odds(inputs) >= self.passes["elsewhere"]
        return Weighed(log_ratio, basis, self.bars[basis], two_kinds)


def footing_inputs(fit: np.ndarray, basis: np.ndarray) -> Inputs:
    return {"fit to a kind": fit, "no peers": (basis == BASES.index("none")).astype(float)}


def pair_inputs(cohort: Cohort, placed: Placed) -> Inputs:
    """The texts of each pair stand next to each other."""
    points, sizes, words = placed
    scale = length_factor(words)
    between = points[::2].row_products(points[1::2]) / np.sqrt(
        points.squares[::2] * points.squares[1::2]
    )
    between /= (scale[::2] * scale[1::2])[:, None]
    cosines = points.cosines(cohort.library.points)[:, :, cohort.present] / scale[:, None, None]

    inputs = _both("words", np.log(np.maximum(words, 1)))
    for reading, title in enumerate(READINGS):
        first = cosines[::2, reading]
        second = cosines[1::2, reading]
        shared = np.argsort(-(first + second), axis=1, kind="stable")[:, :_NEIGHBOURS]
        ours, theirs = (np.take_along_axis(side, shared, axis=1) for side in (first, second))
        found = {
            "cosine": between[:, reading],
            "product with their neighbours": (ours * theirs).mean(axis=1),
            "product with all writers": (first * second).mean(axis=1),
            "difference in neighbours": np.abs(ours - theirs).mean(axis=1),
        }
        if reading != WORDS:
            found |= _both("highest cosine", cosines[:, reading].max(axis=1))
            found |= _both("distance from the centre", sizes[:, reading])
        inputs |= {f"{title}: {name}": values for name, values in found.items()}
    return inputs | _standing(cohort, cosines)


def _standing(cohort: Cohort, cosines: np.ndarray) -> Inputs:
    """In the kind that was stated, or else in the pair's nearest."""
    kinds = np.setdiff1d(cohort.membership, NO_KIND) if cohort.stated is None else [cohort.stated]
    by_kind = [np.sort(cosines[:, :, cohort.membership == kind])[:, :, -NEAREST:] for kind in kinds]
    nearness = np.stack([nearest.mean(axis=2) for nearest in by_kind], axis=1)
    kind = (nearness[::2] + nearness[1::2])[:, :, GENRE].argmax(axis=1)
    near = nearness[np.arange(len(nearness)), np.repeat(kind, 2)]
    return {
        **_both("cosine with the kind's nearest, in genre", near[:, GENRE]),
        **_both("cosine with the kind's nearest, in style", near[:, STYLE]),
        "kinds": np.full(len(kind), np.log(len(cohort.library.kinds))),
        "writers of the kind": np.log([len(cohort.of_kind(own)) for own in kinds])[kind],
    }


def _both(name: str, values: np.ndarray) -> Inputs:
    """From a value for each text."""
    pairs = values.reshape(-1, 2)
    return {f"{name}, the lesser": pairs.min(axis=1), f"{name}, the greater": pairs.max(axis=1)}
