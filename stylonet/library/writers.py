"""A case's writers as centroids in a space of style, and how far each strays from himself."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylonet.library.space import Points, length_factor
from stylonet.library.tallies import Tallies


@dataclass(frozen=True, repr=False)
class Writers:
    """`centroids` is [writers, terms]. The next three are [writers, READINGS], on the scale of a
    sample: the `lengths` of the centroids, the mean product of two of his works, which is his
    `coherence`, and his samples' mean `sizes`. `amounts` has his words, works and samples.
    """

    centroids: np.ndarray
    lengths: np.ndarray
    coherence: np.ndarray
    sizes: np.ndarray
    amounts: np.ndarray

    @classmethod
    def of(
        cls, tallies: Tallies, points: Points, sizes: np.ndarray, single_work: np.ndarray
    ) -> "Writers":
        """From their samples, as placed. The works of the writers whom `single_work` numbers are
        stretches of one."""
        labels = tallies.labels
        shares = tallies.shares
        centres = points.sums(shares)
        scale = shares @ (points.squares * length_factor(tallies.words)[:, None] ** 2)

        parts = tallies.works * len(labels) + labels
        works = np.bincount(np.unique(parts) % len(labels))
        # Where a writer has one work, its samples are set against each other.
        units = np.where(works[labels] > 1, parts, -1 - np.arange(len(labels)))
        _, first, units = np.unique(units, return_index=True, return_inverse=True)
        pooling = sparse.csr_array((shares.sum(axis=0), (units, np.arange(len(units)))))
        owners = sparse.csr_array((np.ones(len(first)), (labels[first], np.arange(len(first)))))
        selves = owners @ points.sums(pooling).squares
        pairs = 1 - owners @ pooling.sum(axis=1) ** 2
        coherence = (centres.squares - selves) / np.where(pairs > 1e-4, pairs, np.nan)[:, None]

        works[single_work] = 1
        amounts = np.column_stack([np.bincount(labels, tallies.words), works, np.bincount(labels)])
        lengths = np.sqrt(centres.squares / scale)
        return cls(centres.rows, lengths, coherence / scale, shares @ sizes, amounts)

    @property
    def incomplete(self) -> bool:
        """Whether these lack what the judge needs, as those of the earliest saved models do."""
        return bool(np.isnan(self.sizes).all())

    def __len__(self) -> int:
        return len(self.centroids)
