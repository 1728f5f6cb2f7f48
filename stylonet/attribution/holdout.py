"""What is held out: folds of whole works, and passages of several lengths from them."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.model_selection import StratifiedKFold

from stylonet.attribution.calibration import balance
from stylonet.corpus.audit import Case
from stylonet.errors import InputError
from stylonet.features.counts import SEGMENT, Counts

LENGTHS = (50, 100, 200, 500, 1000, 2000, 5000)
_PASSAGES = 600  # of each length, or one per text if that is more


def assign_folds(case: Case, folds: int, seed: int) -> np.ndarray:
    """Each known text's fold. An author's works are spread as evenly as they can be."""
    labels, works = case.labels, case.works
    if folds >= works.max() + 1:
        return works
    wrote = np.zeros((works.max() + 1, len(case.authors)), bool)
    wrote[works, labels] = True
    # A work by several authors is dealt out as that of the one who has fewest.
    strata = np.where(wrote, wrote.sum(axis=0), np.inf).argmin(axis=1)
    # With more folds than an author has works, a held-out author would face fuller rivals.
    folds = min(folds, int(np.bincount(strata).max()))
    if folds < 2:
        return works
    fold = np.zeros(len(strata), int)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of small authors
        splitter = StratifiedKFold(folds, shuffle=True, random_state=seed % 2**32)
        for i, (_, held_out) in enumerate(splitter.split(strata, strata)):
            fold[held_out] = i
    for author, name in enumerate(case.authors):
        if len(set(fold[wrote[:, author]])) < 2:
            raise InputError(
                f"Every text by {name} fell into one fold, because the works have several "
                f"authors. Use folds={len(strata)}, which holds out one work at a time."
            )
    return fold[works]


@dataclass(frozen=True)
class Passages:
    """Every known text whole, in order, and then shorter passages from them.

    `length` is the nominal length of a passage, and 0 for a whole text.
    """

    pool: sparse.csr_array
    words: np.ndarray
    length: np.ndarray
    labels: np.ndarray
    works: np.ndarray
    folds: np.ndarray

    def weights(self, chosen: np.ndarray) -> np.ndarray:
        return balance(self.labels[chosen], self.works[chosen])

    def bands(self) -> list[np.ndarray]:
        """The passages' indices, grouped by length, where a group has at least two authors."""
        grid = np.log([12, 25, *LENGTHS, 15_000])
        band = np.abs(np.log(self.words)[:, None] - grid).argmin(axis=1)
        groups = [np.flatnonzero(band == b) for b in np.unique(band)]
        return [g for g in groups if len(set(self.labels[g])) > 1] or [np.arange(len(band))]


def cut_passages(case: Case, counts: Counts, folds: np.ndarray) -> Passages:
    """Passages of one length never overlap, and are spread evenly over their text."""
    n = len(case.known)
    most = int(np.clip(_PASSAGES // n, 1, 40))
    rows = [(i, counts.first[i], counts.sizes[i], 0) for i in range(n)]
    for length in LENGTHS:
        size = length // SEGMENT
        for i in np.flatnonzero(counts.lengths[:n] >= 1.3 * length).tolist():  # or the whole serves
            room = counts.lengths[i] // length
            taken = min(room, most)
            places = (2 * np.arange(taken) + 1) * room // (2 * taken)
            rows += [(i, counts.first[i] + place * size, size, length) for place in places]
    text, starts, sizes, lengths = np.array(rows).T
    pool = counts.passages(starts, sizes)
    words = (pool @ counts.words).astype(int)
    return Passages(pool, words, lengths, case.labels[text], case.works[text], folds[text])
