"""Measure a space on writers and works that it was fitted without."""

from collections.abc import Callable

import numpy as np
lazy from sklearn.metrics import roc_auc_score

from stylonet.features.counts import Counts
from stylonet.features.passages import Passages
from stylonet.library.library import Accuracy
from stylonet.library.lookup import Suggesting, look_up
from stylonet.library.space import STYLE, Space
from stylonet.library.tallies import SAMPLE_WORDS, Tallies, tally

_FOLDS = 4


def measure(
    fit: Callable[[Tallies], Space],
    counts: Counts,
    tallies: Tallies,
    passages: Passages,
    fair: np.ndarray,
    seed: int,
    progress: Callable[[float], None],
) -> tuple[list[Accuracy], Suggesting | None]:
    """Every writer is held out once, and each half of his works is tested against the other.

    Meanwhile the others lack a work each, which is looked up among them as his works are. Only the
    `fair` writers' works are.
    """
    writers = tallies.writers.max() + 1
    folds = min(_FOLDS, writers // 2)
    fold = np.random.default_rng(seed).permutation(writers) % folds
    shelves = [np.unique(tallies.works[tallies.writers == writer]) for writer in range(writers)]
    half = np.zeros(tallies.works.max() + 1, bool)
    half[np.concatenate([works[::2] for works in shelves])] = True
    passages = passages[passages.words < 1.5 * SAMPLE_WORDS]

    lookups = []
    own = np.full(len(passages), np.nan)
    others = [np.zeros(0)] * len(passages)
    for held in range(folds):
        present = fold[tallies.writers] != held
        spared = [works[held % len(works)] for works in shelves if len(works) > 1]
        lacking = np.isin(tallies.works, spared)
        rest = tallies[present & ~lacking]
        space = fit(rest)
        sought = tallies[(lacking & fair[tallies.writers]) | ~present]
        scores, leads = look_up(_cosines(space, sought.counts, sought.words, rest))
        found = np.unique(rest.writers)[scores.argmax(axis=1)]
        lookups.append((leads, found == sought.writers, fold[sought.writers] != held))

        for side in (half, ~half):
            known = tallies[~present & side[tallies.works]]
            asked = ~side[passages.works] & np.isin(passages.labels, known.writers)
            if len(rows := np.flatnonzero(asked)):
                some = passages[rows]
                used = tally(counts, counts.passages(some.starts, some.sizes), space.terms)
                cosines = _cosines(space, used, some.words, known)
                his = some.labels[:, None] == np.unique(known.writers)
                own[rows] = cosines[his]
                for row, theirs in zip(rows, cosines[~his].reshape(len(rows), -1), strict=True):
                    others[row] = theirs
        progress((held + 1) / folds)
    suggesting = Suggesting.fit(*map(np.concatenate, zip(*lookups, strict=True)))
    return _accuracy(passages, own, others), suggesting


def _cosines(space: Space, used: np.ndarray, words: np.ndarray, known: Tallies) -> np.ndarray:
    """[passages, known writers]"""
    points, _ = space.place(used, words)
    return points.cosines(space.centroids(known))[:, STYLE]


def _accuracy(passages: Passages, own: np.ndarray, others: list[np.ndarray]) -> list[Accuracy]:
    accuracy = []
    for band in passages.bands:
        mine = own[band][~np.isnan(own[band])]
        theirs = np.concatenate([others[i] for i in band])
        if len(mine) and len(theirs):
            auc = roc_auc_score(np.arange(len(mine) + len(theirs)) < len(mine), [*mine, *theirs])
            share = np.mean(mine > np.quantile(theirs, 0.95))
            words = np.median(passages.words[band])
            accuracy.append(Accuracy(int(words), float(auc), float(share), len(mine)))
    return accuracy
