"""The tests of kind: how like a writer a kind of writing is, or another writer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from stylonet.library.library import Library
from stylonet.library.space import GENRE, STYLE, Space
from stylonet.scoring.likeness import Likeness
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.inputs import Inputs

NEAREST = 3  # writers of a kind, by whom it is judged
_TRIED = 12  # the nearest writers of the case, who may be a candidate's peers
_COMMONEST = 150  # words and marks


class Fits(NamedTuple):
    """`log_odds` is [candidates, kinds]: that each of the `kinds`, which have so many writers as
    `sizes` says, is his. `in_case` counts each one's peers among the case's writers."""

    kinds: np.ndarray
    sizes: np.ndarray
    log_odds: np.ndarray
    in_case: np.ndarray


class Kinship(NamedTuple):
    """What the tests read of a case.

    The `kinds` are those with writers enough to be tested, and `with_kinds` is [known writers,
    kinds]. `others` numbers each candidate's nearest in the case, and `with_others` has its shape.
    """

    kinds: np.ndarray
    sizes: np.ndarray
    with_kinds: Inputs
    others: np.ndarray
    with_others: Inputs

    @classmethod
    def of(cls, likeness: Likeness) -> Kinship:
        sizes = np.bincount(likeness.cohort.membership + 1)[1:]
        kinds = np.flatnonzero(sizes >= NEAREST)
        others = _nearest_in_case(likeness)
        return cls(
            kinds,
            sizes[kinds],
            _with_kinds(likeness, kinds),
            others,
            _with_others(likeness, others),
        )

    def fits(self, kind: Fusion, peer: Fusion, least: float) -> Fits:
        """A peer is a writer whose log odds reach the `least`. Peers share a kind, so a candidate's
        fit is the mean of his own and theirs, which errs far less than his alone."""
        peers = peer.log_odds(self.with_others) >= least
        in_case = peers.sum(axis=1)
        if not len(self.kinds):
            return Fits(self.kinds, self.sizes, np.zeros((len(in_case), 0)), in_case)
        each = kind.log_odds(self.with_kinds)
        total = each[: len(peers)] + np.vecmat(peers, each[self.others])
        return Fits(self.kinds, self.sizes, total / (1 + in_case[:, None]), in_case)


def _with_kinds(likeness: Likeness, kinds: np.ndarray) -> Inputs:
    cohort = likeness.cohort
    library = cohort.library
    writers = np.arange(len(likeness.known))
    cosines = likeness.between[:, :, len(writers) :]
    columns = _commonest(library.space)
    apart = cdist(
        likeness.centres.rows[:, columns], library.points.rows[:, columns][cohort.present]
    )
    found = []
    for kind in kinds.tolist():
        theirs = cohort.membership == kind
        his = _standing(cosines[:, :, theirs], apart[:, theirs])
        usual = _usual_standing(library, kind)
        beyond = {f"{name}, less the usual": his[name] - value for name, value in usual.items()}
        found.append(his | beyond | _habits(likeness, writers, "his"))
    names = found[0] if found else ()
    return {name: np.column_stack([inputs[name] for inputs in found]) for name in names}


def _nearest_in_case(likeness: Likeness) -> np.ndarray:
    known = len(likeness.known)
    order = np.argsort(-likeness.between[: likeness.candidates, GENRE, :known], kind="stable")
    himself = order == np.arange(likeness.candidates)[:, None]
    return order[~himself].reshape(len(order), known - 1)[:, :_TRIED]


def _with_others(likeness: Likeness, others: np.ndarray) -> Inputs:
    known = likeness.known
    him = np.broadcast_to(np.arange(len(others))[:, None], others.shape)
    words, _, samples = known.amounts.T
    # Points keep only their direction, which in a case's own space says nothing of kind.
    lengths = np.exp(known.sizes[:, GENRE]) / np.sqrt(words / samples)
    rows = likeness.centres.rows[:, _commonest(likeness.space)] * lengths[:, None]
    apart = np.linalg.norm(rows[him] - rows[others], axis=2)
    nearest = likeness.between[:, GENRE, : len(known)].max(axis=1)
    in_library = np.fmax.reduce(likeness.between[:, GENRE, len(known) :], axis=1, initial=np.nan)
    inputs = {
        "cosine in genre": likeness.between[him, GENRE, others],
        "cosine in style": likeness.between[him, STYLE, others],
        "distance on the commonest words": np.log(apart + 1e-6),
        "the other's cosine with his nearest": nearest[others],
        "his cosine with his nearest": nearest[him],
        "the other's cosine with the library's nearest": in_library[others],
        "his cosine with the library's nearest": in_library[him],
        "known writers": np.full(others.shape, np.log(len(known))),
        "kinds": np.full(others.shape, np.log(len(likeness.cohort.library.kinds) or np.nan)),
        "there is a library": np.full(others.shape, float(likeness.cohort.has_writers)),
    }
    return inputs | _habits(likeness, him, "his") | _habits(likeness, others, "the other's")


def _habits(likeness: Likeness, writers: np.ndarray, whose: str) -> Inputs:
    """Where a library lacks a writer's kind, his works seem far more alike than is usual."""
    known = likeness.known
    words, works, samples = np.moveaxis(known.amounts[writers], -1, 0)
    return {
        f"{whose} coherence in genre": known.coherence[writers, GENRE],
        f"{whose} coherence in style": known.coherence[writers, STYLE],
        f"{whose} length in genre": known.lengths[writers, GENRE],
        f"{whose} distance from the centre": known.sizes[writers, GENRE],
        f"{whose} words": np.log(words),
        f"{whose} words in a sample": np.log(words / samples),
        f"{whose} one work": (works == 1).astype(float),
    }


def _standing(cosines: np.ndarray, apart: np.ndarray) -> Inputs:
    """From some writers' cosines with a kind's, and their distances on the commonest words."""
    nearest = np.sort(cosines, axis=2)[:, :, -NEAREST:].mean(axis=2)
    return {
        "cosine with the kind": cosines[:, GENRE].mean(axis=1),
        "cosine with its nearest, in genre": nearest[:, GENRE],
        "cosine with its nearest, in style": nearest[:, STYLE],
        "distance to its nearest": np.log(np.sort(apart)[:, :NEAREST].mean(axis=1) + 1e-6),
    }


@lru_cache(maxsize=64)
def _usual_standing(library: Library, kind: int) -> dict[str, float]:
    """That of the kind's own writers, each among the rest."""
    points = library.points[library.membership == kind]
    rows = points.rows[:, _commonest(library.space)]
    rest = np.nonzero(~np.eye(len(rows), dtype=bool))[1].reshape(len(rows), -1)
    cosines = np.take_along_axis(points.cosines(points), rest[:, None], axis=2)
    standing = _standing(cosines, np.take_along_axis(cdist(rows, rows), rest, axis=1))
    return {name: float(np.median(values)) for name, values in standing.items()}


def _commonest(space: Space) -> np.ndarray:
    single = (space.families == "stems") | (space.families == "words")
    return np.argsort(-space.rates * single, kind="stable")[: min(_COMMONEST, single.sum())]
