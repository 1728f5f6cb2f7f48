"""Kilgarriff's (2001) chi-squared between a text and all of a candidate's texts."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from stylonet.features.ngrams import Table


@dataclass(frozen=True)
class ChiSquared:
    """Compares the `size` commonest words of the two together. `counts` is [authors, terms]."""

    terms: list[str]
    counts: np.ndarray
    size: int
    kind: Literal["chi_squared"] = "chi_squared"

    @classmethod
    def fit(cls, words: Table, labels: np.ndarray, size: int) -> ChiSquared:
        totals = np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ words.counts
        seen = np.flatnonzero(totals.any(axis=0))
        return cls([words.terms[i] for i in seen.tolist()], totals[:, seen], size)

    def scores(self, words: Table) -> np.ndarray:
        # The last column stands for every word that no author uses.
        known = np.pad(self.counts, ((0, 0), (0, 1))).astype(float)
        totals = known.sum(axis=1, keepdims=True)
        place = np.full(len(words.terms) + 1, len(self.terms))
        place[[words.index.get(term, -1) for term in self.terms]] = np.arange(len(self.terms))
        # Ties go to the word that the author uses more, not to the order of the columns.
        ranks = known + known / (totals + 1)
        # A word outside both the text and an author's own commonest cannot be among the joint ones.
        top = np.argpartition(-known, min(self.size, len(self.terms)), axis=1)[:, : self.size]
        top_ranks = np.take_along_axis(ranks, top, axis=1)
        ranks = ranks.T.copy()

        scores = np.zeros((words.counts.shape[0], len(known)))
        unused = np.ones(len(ranks))
        for row, (start, stop) in enumerate(pairwise(words.counts.indptr)):
            if start == stop:
                continue
            columns = place[words.counts.indices[start:stop]]
            used = words.counts.data[start:stop]
            unused[columns] = 0
            chosen = np.hstack([ranks[columns].T + used, top_ranks * unused[top]])
            unused[columns] = 1
            chosen.partition(max(chosen.shape[1] - self.size, 0), axis=1)
            # A rank's whole part is the joint count, and its fraction holds the author's.
            joint = np.floor(chosen := chosen[:, -self.size :])
            share = totals / (totals + used.sum())
            # The two sides miss their expected counts by the same amount.
            misses = np.rint((chosen - joint) * (totals + 1)) - joint * share
            sums = np.einsum("aw,aw->a", misses, misses / np.maximum(joint, 1))
            scores[row] = -sums / (share * (1 - share)).ravel()
        return scores
