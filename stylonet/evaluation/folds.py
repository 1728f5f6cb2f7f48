"""Folds of whole works."""

import warnings
from collections.abc import Sequence

import numpy as np
lazy from sklearn.model_selection import StratifiedKFold

from stylonet.audit.case import Case


def assign_folds(case: Case, folds: int, seed: int) -> np.ndarray:
    """Each text's fold. An outsider is tried as a stranger, so all his are held out together, but
    for those that belong to a candidate's work."""
    own = _candidates_folds(case, folds, seed)
    of_work = np.full(case.writer_works.max() + 1, -1)
    of_work[case.works] = own
    shared = of_work[case.writer_works]
    return np.where(shared >= 0, shared, case.writer_labels % (own.max() + 1))


def gather(by_fold: Sequence[np.ndarray], folds: np.ndarray) -> np.ndarray:
    """From something for each fold's rows, to the order of all the rows, given each one's fold."""
    return np.concatenate(by_fold)[np.argsort(np.argsort(folds, kind="stable"))]


def _candidates_folds(case: Case, folds: int, seed: int) -> np.ndarray:
    """An author's works are spread as evenly as they can be."""
    labels = case.labels
    works = case.works
    wrote = np.zeros((works.max() + 1, len(case.authors)), bool)
    wrote[works, labels] = True
    # Held out alone, one of two works would leave its author far behind the rivals.
    if folds >= len(wrote) and wrote.sum(axis=0).min() > 2:
        return works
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
    # Shared works can put all of an author in one fold, and then nothing is left to learn him from.
    spread = min(len(set(fold[by_author])) for by_author in wrote.T)
    return fold[works] if spread > 1 else works
