"""The rule for a verdict: two questions, each answered by a likelihood ratio.

Is it this candidate rather than the runner-up? Is it this candidate rather than a stranger?
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import logsumexp

from stylonet.attribution.calibration import Calibration
from stylonet.attribution.holdout import HeldOut
from stylonet.attribution.scorer import Scorer, Scores
from stylonet.attribution.strangers import StrangerModel, fit_strangers, lent
from stylonet.features.passages import at_length
from stylonet.reference.comparison import clarity
from stylonet.reference.population import Reference
from stylonet.reference.space import SAMPLE_WORDS

Reason = Literal["unvalidated", "too_short", "none_of_them", "inconclusive"]
Cause = Literal[
    "named",
    "unvalidated",
    "too_short",
    "script",
    "outsider",
    "unlike",
    "close_call",
    "edition",
    "doubtful",
    "stranger",
    "mixed",
    "odd",
]
REASONS: dict[Cause, Reason | None] = {
    "named": None,
    "unvalidated": "unvalidated",
    "too_short": "too_short",
    "script": "none_of_them",
    "outsider": "none_of_them",
    "unlike": "none_of_them",
    "close_call": "inconclusive",
    "edition": "inconclusive",
    "doubtful": "inconclusive",
    "stranger": "inconclusive",
    "mixed": "inconclusive",
    "odd": "inconclusive",
}

PARTS = ("nearness", "wording", "networks", "outsiders", "edition")

_STRONG = 3.0  # the least ratio that earns a name
_UNCHECKED = 5.0  # against the runner-up, where no second question checks the first
_PER_CANDIDATE = 0.4  # but each candidate is one more chance for a stranger to match
_AGAINST = 0.05, 0.1  # the ratio that rules a candidate out; the higher, if no lower can be shown
_WORDING = 0.4  # the share of nearness that is read on words alone
# The ratio that words alone must reach rises with the part that marks play in a candidate's lead:
# from the first of these to the second, or to the third where nothing shows how strangers score.
_MARKS, _BY_WORDING = (0.9, 2.2), (0.05, 1.15, 4.3)
_FAR_OFF = 3.5  # the log ratio against, by nearness, past which it counts double
_PER_WRITER = 10  # works, past which one writer shows no more of what strangers are like
_SKILLED = 15  # works, from which the networks learn half of what they can about strangers
_GROWTH = 0.5  # the networks' leads grow as this power of the works that they know


class Ratios(NamedTuple):
    """For each passage: the `best` candidate's ratios against the `second` and against a stranger.

    `strangers` has every candidate's log ratio against a stranger, before any bound. `parts` splits
    the best one's into its PARTS.
    """

    probabilities: np.ndarray
    best: np.ndarray
    second: np.ndarray
    nearest: np.ndarray
    runner_up: np.ndarray
    stranger: np.ndarray
    strangers: np.ndarray
    parts: np.ndarray
    causes: np.ndarray


@dataclass(frozen=True)
class Decision:
    """`nearness` has a model per reading, and `networks` one for the calibrated blend.

    A name takes the ratios `over_runner_up` and `over_stranger`, and `by_wording` in the reading
    of words alone. At `against`, a candidate is ruled out. No ratio against a stranger may leave
    `bounds`, which is all that the validation can bear out. `remoteness` is how unlike the
    reference the case is, and 1 without one. `shortest` is the fewest words that were tried.
    """

    nearness: tuple[StrangerModel, ...]
    networks: StrangerModel | None
    weights: tuple[float, float]
    bounds: tuple[float, float]
    remoteness: float
    closed: bool
    shortest: float
    over_runner_up: float
    over_stranger: float
    by_wording: np.ndarray
    against: float

    @classmethod
    def of(
        cls,
        nearness: tuple[StrangerModel, ...],
        networks: StrangerModel | None,
        bounds: tuple[float, float],
        shortest: float,
        works: int,
        marks: np.ndarray,
        remoteness: float = 1.0,
        closed: bool = False,
    ) -> "Decision":
        """With today's weights and thresholds, which a saved model then keeps."""
        candidates, peers = len(marks), int(nearness[0].peers.sum())
        least, even, wary = np.log(_BY_WORDING)
        most = even + (wary - even) * remoteness / max(peers - 1, 1)
        return cls(
            nearness=nearness,
            networks=networks,
            weights=_weights(candidates, peers - candidates, works, remoteness),
            bounds=bounds,
            remoteness=remoteness,
            closed=closed and candidates > 1,
            shortest=shortest,
            over_runner_up=_UNCHECKED if closed else _STRONG,
            over_stranger=max(_STRONG, _PER_CANDIDATE * candidates),
            by_wording=np.exp(np.interp(marks, _MARKS, (least, most))),
            against=float(np.clip(bounds[0], *_AGAINST)),
        )

    @classmethod
    def fit(
        cls,
        held: HeldOut,
        calibration: Calibration,
        scorer: Scorer,
        reference: Reference | None,
        remoteness: float,
        closed: bool,
    ) -> "Decision":
        candidates, nearness = scorer.candidates, held.scores.nearness
        models = tuple(
            fit_strangers(
                held, nearness[:, i], "similarity", gram, reference.norms.reading(i), remoteness
            )
            if reference
            else fit_strangers(held, nearness[:, i], "distance")
            for i, gram in enumerate(scorer.comparison.gram)
        )
        networks = None
        if candidates > 1:
            networks = fit_strangers(held, _blend(calibration, held.scores), "networks")
        # A ratio of n is borne out only by n trials, of strangers or of the true author.
        more = lent(reference, remoteness) + 1
        peers = models[0].peers[held.passages.labels]
        own, others = held.works(held.own), peers & (~held.own | (candidates > 1))
        strangers = min(held.works(others), _PER_WRITER * len(set(held.passages.labels[others])))
        # Distances are noisier than similarities, and show less of what the marks do.
        marks = np.where(held.reprinted, np.inf, _marks(held, models) * (1 if reference else 2))
        bounds = 1 / (own + more), strangers + more
        shortest = float(np.quantile(held.passages.words, 0.05))
        return cls.of(models, networks, bounds, shortest, own, marks, remoteness, closed)

    def for_all_works(self, share: float, sample_words: int | None) -> "Decision":
        """The folds knew only a `share` of the works, and the final model is sharper.

        Its networks lead by more. A distance exceeds that of the known samples, which have
        `sample_words` where distances are used, by an amount that shrinks as the works grow.
        """

        def nearer(model: StrangerModel) -> StrangerModel:
            own = at_length(model.level + model.gap, np.array(sample_words))
            steadier = share ** (model.pull * _GROWTH)  # as the other writers' centroids settle
            return replace(
                model,
                level=model.level - own.clip(max=0) * (1 - share),
                stranger_spread=model.stranger_spread * steadier,
                own_spread=model.own_spread * steadier,
            )

        nearness = tuple(map(nearer, self.nearness)) if sample_words else self.nearness
        networks = self.networks and replace(
            self.networks, scales=self.networks.scales / share**_GROWTH
        )
        return replace(self, nearness=nearness, networks=networks)

    def reason(self, cause: Cause) -> Reason | None:
        """In a closed case, nothing rules every candidate out."""
        reason = REASONS[cause]
        return "inconclusive" if self.closed and reason == "none_of_them" else reason

    def tried(self, words: np.ndarray) -> np.ndarray:
        """Under the shortest length that was tried, a log ratio fades to nothing."""
        return np.minimum(words / self.shortest, 1)

    @property
    def nearness_weights(self) -> np.ndarray:
        """Of each reading."""
        return self.weights[0] * np.array([1 - _WORDING, _WORDING])

    def ratios(self, calibration: Calibration, scores: Scores) -> Ratios:
        words, rows = scores.words, np.arange(len(scores.words))
        logits = calibration.logits(scores.views.mean(axis=0), words)
        probabilities, candidates = calibration.probabilities(logits), logits.shape[1]
        best, second = np.argsort(-logits, axis=1, kind="stable")[:, [0, min(1, candidates - 1)]].T
        runner_up = probabilities[rows, best] / probabilities[rows, second]
        runner_up = np.minimum(runner_up, calibration.support + 1)

        near, wording = (
            model.log_ratios(scores.nearness[:, i], words) for i, model in enumerate(self.nearness)
        )
        # An outsider who fits the text is one way for it to be a stranger's.
        outsiders = np.nan_to_num(near[:, candidates:], nan=-np.inf)
        rival = logsumexp(outsiders, axis=1) - np.log(max(outsiders.shape[1], 1))
        nearest, wording = np.nanargmax(near, axis=1), wording[:, :candidates]
        parts = self._parts(calibration, scores, near[:, :candidates], wording, rival)
        logs, parts = parts.sum(axis=2), parts[rows, best]
        bounded = np.clip(np.exp(logs.clip(-50, 50)), *self.bounds)
        stranger = bounded[rows, best]

        close = (runner_up < self.over_runner_up) & (candidates > 1)
        excluded, weak = bounded.max(axis=1) <= self.against, stranger < self.over_stranger
        with_marks = parts[:, :-1].sum(axis=1) >= np.log(self.over_stranger)
        causes: dict[Cause, np.ndarray] = {
            "outsider": excluded & (rival > 0),
            "unlike": excluded,
            "close_call": close,
            "edition": weak & with_marks & (parts[:, -1] < 0),
            "doubtful": stranger <= 1 / _STRONG,
            "stranger": weak,
        }
        if self.closed:  # where marks play a great part, words alone must answer as well
            lead = wording[rows, best] - wording[rows, second]
            doubted = (self.by_wording[best] > 1) & (lead < np.log(_STRONG))
            causes = {"close_call": close, "edition": doubted}
        cause = np.select(list(causes.values()), list(causes), "named")
        return Ratios(probabilities, best, second, nearest, runner_up, stranger, logs, parts, cause)

    def _parts(
        self,
        calibration: Calibration,
        scores: Scores,
        near: np.ndarray,
        wording: np.ndarray,
        rival: np.ndarray,
    ) -> np.ndarray:
        """[passages, candidates, PARTS] of the log ratio against a stranger."""
        parts = np.zeros((*near.shape, len(PARTS)))
        parts[..., :2] = np.stack([near, wording], axis=-1) * self.nearness_weights
        # The networks were tried on nothing so far off, and cannot outweigh it.
        parts[..., 0] += max(2 - self.weights[0], 0) * np.minimum(near + _FAR_OFF, 0)
        if self.networks:
            blend = _blend(calibration, scores)
            parts[..., 2] = self.weights[1] * self.networks.log_ratios(blend, scores.words)
        parts[..., 3] = -(np.logaddexp(0, rival) - np.log(2)).clip(min=0)[:, None]
        parts *= self.tried(scores.words)[:, None, None]
        # Marks may be an editor's, so they can add only so much to what the words say.
        total, most = parts.sum(axis=2), wording + np.log(self.over_stranger / self.by_wording)
        parts[..., 4] = np.where(total > 0, np.minimum(most - total, 0), 0)
        return parts


def _weights(candidates: int, outsiders: int, works: int, remoteness: float) -> tuple[float, float]:
    """Of the log ratios by nearness and by the networks, which see the same text and so overlap.

    Far from the reference, the networks take over as far as works and candidates let them, and
    the sum is tempered unless outsiders show what strangers are like.
    This follows logistic regressions on the development corpora.
    """
    skill = works / (works + _SKILLED) if candidates > 1 else 0
    nearness = (1 - 0.8 * remoteness * skill) * min(2 / candidates, 1) ** remoteness
    temper, shown = 1.2 - 0.47 * remoteness, 1.2 * remoteness * outsiders / (outsiders + 3)
    return (temper + shown) * nearness, 1.12 * temper * skill


def _marks(held: HeldOut, models: tuple[StrangerModel, ...]) -> np.ndarray:
    """How much more each candidate leads with marks than without, in strangers' spreads."""
    own = held[held.own]
    p, rows = own.passages, np.arange(len(own.folds))
    every, alone = (
        m.leads(own.scores.nearness[:, i], p.words)[rows, p.labels] for i, m in enumerate(models)
    )
    by_author = [p.labels == a for a in range(len(held.stretched))]
    gains = np.array([p[mine].mean((every - alone)[mine]) for mine in by_author])
    # Where many candidates each punctuate in a way of their own, that is habit and not edition.
    gains -= np.median(gains) * max(1 - 2 / len(gains), 0)
    return gains / at_length(models[1].stranger_spread, np.array(SAMPLE_WORDS))


def _blend(calibration: Calibration, scores: Scores) -> np.ndarray:
    """A text longer than any tried leans further whoever wrote it, and is scaled back."""
    words = scores.words
    growth = np.maximum(clarity(words) / clarity(np.array(calibration.longest)), 1)
    return calibration.blend(scores.views.mean(axis=0), words) / growth[:, None]
