"""Two questions about a passage, each answered by a likelihood ratio.

Is it by this candidate rather than the runner-up? The calibration says.
Is it by this candidate rather than a stranger? The judge says.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from stylonet.scoring.scorer import Scorer, Scores
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.judge import MARGINS, Judge


class Ratios(NamedTuple):
    """For each passage: the `best` candidate's ratios against the `second` and against a
    `stranger`. `nearest` is the known writer whom it is most like, and `highest` the greatest ratio
    against a stranger among the candidates who come into question."""

    probabilities: np.ndarray
    best: np.ndarray
    second: np.ndarray
    nearest: np.ndarray
    runner_up: np.ndarray
    stranger: np.ndarray
    highest: np.ndarray
    alone: np.ndarray


@dataclass(frozen=True)
class Examiner:
    """No ratio is stated as more than `bound`, or as less than one over that."""

    authors: tuple[str, ...]
    scorer: Scorer
    calibration: Calibration
    judge: Judge
    bound: float

    def logits(self, scores: Scores) -> np.ndarray:
        return self.calibration.logits(scores.views.mean(axis=0), scores.words)

    def log_ratios(self, scores: Scores, who: np.ndarray) -> np.ndarray:
        """Against a stranger, for one candidate a passage, and before the bound."""
        return self.judge.weigh(
            judges_inputs(self.scorer, self.calibration, scores, who)
        ).log_ratios

    def ratios(self, scores: Scores) -> Ratios:
        logits, n = self.logits(scores), self.scorer.candidates
        rows, cosines = np.arange(len(logits)), self.scorer.likeness.cosines(scores.alike)
        best, second = np.argsort(-logits, axis=1, kind="stable")[:, [0, min(1, n - 1)]].T
        tempered = replace(self.calibration, tempering=round(self.bound) - 1).probabilities(logits)
        weighing = self.judge.weigh(judges_inputs(self.scorer, self.calibration, scores, best))
        # Whoever else might fit is the most alike, or else the runner-up.
        alike = cosines[:, :n].argmax(axis=1)
        other = self.log_ratios(scores, np.where(alike == best, second, alike))
        return Ratios(
            self.calibration.probabilities(logits),
            best,
            second,
            cosines.argmax(axis=1),
            np.minimum(tempered[rows, best] / tempered[rows, second], self.bound),
            bounded(weighing.log_ratios, self.bound),
            bounded(np.maximum(weighing.log_ratios, other), self.bound),
            weighing.alone,
        )


def bounded(log_ratios: np.ndarray, bound: float) -> np.ndarray:
    return np.exp(log_ratios.clip(-50, 50)).clip(1 / bound, bound)


def judges_inputs(
    scorer: Scorer, calibration: Calibration | None, scores: Scores, who: np.ndarray
) -> np.ndarray:
    """A row for each passage against one candidate. The networks' margin needs a `calibration`."""
    words, n = scores.words, scorer.candidates
    likeness, conditions = scorer.likeness.inputs(scores.alike, words, who)
    margins = np.full((len(who), MARGINS.stop - MARGINS.start), np.nan)
    if calibration and n > 1:
        margins = calibration.margins(scores.views.mean(axis=0), words, who)
    return np.hstack([*likeness, margins, *conditions, np.full((len(who), 1), np.log(n))])
