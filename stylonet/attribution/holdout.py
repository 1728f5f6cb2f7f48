"""Cross-validation: folds of whole works, and the one record of how their passages scored."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylonet.attribution.scorer import Scorer, Scores
from stylonet.baselines.delta import author_means
from stylonet.corpus.case import Case
from stylonet.features.counts import Counts
from stylonet.features.passages import Passages, cut_passages
from stylonet.network.threads import side_by_side
from stylonet.reference.population import FLATTERY


@dataclass(frozen=True)
class HeldOut:
    """Every passage was scored by what had been fitted without its work.

    The candidates' whole texts come first, in order. An outsider stands in for a stranger, so his
    nearness to himself is struck out with NaN. `stretched` marks the candidates with one work,
    and `reprinted` those whose punctuation the audit took for an edition's.
    """

    passages: Passages
    folds: np.ndarray
    scores: Scores
    stretched: np.ndarray
    reprinted: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "HeldOut":
        return replace(
            self, passages=self.passages[rows], folds=self.folds[rows], scores=self.scores[rows]
        )

    @property
    def own(self) -> np.ndarray:
        """Which passages are by candidates."""
        return self.passages.labels < len(self.stretched)

    @property
    def sources(self) -> np.ndarray:
        """The work that each passage truly comes from: the stretches of one work share a number."""
        p = self.passages
        single = np.isin(p.labels, np.flatnonzero(self.stretched))
        return np.where(single, p.labels, len(self.stretched) + p.works)

    @property
    def unflattered(self) -> np.ndarray:
        """The candidates' [passages, views, candidates], with each stretch's scores moved to where
        another work's would lie: nearer to the mean of all the passages of its length."""
        views, p = self.scores.views[0][self.own], self.passages[self.own]
        for doubling in np.unique(p.doublings[self.stretched[p.labels]]):
            rows = np.flatnonzero(p.doublings == doubling)
            authors, labels = np.unique(p.labels[rows], return_inverse=True)
            means = author_means(views[rows], labels)
            excess = (means - means.mean(axis=0)) * self.stretched[authors, None, None]
            views[rows] -= (1 - 1 / FLATTERY) * excess[labels]
        return views

    def works(self, rows: np.ndarray) -> int:
        return len(np.unique(self.sources[rows]))


def assign_folds(case: Case, folds: int, seed: int) -> np.ndarray:
    """Each text's fold. An outsider is tried as a stranger, so all his are held out together."""
    own = _candidates_folds(case, folds, seed)
    return np.concatenate([own, case.writer_labels[len(own) :] % (own.max() + 1)])


def work_folds(case: Case, folds: np.ndarray) -> np.ndarray:
    """The fold in which each text is missing from its writer's centroid, or -1.

    The outsiders' centroids lose works as the candidates' do, or the folds would favour them.
    """
    labels, works, absent = case.writer_labels, case.writer_works, folds.copy()
    for own in (labels == writer for writer in range(len(case.authors), len(case.writers))):
        rank = np.unique(works[own], return_inverse=True)[1]
        absent[own] = rank % (folds.max() + 1) if rank.any() else -1
    return absent


def _candidates_folds(case: Case, folds: int, seed: int) -> np.ndarray:
    """An author's works are spread as evenly as they can be."""
    from sklearn.model_selection import StratifiedKFold  # slow, and predict has no need of it

    labels, works = case.labels, case.works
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


def hold_out(case: Case, counts: Counts, folds: np.ndarray, scorers: Sequence[Scorer]) -> HeldOut:
    """`scorers` has one for each fold."""
    labels, works, n = case.writer_labels, case.writer_works, len(case.known)
    parts = [
        cut_passages(counts, texts, labels, works)
        for texts in np.split(np.arange(len(labels)), [n])
    ]
    passages = Passages.join(parts)
    fold = folds[passages.texts]
    scored = side_by_side(
        lambda i: scorers[i].score(counts, passages.starts[fold == i], passages.sizes[fold == i]),
        range(len(scorers)),
    )
    back = np.argsort(np.argsort(fold, kind="stable"))
    views = np.concatenate([s.views.mean(axis=0, keepdims=True) for s in scored], axis=1)[:, back]
    nearness = np.concatenate([s.nearness for s in scored])[back]
    outside = np.flatnonzero(passages.texts >= n)
    nearness[outside, :, passages.labels[outside]] = np.nan
    if scorers[0].comparison.measure == "distance":
        # A writer whose terms a fold's space has not learned seems nearer to everyone than he is.
        their_fold = np.zeros(nearness.shape[-1], int)
        their_fold[labels] = np.where(labels < len(case.authors), -1, folds)
        nearness = np.where((fold[:, None] == their_fold)[:, None], np.nan, nearness)
    scores = Scores(passages.words, views, nearness)
    stretched, reprinted = (np.isin(case.authors, a) for a in (case.stretched, case.editions))
    return HeldOut(passages, fold, scores, stretched, reprinted)
