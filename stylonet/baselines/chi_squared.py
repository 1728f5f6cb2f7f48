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
    def fit(cls, words: Table, labels: np.ndarray, size: int) -> "ChiSquared":
        totals = np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ words.counts
        seen = np.flatnonzero(totals.any(axis=0))
        return cls([words.terms[i] for i in seen.tolist()], totals[:, seen], size)

    def scores(self, words: Table) -> np.ndarray:
        # The last column stands for every word that no author uses.
        known = np.pad(self.counts, ((0, 0), (0, 1))).astype(float)
        totals = known.sum(axis=1, keepdims=True)
        place = np.full(len(words.terms) + 1, len(self.terms))
        place[[words.index.get(term, -1) for term in self.terms]] = np.arange(len(self.terms))
        # A word outside both the text and an author's own commonest cannot be among the joint ones.
        top = np.argpartition(-known, min(self.size, len(self.terms)), axis=1)[:, : self.size]
        top_counts = np.take_along_axis(known, top, axis=1)

        scores = np.zeros((words.counts.shape[0], len(known)))
        for row, (start, stop) in enumerate(pairwise(words.counts.indptr)):
            if start == stop:
                continue
            columns, used = place[words.counts.indices[start:stop]], words.counts.data[start:stop]
            unused = np.ones(known.shape[1], bool)
            unused[columns] = False
            theirs = np.hstack([known[:, columns], top_counts * unused[top]])
            joint = theirs + np.pad(used, (0, top.shape[1]))
            if joint.shape[1] > self.size:
                # Ties go to the word that the author uses more, not to the order of the columns.
                rank = -(joint + theirs / (totals + 1))
                chosen = np.argpartition(rank, self.size - 1, axis=1)[:, : self.size]
                theirs, joint = (np.take_along_axis(x, chosen, axis=1) for x in (theirs, joint))
            share = totals / (totals + used.sum())
            # The two sides miss their expected counts by the same amount.
            terms = (theirs - joint * share) ** 2 / (np.maximum(joint, 1) * share * (1 - share))
            scores[row] = -terms.sum(axis=1)
        return scores
