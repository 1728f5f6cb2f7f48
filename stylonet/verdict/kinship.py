"""What the tests of kind read: how like a candidate a kind of writing is, or another writer."""

from functools import lru_cache

import numpy as np
from scipy.spatial.distance import cdist

from stylonet.library.library import Library
from stylonet.library.space import GENRE, STYLE, Space
from stylonet.scoring.likeness import Likeness
from stylonet.verdict.inputs import Inputs

_NEAREST = 3  # writers of a kind, by whom it is judged
_TRIED = 12  # the nearest writers of the case, who may be a candidate's peers
_COMMONEST = 150  # words and marks


def kind_inputs(likeness: Likeness) -> tuple[np.ndarray, Inputs]:
    """The kinds that have writers enough to be tested, and inputs of [candidates, those kinds]."""
    cohort, library = likeness.cohort, likeness.cohort.library
    sizes = np.bincount(cohort.membership + 1, minlength=len(library.kinds) + 1)[1:]
    kinds = np.flatnonzero(sizes >= _NEAREST)
    cosines = likeness.between[:, :, len(likeness.known) :]
    columns = _commonest(library.space)
    ours = likeness.centres.rows[: likeness.candidates, columns]
    apart = cdist(ours, library.points.rows[:, columns][cohort.present])
    found = []
    for kind in kinds.tolist():
        theirs = cohort.membership == kind
        his = _standing(cosines[:, :, theirs], apart[:, theirs])
        usual = _usual_standing(library, kind)
        found.append(
            his
            | {f"{name}, less the usual": his[name] - value for name, value in usual.items()}
            | {"writers of the kind": np.full(len(ours), np.log(sizes[kind]))}
            | {"kinds": np.full(len(ours), np.log(len(library.kinds)))}
            | _habits(likeness, np.arange(len(ours)), "his")
        )
    names = found[0] if found else ()
    return kinds, {name: np.column_stack([inputs[name] for inputs in found]) for name in names}


def peer_inputs(likeness: Likeness) -> tuple[np.ndarray, Inputs]:
    """[candidates, writers tried]: the case's nearest other writers, and the inputs for each."""
    known = len(likeness.known)
    between = likeness.between[:, :, :known]
    order = np.argsort(-between[:, GENRE], axis=1, kind="stable")
    him = np.arange(likeness.candidates)[:, None]
    others = order[order != him].reshape(len(him), known - 1)[:, :_TRIED]
    him = np.broadcast_to(him, others.shape)
    columns = _commonest(likeness.space)
    # Points keep only their direction, which in a case's own space says nothing of kind.
    rows = likeness.centres.rows[:, columns] * np.exp(likeness.known.sizes[:, GENRE, None])
    rows /= np.sqrt(likeness.known.amounts[:, :1] / likeness.known.amounts[:, 2:])
    apart = np.linalg.norm(rows[him] - rows[others], axis=2)
    inputs = {
        "cosine in genre": between[him, GENRE, others],
        "cosine in style": between[him, STYLE, others],
        "distance on the commonest words": np.log(apart + 1e-6),
        "known writers": np.full(others.shape, np.log(known)),
        "kinds": np.full(others.shape, np.log(len(likeness.cohort.library.kinds) or np.nan)),
        "there is a library": np.full(others.shape, float(len(likeness.cohort.present) > 0)),
    }
    return others, inputs | _habits(likeness, him, "his") | _habits(likeness, others, "the other's")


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
    nearest = np.sort(cosines, axis=2)[:, :, -_NEAREST:].mean(axis=2)
    return {
        "cosine with the kind": cosines[:, GENRE].mean(axis=1),
        "cosine with its nearest, in genre": nearest[:, GENRE],
        "cosine with its nearest, in style": nearest[:, STYLE],
        "distance to its nearest": np.log(np.sort(apart)[:, :_NEAREST].mean(axis=1) + 1e-6),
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
