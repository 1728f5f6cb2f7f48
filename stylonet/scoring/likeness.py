"""How like each writer a passage is: each of the case's, and then each of the library's."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stylonet.features.counts import Counts
from stylonet.library.library import Cohort
from stylonet.library.space import READINGS, Points, Space, length_factor
from stylonet.library.tallies import SAMPLE_WORDS
from stylonet.library.writers import Writers
from stylonet.scoring.placing import Placed, windows_over

_NEIGHBOURS = 12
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

    def read_at_a_time(self, words: np.ndarray) -> np.ndarray:
        return np.minimum(words, self.window)

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Alike:
        counts = counts.under(self.space.spelling)
        windows, mean = windows_over(counts, starts, sizes, self.window)
        step = max(_CELLS // len(self.space.rates), 1)
        parts = [
            self.alike(Placed.of(self.space, counts, windows[at : at + step]))
            for at in range(0, windows.shape[0], step)
        ]
        cosines, far = map(np.concatenate, zip(*parts, strict=True))
        averaged = mean.astype(cosines.dtype) @ cosines.reshape(len(cosines), -1)
        return Alike(averaged.reshape(-1, *cosines.shape[1:]), mean @ far)

    def alike(self, placed: Placed) -> Alike:
        cosines = self._cosines(placed.points)
        cosines /= length_factor(placed.words)[:, None, None]
        return Alike(cosines, placed.sizes)

    def _cosines(self, points: Points) -> np.ndarray:
        theirs = points.cosines(self.cohort.library.points)[:, :, self.cohort.present]
        return np.concatenate([points.cosines(self.centres), theirs], axis=2)

    @cached_property
    def between(self) -> np.ndarray:
        """[known writers, READINGS, writers]: each one's cosines, and -1 with himself."""
        cosines = self._cosines(self.centres)
        himself = np.arange(len(self.known))
        cosines[himself, :, himself] = -1
        return cosines

    @cached_property
    def neighbours(self) -> Neighbours:
        """Whether of the case or of the library. One who is not like him at all is none."""
        between = self.between[: self.candidates]
        writers = np.argsort(-between, axis=2, kind="stable")[:, :, :_NEIGHBOURS]
        cosines = np.take_along_axis(between, writers, axis=2).clip(min=0)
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
