"""Keep an editor's punctuation from passing for a candidate's style."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylonet.attribution.calibration import Calibration
from stylonet.attribution.holdout import Passages
from stylonet.attribution.strangers import Limits
from stylonet.features.families import FAMILIES
from stylonet.settings import FamilyName

# Editions are suspected where the other families' mean held-out score for the true author is this
# many times that of words alone, and high enough to be more than noise.
_RATIO, _LEAST = 2, 0.1


@dataclass(frozen=True)
class Wording:
    """A second bar, for the families that read words alone.

    If each candidate comes in an edition of their own, any text in that edition scores high on
    punctuation, whoever wrote it. The known texts cannot tell this from an author's own habit, so
    punctuation keeps its say in the choice, but is not enough for a verdict.
    """

    calibration: Calibration
    limits: Limits

    @classmethod
    def fit(
        cls,
        passages: Passages,
        scores: np.ndarray,
        departures: np.ndarray,
        calibration: Calibration,
        families: Sequence[FamilyName],
    ) -> "Wording | None":
        """From held-out `scores` [passages, families, authors]. None where no bar is needed."""
        alone = np.array([FAMILIES[family].words_alone for family in families])
        if alone.all() or not alone.any():
            return None
        rows = np.arange(len(scores))
        true = passages.weights(rows) @ scores[rows, :, passages.labels]
        if true[~alone].mean() < max(_RATIO * true[alone].mean(), _LEAST):
            return None
        weights = calibration.family_weights * alone
        calibration = replace(calibration, family_weights=weights / weights.sum())
        blended = calibration.blend(scores, passages.words)
        return cls(calibration, Limits.fit(passages, blended, departures))

    def supports(self, scores: np.ndarray, words: np.ndarray, choices: np.ndarray) -> np.ndarray:
        chosen = self.calibration.blend(scores, words)[np.arange(len(choices)), choices]
        return chosen >= self.limits.at(self.limits.bar, words)
