"""Whole texts as points in a library's space, each without regard to any other."""

from typing import NamedTuple

import numpy as np

from stylonet.features.counts import Counts
from stylonet.library.space import Points, Space
from stylonet.library.tallies import SAMPLE_WORDS, tally
from stylonet.scoring.likeness import windows_over


class Placed(NamedTuple):
    """Each text's point is the mean of its windows'. `sizes` is [texts, READINGS], and says how far
    from the space's centre they lie."""

    points: Points
    sizes: np.ndarray
    words: np.ndarray

    @classmethod
    def of(cls, space: Space, written: Counts) -> "Placed":
        counts = written.under(space.spelling)
        windows, mean = windows_over(counts, counts.first[:-1], counts.sizes, SAMPLE_WORDS)
        points, sizes = space.place(tally(counts, windows, space.terms), windows @ counts.words)
        return cls(points.sums(mean.astype(np.float32)), mean @ sizes, written.lengths)
