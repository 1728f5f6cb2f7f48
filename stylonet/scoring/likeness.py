"""How like each writer a passage is: each of the case's, and then each of the library's."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylonet.arrays import ranges, summing
from stylonet.features.counts import SEGMENT, Counts
from stylonet.library.library import Cohort
from stylonet.library.space import READINGS, Points, Space, length_factor
from stylonet.library.tallies import SAMPLE_WORDS, tally
from stylonet.library.writers import Writers

_NEIGHBOURS = 12
_MOST_WINDOWS = 20
_CELLS = 2_000_000  # numbers placed at a time


class Alike(NamedTuple):
    """`cosines` is [passages, READINGS, writers], on the scale of a passage of 2,000 words. `sizes`
    say how far from the space's centre each lies."""

    cosines: np.ndarray
    sizes: np.ndarray


class Neighbours(NamedTuple):
    """Each is [candidates, READINGS, neighbours], nearest first: the `writers`, his `cosines` with
    them, and the `weights` of his regression on them. `inverse` is that of their own cosines."""

    writers: np.ndarray
    cosines: np.ndarray
    weights: np.ndarray
    inverse: np.ndarray


@dataclass(frozen=True, repr=False)
class Likeness:
    """The first of the `known` writers are the `candidates`. A long passage is read in windows of
    `window` words."""

    cohort: Cohort
    known: Writers
    candidates: int
    window: int = SAMPLE_WORDS

    @property
    def space(self) -> Space:
        return self.cohort.library.space

    @cached_property
    def centres(self) -> Points:
        """In double precision, so that a text's probabilities do not vary with its batch."""
        return self.space.points(self.known.centroids.astype(float))

    def windows(
        self, counts: Counts, starts: np.ndarray, sizes: np.ndarray
    ) -> tuple[sparse.csr_array, sparse.csr_array]:
        return windows_over(counts, starts, sizes, self.window)

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Alike:
        counts = counts.under(self.space.spelling)
        windows, mean = self.windows(counts, starts, sizes)
        step = max(_CELLS // len(self.space.rates), 1)
        parts = [
            self.score_tally(tally(counts, part, self.space.terms), part @ counts.words)
            for part in (windows[at : at + step] for at in range(0, windows.shape[0], step))
        ]
        cosines, far = map(np.concatenate, zip(*parts, strict=True))
        averaged = mean.astype(cosines.dtype) @ cosines.reshape(len(cosines), -1)
        return Alike(averaged.reshape(-1, *cosines.shape[1:]), mean @ far)

    def score_tally(self, used: np.ndarray, words: np.ndarray) -> Alike:
        points, sizes = self.space.place(used, words)
        cosines = self._cosines(points)
        cosines /= length_factor(words)[:, None, None]
        return Alike(cosines, sizes)

    def _cosines(self, points: Points) -> np.ndarray:
        theirs = points.cosines(self.cohort.library.points)[:, :, self.cohort.present]
        return np.concatenate([points.cosines(self.centres), theirs], axis=2)

    @cached_property
    def between(self) -> np.ndarray:
        """[candidates, READINGS, writers]: each one's cosines, and -1 with himself."""
        cosines = self._cosines(self.centres[: self.candidates])
        himself = np.arange(self.candidates)
        cosines[himself, :, himself] = -1
        return cosines

    @cached_property
    def neighbours(self) -> Neighbours:
        """Whether of the case or of the library. One who is not like him at all is none."""
        writers = np.argsort(-self.between, axis=2, kind="stable")[:, :, :_NEIGHBOURS]
        cosines = np.take_along_axis(self.between, writers, axis=2).clip(min=0)
        every, places = np.unique(writers, return_inverse=True)
        points = self.points_of(every)
        readings = np.arange(len(READINGS))[:, None, None]
        among = points.cosines(points)[places[..., :, None], readings, places[..., None, :]]
        both_alike = (cosines[..., :, None] > 0) & (cosines[..., None, :] > 0)
        # The inverse ignores a direction in which the neighbours hardly differ.
        inverse = np.linalg.pinv(among * both_alike, rcond=1e-2, hermitian=True)
        return Neighbours(writers, cosines, np.matvec(inverse, cosines), inverse)

    def points_of(self, writers: np.ndarray) -> Points:
        """For numbers in order."""
        known = len(self.known)
        theirs = self.cohort.present[writers[writers >= known] - known]
        ours = self.centres[writers[writers < known]]
        return Points.join([ours, self.cohort.library.points[theirs]])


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
