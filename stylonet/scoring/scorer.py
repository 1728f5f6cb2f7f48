"""The one way to score a passage."""

from dataclasses import dataclass

import numpy as np

from stylonet.features.counts import Counts
from stylonet.features.folding import Spelling
from stylonet.library.space import STYLE
from stylonet.scoring.ensemble import Ensemble
from stylonet.scoring.likeness import Alike, Likeness

_UNIT = 3  # of the pretrained view, in which a saved model's weight for it is stated


@dataclass(frozen=True)
class Scores:
    """`views` is [seeds, passages, views, candidates]: a network's outputs per family, and then
    the likeness in the library's space, if that has a say."""

    words: np.ndarray
    views: np.ndarray
    alike: Alike

    @property
    def mean_views(self) -> np.ndarray:
        return self.views.mean(axis=0)


@dataclass(frozen=True)
class Scorer:
    """The networks and the baselines count words under the `spelling`, or as written if there is
    none. With `pretrained`, likeness in the library's space has a say among the candidates too."""

    spelling: Spelling | None
    ensemble: Ensemble
    likeness: Likeness
    pretrained: bool

    @property
    def candidates(self) -> int:
        return self.likeness.candidates

    @property
    def views(self) -> tuple[str, ...]:
        families = (member.features.family for member in self.ensemble.members)
        return (*families, *["pretrained"] * self.pretrained)

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Scores:
        """Each passage is a run of segments, of texts as they were written."""
        alike = self.likeness.score(counts, starts, sizes)
        views = self.ensemble.scores(counts, self.spelling, counts.passages(starts, sizes))
        if self.pretrained:
            view = as_view(alike.cosines[:, STYLE, : self.candidates])[:, None]
            views = np.concatenate([views, np.broadcast_to(view, (len(views), *view.shape))], 2)
        return Scores(counts.words_in(starts, sizes), views, alike)


def as_view(cosines: np.ndarray) -> np.ndarray:
    """From [passages, candidates], to scores like a network's."""
    return _UNIT * (cosines - cosines.mean(axis=1, keepdims=True))
