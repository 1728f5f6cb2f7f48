"""How well the held-out predictions did, and whether that is more than chance."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import gammaln

from stylonet.attribution.decision import REASONS, Ratios
from stylonet.attribution.holdout import HeldOut
from stylonet.features.passages import Passages

SIGNIFICANCE = 0.01
_ENOUGH = 0.7  # a text is long enough where accuracy is this far from chance to its best


@dataclass(frozen=True)
class Score:
    """Counted in whole texts. The interval is Wilson's 95%, with works as the trials."""

    correct: int
    total: int
    balanced_accuracy: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Lead:
    """The works on which the network did better and worse than the best baseline."""

    baseline: str
    better: int
    worse: int
    p_value: float


@dataclass(frozen=True)
class Point:
    """Accuracy at some length in words, or at some stated probability."""

    at: float
    accuracy: float
    passages: int


@dataclass(frozen=True)
class VerdictRates:
    """Of the candidates' held-out passages of about `words` words, the shares that got the right
    name, a wrong one, and `none_of_them`. Of passages by `others`, the share that got a name."""

    words: int
    passages: int
    named: float
    misnamed: float
    excluded: float
    others: int
    others_named: float | None


@dataclass(frozen=True)
class Validation:
    scores: dict[str, Score]
    validated: bool
    p_value: float
    tested_by: Literal["work", "passage"]
    folds: int
    lead: Lead
    confusion: list[list[int]]  # [true author][chosen author]
    by_length: list[Point]
    shortest: int  # the fewest words that earn a verdict
    reliability: list[Point]
    calibration_error: float
    verdicts: list[VerdictRates]

    def gate(self, causes: np.ndarray, words: np.ndarray) -> np.ndarray:
        """The ratios' causes, but for the texts about which the validation lets nothing be said."""
        causes = np.where(words < self.shortest, "too_short", causes.astype(object))
        return causes if self.validated else np.full(len(causes), "unvalidated", object)


def validate(held: HeldOut, ratios: Ratios, baselines: dict[str, np.ndarray]) -> Validation:
    """From the ratios of every held-out passage, and the baselines' choices per text."""
    passages, probabilities = held.passages[held.own], ratios.probabilities[held.own]
    whole, authors = passages.length == 0, probabilities.shape[1]
    labels, works, choices = passages.labels[whole], passages.works[whole], probabilities.argmax(1)
    methods = {"network": choices[whole], **baselines}
    scores = {name: _score(labels, works, chosen) for name, chosen in methods.items()}

    p_value, tested_by = _significance(passages, choices)
    best = max(baselines, key=lambda name: scores[name].balanced_accuracy)
    gain = (choices[whole] == labels) * 1.0 - (baselines[best] == labels)
    gain = np.bincount(works, gain / np.bincount(labels)[labels]).round(12)
    lead = Lead(best, int((gain > 0).sum()), int((gain < 0).sum()), paired_p(gain[gain != 0]))

    right = choices == passages.labels
    by_length = [
        Point(float(np.median(passages.words[b])), float(passages[b].weights @ right[b]), len(b))
        for b in passages.bands
    ]
    confusion = np.bincount(labels * authors + choices[whole], minlength=authors**2)
    bins, error = reliability(probabilities, passages.labels)
    validation = Validation(
        scores,
        # Passages of a work err together, so by passage the whole texts must beat chance as well.
        p_value < SIGNIFICANCE and scores["network"].balanced_accuracy > 1 / authors,
        p_value,
        tested_by,
        int(held.folds.max()) + 1,
        lead,
        confusion.reshape(authors, authors).tolist(),
        by_length,
        shortest_length(by_length, authors),
        bins,
        error,
        [],
    )
    causes = validation.gate(ratios.causes, held.passages.words)
    return replace(validation, verdicts=_verdict_rates(held, causes, ratios.best))


def _verdict_rates(held: HeldOut, causes: np.ndarray, choices: np.ndarray) -> list[VerdictRates]:
    passages, rows = held.passages, []
    named, right = causes == "named", choices == passages.labels
    excluded = np.array([REASONS[cause] == "none_of_them" for cause in causes])
    for band in passages.bands:
        own, others = band[held.own[band]], band[~held.own[band]]
        if len(own):
            shares = (
                np.array([named & right, named & ~right, excluded])[:, own] @ passages[own].weights
            )
            named_right, misnamed, turned_away = shares.tolist()
            strangers = float(passages[others].weights @ named[others]) if len(others) else None
            words = int(np.median(passages.words[own]))
            rows.append(
                VerdictRates(
                    words, len(own), named_right, misnamed, turned_away, len(others), strangers
                )
            )
    return rows


def balanced_accuracy(labels: np.ndarray, choices: np.ndarray) -> float:
    return float(np.mean([np.mean(choices[labels == a] == a) for a in np.unique(labels)]))


def _score(labels: np.ndarray, works: np.ndarray, choices: np.ndarray) -> Score:
    accuracy = balanced_accuracy(labels, choices)
    # The mean of the authors' accuracies is as precise as one proportion of this many trials.
    written = np.array([len(set(works[labels == a])) for a in np.unique(labels)])
    n, z = len(written) ** 2 / (1 / written).sum(), 1.959964
    centre = accuracy + z**2 / (2 * n)
    reach = z * np.sqrt(accuracy * (1 - accuracy) / n + z**2 / (4 * n**2))
    low, high = np.clip(np.array([centre - reach, centre + reach]) / (1 + z**2 / n), 0, 1).tolist()
    interval = min(low, accuracy), max(high, accuracy)
    return Score(int((labels == choices).sum()), len(labels), accuracy, interval)


def _significance(
    passages: Passages, choices: np.ndarray
) -> tuple[float, Literal["work", "passage"]]:
    whole = passages.length == 0
    labels = passages.labels[whole]
    units = np.unique(passages.works[whole] * (labels.max() + 1) + labels, return_inverse=True)[1]
    if _least_p(labels[np.unique(units, return_index=True)[1]]) < SIGNIFICANCE:
        return permutation_p(labels, choices[whole], units), "work"
    # The longest passages that are many enough to allow a miss or two.
    chosen = whole
    for length in (50, 100, 200, 500):
        these = passages.length == length
        if len(set(passages.labels[these])) == len(set(labels)) and (
            chosen is whole or _least_p(passages.labels[these]) < SIGNIFICANCE**3
        ):
            chosen = these
    each = np.arange(chosen.sum())
    return permutation_p(passages.labels[chosen], choices[chosen], each), "passage"


def _least_p(labels: np.ndarray) -> float:
    """One over the number of ways to deal out these labels."""
    return float(np.exp(gammaln(np.bincount(labels) + 1).sum() - gammaln(len(labels) + 1)))


def permutation_p(labels: np.ndarray, choices: np.ndarray, units: np.ndarray) -> float:
    """How often the choices fit as well, by balanced accuracy, with the units' labels shuffled."""
    owner = labels[np.unique(units, return_index=True)[1]]
    chosen = np.zeros((len(owner), max(labels.max(), choices.max()) + 1))
    np.add.at(chosen, (units, choices), 1 / np.bincount(units)[units])
    credit = chosen / np.maximum(np.bincount(owner, minlength=chosen.shape[1]), 1)
    rounds = _rounds(len(owner))
    shuffled = np.random.default_rng(0).permuted(np.tile(owner, (rounds, 1)), axis=1)
    rows = np.arange(len(owner))
    as_good = credit[rows, shuffled].sum(axis=1) >= credit[rows, owner].sum() - 1e-12
    return float(as_good.sum() + 1) / (rounds + 1)


def paired_p(gains: np.ndarray) -> float:
    """How often the works' gains add up to as much, either way, with their signs drawn by lot."""
    rounds = _rounds(len(gains))
    sums = np.random.default_rng(0).choice([-1.0, 1.0], (rounds, len(gains))) @ gains
    return float((np.abs(sums) >= abs(gains.sum()) - 1e-9).sum() + 1) / (rounds + 1)


def _rounds(units: int) -> int:
    """Draws for a permutation test: fewer where each one costs more."""
    return int(np.clip(4_000_000 // max(units, 1), 999, 99_999))


def shortest_length(curve: list[Point], authors: int) -> int:
    """Where the curve first gets far enough above chance, between its points if need be."""
    lengths = np.log([point.at for point in curve])
    skill = np.maximum.accumulate([point.accuracy - 1 / authors for point in curve])
    reached = int(np.argmax(skill >= _ENOUGH * skill[-1]))
    around = slice(max(reached - 1, 0), reached + 1)
    return round(float(np.exp(np.interp(_ENOUGH * skill[-1], skill[around], lengths[around]))))


def reliability(probabilities: np.ndarray, labels: np.ndarray) -> tuple[list[Point], float]:
    """Ten equal bins of the top probability, and their mean error, authors weighted equally."""
    stated, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    weights, bins = 1 / np.bincount(labels)[labels], np.minimum((stated * 10).astype(int), 9)
    points = []
    for members in (bins == b for b in np.unique(bins)):
        at, accuracy = np.average([stated[members], right[members]], 1, weights[members]).tolist()
        points.append(Point(at, accuracy, int(members.sum())))
    error = np.abs(np.bincount(bins, weights * (stated - right))).sum() / weights.sum()
    return points, float(error)
