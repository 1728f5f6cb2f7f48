"""The one way to score a passage, which validation, verdicts and rolling all use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylonet.attribution.ensemble import Ensemble
from stylonet.features.counts import Counts
from stylonet.reference.comparison import Comparison
from stylonet.reference.population import Cohort

_LIKE_A_NETWORK = 3  # brings a lead in similarity to the scale of the networks' outputs


@dataclass(frozen=True)
class Scores:
    """`views` is [seeds, passages, views, candidates]: a network's outputs per family, and then
    the pretrained view if there is one. `nearness` is [passages, readings, writers], where the
    writers are the candidates and then the outsiders."""

    words: np.ndarray
    views: np.ndarray
    nearness: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Scores":
        return Scores(self.words[rows], self.views[:, rows], self.nearness[rows])


@dataclass(frozen=True)
class Scorer:
    """With `pretrained`, nearness in the reference's space has a say among the candidates too.

    The `cohort` are the reference's other writers.
    """

    candidates: int
    ensemble: Ensemble
    comparison: Comparison
    pretrained: bool
    cohort: Cohort | None = None

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Scores:
        """Each passage is a run of segments."""
        nearness = self.comparison.scores(counts, starts, sizes)
        views = self.ensemble.scores(counts, counts.passages(starts, sizes))
        if self.pretrained:
            view = nearness[:, 0, : self.candidates] @ self.contrast
            view = np.broadcast_to(view[:, None], (len(views), len(view), 1, self.candidates))
            views = np.concatenate([views, view], axis=2)
        return Scores(counts.words_in(starts, sizes), views, nearness)

    def score_cohort(self, rows: np.ndarray) -> Scores:
        """Only tallies are kept of the other writers, and these tell the networks nothing."""
        assert self.cohort
        words = self.cohort.words[rows]
        kinds = len(self.ensemble.members) + self.pretrained
        views = np.zeros((1, len(words), kinds, self.candidates))
        return Scores(words, views, self.comparison.score_tally(self.cohort.used[rows], words))

    @cached_property
    def everyone(self) -> np.ndarray:
        """A point for each known writer, and then for each of the cohort's samples."""
        cohort, centroids = self.cohort, self.comparison.centroids[0]
        if not cohort:
            return centroids
        return np.vstack([centroids, self.comparison.points(cohort.used, cohort.words)[0]])

    @property
    def contrast(self) -> np.ndarray:
        """From similarities to the pretrained view: cosines, less the candidates' mean."""
        sizes = np.linalg.norm(self.comparison.centroids[0][: self.candidates], axis=1)
        centring = np.eye(self.candidates) - 1 / self.candidates
        return _LIKE_A_NETWORK * centring / np.maximum(sizes, 1e-9)[:, None]
