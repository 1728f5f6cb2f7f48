"""A case's writers as centroids in a space of style, and how far each strays from himself."""

from dataclasses import dataclass

import numpy as np

from stylonet.arrays import firsts, numbered, pairs_of, summing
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
    ) -> Writers:
        """From their samples, as placed. The works of the writers whom `single_work` numbers are
        stretches of one."""
        labels = tallies.labels
        shares = tallies.shares
        centres = points.sums(shares)
        scale = shares @ (points.squares * length_factor(tallies.words)[:, None] ** 2)
        parts = pairs_of(tallies.works, labels)
        works = np.bincount(labels[firsts(parts)])
        # Where a writer has one work, its samples are set against each other.
        alone = len(labels) + np.arange(len(labels))
        units = numbered(np.where(works[labels] > 1, parts, alone))
        coherence = _mean_product(points, centres, tallies, units)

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


def _mean_product(
    points: Points, centres: Points, tallies: Tallies, units: np.ndarray
) -> np.ndarray:
    """Of two different `units` of each writer. His centre's square sums the products of all his
    units, so those of each with itself are taken out, and so is their weight."""
    pooling = summing(units, tallies.shares.sum(axis=0))
    owners = summing(tallies.labels[firsts(units)], np.ones(units.max() + 1))
    with_itself = owners @ points.sums(pooling).squares
    weight = 1 - owners @ pooling.sum(axis=1) ** 2
    return (centres.squares - with_itself) / np.where(weight > 1e-4, weight, np.nan)[:, None]
