"""Passages as points in a library's space, each without regard to any other."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylonet.arrays import ranges, summing
from stylonet.features.counts import SEGMENT, Counts
from stylonet.library.space import Points, Space
from stylonet.library.tallies import SAMPLE_WORDS, tally

_MOST_WINDOWS = 20


class Placed(NamedTuple):
    """`sizes` is [passages, READINGS], and says how far from the space's centre they lie."""

    points: Points
    sizes: np.ndarray
    words: np.ndarray

    @classmethod
    def of(cls, space: Space, counts: Counts, passages: sparse.csr_array) -> Placed:
        """The `counts` are under the space's spelling."""
        return cls.of_tally(space, tally(counts, passages, space.terms), passages @ counts.words)

    @classmethod
    def of_tally(cls, space: Space, used: np.ndarray, words: np.ndarray) -> Placed:
        return cls(*space.place(used, words), words)

    @classmethod
    def of_texts(cls, space: Space, written: Counts) -> Placed:
        """Each text's point is the mean of its windows'."""
        counts = written.under(space.spelling)
        windows, mean = windows_over(counts, counts.first[:-1], counts.sizes, SAMPLE_WORDS)
        points, sizes, _ = cls.of(space, counts, windows)
        return cls(points.sums(mean.astype(np.float32)), mean @ sizes, written.lengths)


def windows_over(
    counts: Counts, starts: np.ndarray, sizes: np.ndarray, window: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Windows that cover each run of segments, and the matrix that averages over them."""
    width = np.minimum(sizes, window // SEGMENT)
    # A passage a little over the width is not worth a second window.
    many = np.clip(np.ceil(sizes / width - 0.15), 1, _MOST_WINDOWS).astype(int)
    owner = np.repeat(np.arange(len(sizes)), many)
    step = ranges(np.zeros_like(many), many)
    begins = starts[owner] + step * (sizes - width)[owner] // np.maximum(many - 1, 1)[owner]
    mean = summing(owner, 1 / many[owner])
    return counts.passages(begins, width[owner]), mean
