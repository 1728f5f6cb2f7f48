"""Two questions about a passage, each answered by a likelihood ratio.

Is it by this candidate rather than the runner-up? The calibration says.
Is it by this candidate rather than a stranger? The judge says.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stylonet.features.counts import SEGMENT
from stylonet.library.space import STYLE
from stylonet.scoring.scorer import Scorer, Scores
from stylonet.verdict.calibration import Calibration, tempering_for
from stylonet.verdict.inputs import Inputs, likeness_inputs
from stylonet.verdict.judge import Judge
from stylonet.verdict.peers import Peers


class Ratios(NamedTuple):
    """For each passage: the `best` candidate's ratios against the `second` and against a
    `stranger`, and the `bar` that the latter must reach, which is infinite if he has no peers.

    `by_words` is his ratio against the second on words alone. `nearest` is the known
    writer whom it is most like, and `highest` the greatest ratio against a stranger among the
    candidates who come into question. It is from `elsewhere` if of another kind than their works.
    """

    probabilities: np.ndarray
    best: np.ndarray
    second: np.ndarray
    nearest: np.ndarray
    runner_up: np.ndarray
    by_words: np.ndarray
    stranger: np.ndarray
    bar: np.ndarray
    highest: np.ndarray
    elsewhere: np.ndarray

    @property
    def stated(self) -> np.ndarray:
        return supported(self.stranger, self.bar)


@dataclass(frozen=True)
class Examiner:
    """No ratio is stated as more than `bound`, or as less than one over that."""

    authors: tuple[str, ...]
    scorer: Scorer
    calibration: Calibration
    judge: Judge
    bound: float

    @cached_property
    def peers(self) -> Peers:
        return self.judge.peers(self.scorer.likeness)

    @property
    def bars(self) -> np.ndarray:
        """Each candidate's."""
        return self.judge.bars[self.peers.footing]

    def logits(self, scores: Scores) -> np.ndarray:
        return self.calibration.logits(scores.mean_views, scores.words)

    def inputs(self, scores: Scores, who: np.ndarray) -> Inputs:
        """The judge's, for each passage against one candidate."""
        inputs = likeness_inputs(self.scorer.likeness, scores.alike, scores.words, who)
        if self.scorer.candidates > 1:
            inputs |= self.calibration.margins(*self._read(scores), who)
        return inputs | self.peers.inputs(who)

    def weigh(self, scores: Scores, who: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The log ratio against a stranger, before any bound. And how far each passage is away in
        another kind of writing, where more than 0 passes for that."""
        if self.scorer.likeness.known.incomplete:
            return np.zeros(len(who)), np.full(len(who), -1.0)
        inputs = self.inputs(scores, who)
        judge = self.judge
        away = judge.elsewhere.log_odds(inputs) - judge.passes["elsewhere"]
        return judge.stranger.log_odds(inputs), away

    def stated(self, log_ratios: np.ndarray, words: np.ndarray, who: np.ndarray) -> np.ndarray:
        """Ratios against a stranger, as a reader is given them."""
        return supported(bounded(log_ratios, words, self.bound), self.bars[who])

    def ratios(self, scores: Scores) -> Ratios:
        logits = self.logits(scores)
        n = self.scorer.candidates
        words = scores.words
        rows = np.arange(len(logits))
        best, second = np.argsort(-logits, axis=1, kind="stable")[:, [0, min(1, n - 1)]].T
        # A model of an earlier format keeps its own tempering for its probabilities alone.
        within_bound = replace(self.calibration, tempering=tempering_for(self.bound))
        tempered = within_bound.probabilities(logits)
        over_second = np.log(tempered[rows, best] / tempered[rows, second])
        on_words = self.calibration.word_logits(*self._read(scores)) if n > 1 else logits
        over_second_on_words = on_words[rows, best] - on_words[rows, second]

        cosines = scores.alike.cosines[:, STYLE, : len(self.scorer.likeness.known)]
        # Whoever else might fit is the most alike, or else the runner-up.
        alike = cosines[:, :n].argmax(axis=1)
        his, away = self.weigh(scores, best)
        others, _ = self.weigh(scores, np.where(alike == best, second, alike))
        return Ratios(
            probabilities=self.calibration.probabilities(logits),
            best=best,
            second=second,
            nearest=cosines.argmax(axis=1),
            runner_up=bounded(over_second, words, self.bound),
            by_words=bounded(over_second_on_words, words, self.bound),
            stranger=bounded(his, words, self.bound),
            bar=self.bars[best],
            highest=bounded(np.maximum(his, others), words, self.bound),
            elsewhere=away >= 0,
        )

    def _read(self, scores: Scores) -> tuple[np.ndarray, tuple[str, ...], np.ndarray, np.ndarray]:
        """What the calibration reads."""
        return scores.mean_views, self.scorer.views, scores.alike.cosines, scores.words


def bounded(log_ratios: np.ndarray, words: np.ndarray, bound: float) -> np.ndarray:
    ratios = np.exp(log_ratios.clip(-50, 50)).clip(1 / bound, bound)
    return ratios ** share_tried(words)


def share_tried(words: np.ndarray) -> np.ndarray:
    """How much of a log ratio counts. Nothing shorter than a segment has been tried, so from there
    a ratio goes to 1 as the words run out."""
    return np.minimum(words / SEGMENT, 1)


def supported(ratios: np.ndarray, bars: np.ndarray) -> np.ndarray:
    """Without peers, a ratio can speak against a candidate, but not for him."""
    return np.where(np.isinf(bars), np.minimum(ratios, 1), ratios)
