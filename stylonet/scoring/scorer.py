"""The one way to score a passage."""

from dataclasses import dataclass

import numpy as np

from stylonet.features.counts import Counts
from stylonet.scoring.ensemble import Ensemble
from stylonet.scoring.likeness import Alike, Likeness

_UNIT = 3  # of the pretrained view, in which a saved model's weight for it is stated


@dataclass(frozen=True)
class Scores:
    """`views` is [seeds, passages, views, candidates]: a network's outputs per family, and then
    the likeness in the reference's space, if that has a say."""

    words: np.ndarray
    views: np.ndarray
    alike: Alike


@dataclass(frozen=True)
class Scorer:
    """With `pretrained`, likeness in the reference's space has a say among the candidates too."""

    candidates: int
    ensemble: Ensemble
    likeness: Likeness
    pretrained: bool

    @property
    def views(self) -> tuple[str, ...]:
        families = (member.features.family for member in self.ensemble.members)
        return (*families, *["pretrained"] * self.pretrained)

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Scores:
        """Each passage is a run of segments."""
        alike, n = self.likeness.score(counts, starts, sizes), self.candidates
        views = self.ensemble.scores(counts, counts.passages(starts, sizes))
        if self.pretrained:
            cosines = self.likeness.comparisons[0].cosines(alike[0])[:, :n]
            view = _UNIT * (cosines - cosines.mean(axis=1, keepdims=True))
            view = np.broadcast_to(view[:, None], (len(views), len(view), 1, n))
            views = np.concatenate([views, view], axis=2)
        return Scores(counts.words_in(starts, sizes), views, alike)
