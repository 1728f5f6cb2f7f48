"""A case's writers as centroids in a space of style, and how far each strays from himself."""

from dataclasses import dataclass

import numpy as np

from stylonet.arrays import firsts, numbered, pairs_of, summing
from stylonet.library.space import Points, length_factor
from stylonet.library.tallies import Tallies

WORKS_FOR_A_SPREAD = 3  # two would have the same product with each other


@dataclass(frozen=True, repr=False)
class Writers:
    """`centroids` is [writers, terms]. The next four are [writers, READINGS], on the scale of a
    sample: the `lengths` of the centroids; the mean product of one of his works with the rest,
    which is his `coherence`, and its `spread`; and his samples' mean `sizes`. `amounts` has his
    words, works and samples.
    """

    centroids: np.ndarray
    lengths: np.ndarray
    coherence: np.ndarray
    spread: np.ndarray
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
        coherence, spread = _with_the_rest(points, centres, tallies, units)

        works[single_work] = 1
        amounts = np.column_stack([np.bincount(labels, tallies.words), works, np.bincount(labels)])
        lengths = np.sqrt(centres.squares / scale)
        return cls(
            centres.rows, lengths, coherence / scale, spread / scale, shares @ sizes, amounts
        )

    @property
    def incomplete(self) -> bool:
        """Whether these lack what the judge needs, as those of the earliest saved models do."""
        return bool(np.isnan(self.sizes).all())

    def __len__(self) -> int:
        return len(self.centroids)


def _with_the_rest(
    points: Points, centres: Points, tallies: Tallies, units: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each writer, the mean and the deviation of the product of one of his `units` with the
    rest."""
    pooling = summing(units, tallies.shares.sum(axis=0))
    owner = tallies.labels[firsts(units)]
    owners = summing(owner, np.ones(len(owner)))
    pooled = points.sums(pooling)
    share = pooling.sum(axis=1)[:, None]
    # The product with his centre includes that with itself.
    sums = pooled.row_products(centres[owner]) - pooled.squares
    weights = share * (1 - share)
    total = owners @ weights
    total[total <= 1e-4] = np.nan
    mean = owners @ sums / total
    departures = sums / weights.clip(min=1e-9) - mean[owner]
    deviation = np.sqrt(owners @ (share * departures**2) / total)
    deviation[np.bincount(owner) < WORKS_FOR_A_SPREAD] = np.nan
    return mean, deviation
