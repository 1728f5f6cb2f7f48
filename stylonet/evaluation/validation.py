"""How well the held-out choices and verdicts did, and whether that is more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
lazy from sklearn.metrics import balanced_accuracy_score, confusion_matrix, roc_auc_score

from stylonet.arrays import firsts, pairs_of
from stylonet.evaluation.holdout import HeldOut
from stylonet.evaluation.significance import least_p, paired_p, passes, permutation_p, wilson
from stylonet.features.passages import LENGTHS
from stylonet.verdict.examiner import Ratios
from stylonet.verdict.rule import Rule

# The policy: a text is long enough where accuracy is this far from chance to its best. Past so many
# words, the ratios alone say whether it tells enough.
_ENOUGH = 0.7
_LONG_ENOUGH = 500


@dataclass(frozen=True)
class Score:
    """Counted in whole texts. The interval is Wilson's 95%, with works as the trials.

    A verification has an `auc` too, and a `cllr` for a method that gives likelihood ratios.
    """

    correct: int
    total: int
    balanced_accuracy: float
    interval: tuple[float, float]
    auc: float | None = None
    cllr: float | None = None


@dataclass(frozen=True)
class Lead:
    """The works on which the network did better and worse than a baseline."""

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
    """`least_p` is the best p that so many `works` could give. `own_ratios` are the held-out whole
    texts' ratios against a stranger, and `other_ratios` those of texts by other writers."""

    scores: dict[str, Score]
    validated: bool
    p_value: float
    least_p: float
    tested_by: Literal["work", "stretch", "passage"]
    works: int
    folds: int
    lead: Lead
    confusion: list[list[int]]  # [true author][chosen author]; in a verification, author and others
    by_length: list[Point]
    shortest: int  # the fewest words that earn a verdict
    reliability: list[Point]
    calibration_error: float | None
    verdicts: list[VerdictRates]
    own_ratios: list[float]
    other_ratios: list[float]
    leads: Sequence[Lead] = ()  # over each of the user's classifiers


def validate(
    held: HeldOut,
    ratios: Ratios,
    impostor_ratios: np.ndarray,
    baselines: dict[str, np.ndarray],
    classifiers: Sequence[str] = (),
) -> Validation:
    """From every held-out passage's ratios, and the baselines' scores for each whole text. Some
    of those may be the user's `classifiers`.

    In a verification the whole texts are the author's, the outsiders' and then samples by some of
    the library's writers, one each. The rates of verdicts are left out.
    """
    passages = held.passages
    own = held.own
    whole = held.passages.length == 0
    own_ratios = ratios.stranger[whole & own]
    other_ratios = np.append(ratios.stranger[whole & ~own], impostor_ratios)
    verifying = len(held.single_work) == 1
    if verifying:  # two classes, the author and the others, and each other writer is one trial
        labels = np.repeat([0, 1], [len(own_ratios), len(other_ratios)])
        impostors = np.arange(len(impostor_ratios))
        writers = np.append(passages.labels[whole & ~own], passages.labels.max() + 1 + impostors)
        works = np.append(held.sources[whole & own], held.sources.max() + 1 + writers)
        odds = np.append(own_ratios, other_ratios)
        shares = {"network": odds / (1 + odds)} | {name: s[:, 0] for name, s in baselines.items()}
        if "lambda_g" in shares:  # which parts the two at nothing, and not at a half
            shares["lambda_g"] = 0.5 + np.arctan(shares["lambda_g"]) / np.pi
        scores = {name: np.column_stack([share, 1 - share]) for name, share in shares.items()}
        right = ratios.stranger > 1
    else:
        labels = passages.labels[whole & own]
        works = held.sources[whole & own]
        scores = {"network": ratios.probabilities[whole & own], **baselines}
        right = ratios.best == passages.labels
    choices = {name: score.argmax(axis=1) for name, score in scores.items()}
    results = {name: _score(labels, works, chosen) for name, chosen in choices.items()}
    if verifying:
        for name, score in scores.items():
            auc = float(roc_auc_score(labels == 0, score[:, 0]))
            cost = cllr(own_ratios, other_ratios) if name == "network" else None
            results[name] = replace(results[name], auc=auc, cllr=cost)

    # A part is what one author wrote of one work.
    part = pairs_of(works, labels)
    first = firsts(part)
    credit = np.column_stack([np.bincount(part, p) for p in scores["network"].T])
    p_value = permutation_p(labels[first], credit / np.bincount(part)[:, None])
    tried = passages[own]
    right = right[own]
    by_length = [
        Point(float(np.median(tried.words[b])), float(tried[b].weights @ right[b]), len(b))
        for b in tried.bands
    ]
    fewest = int(min(np.median(passages.words[whole & own]) / 2, LENGTHS[0]))
    bins, error = ([], None) if verifying else reliability(ratios.probabilities[own], tried.labels)
    best = max(baselines, key=lambda name: results[name].balanced_accuracy)
    return Validation(
        scores=results,
        validated=passes(p_value, least_p(labels[first])),
        p_value=p_value,
        least_p=least_p(labels[first]),
        tested_by="stretch" if held.single_work.any() else "work",
        works=len(set(held.sources[own])),
        folds=int(held.folds.max()) + 1,
        lead=_lead(labels, works, choices, best),
        leads=[_lead(labels, works, choices, name) for name in classifiers],
        confusion=confusion_matrix(labels, choices["network"]).tolist(),
        by_length=by_length,
        shortest=fewest if verifying else max(fewest, shortest_length(by_length, labels.max() + 1)),
        reliability=bins,
        calibration_error=error,
        verdicts=[],
        own_ratios=own_ratios.tolist(),
        other_ratios=other_ratios.tolist(),
    )


def _score(labels: np.ndarray, works: np.ndarray, choices: np.ndarray) -> Score:
    accuracy = float(balanced_accuracy_score(labels, choices))
    # The mean of the authors' accuracies is as precise as one proportion of this many trials.
    written = np.array([len(set(works[labels == a])) for a in np.unique(labels)])
    trials = len(written) ** 2 / (1 / written).sum()
    return Score(int((labels == choices).sum()), len(labels), accuracy, wilson(accuracy, trials))


def _lead(
    labels: np.ndarray, works: np.ndarray, choices: dict[str, np.ndarray], rival: str
) -> Lead:
    gain = (choices["network"] == labels) * 1.0 - (choices[rival] == labels)
    gain = np.bincount(works, gain / np.bincount(labels)[labels]).round(12)
    return Lead(rival, int((gain > 0).sum()), int((gain < 0).sum()), paired_p(gain[gain != 0]))


def verdict_rates(
    held: HeldOut, causes: np.ndarray, choices: np.ndarray, rule: Rule
) -> list[VerdictRates]:
    passages = held.passages
    rows = []
    named = causes == "named"
    right = choices == passages.labels
    excluded = np.array([rule.reason(cause) == "none_of_them" for cause in causes])
    for band in passages.bands:
        own = band[held.own[band]]
        others = band[~held.own[band]]
        if len(own):
            fates = np.array([named & right, named & ~right, excluded])[:, own]
            hit, wrong, out = (fates @ passages[own].weights).tolist()
            strangers = float(passages[others].weights @ named[others]) if len(others) else None
            words = int(np.median(passages.words[own]))
            rows.append(VerdictRates(words, len(own), hit, wrong, out, len(others), strangers))
    return rows


def confused(validation: Validation, authors: Sequence[str]) -> list[str]:
    """The pairs of candidates whose held-out texts went to either about as often."""
    counts = np.array(validation.confusion)
    if len(authors) < 3:
        return [" and ".join(authors)] if len(authors) == 2 and not validation.validated else []
    texts = counts.sum(axis=1)
    crossed = counts + counts.T
    right = np.add.outer(counts.diagonal(), counts.diagonal())
    mostly_between_them = crossed + right >= 0.8 * np.add.outer(texts, texts)
    often_crossed = (2 * crossed >= right) & (crossed >= 3)
    pairs = np.argwhere(np.triu(often_crossed & mostly_between_them, 1))
    return [f"{authors[a]} and {authors[b]}" for a, b in pairs.tolist()]


def cllr(own: np.ndarray, others: np.ndarray) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006): 0 is perfect, and 1 useless."""
    return float(np.log2(1 + 1 / own).mean() + np.log2(1 + others).mean()) / 2


def shortest_length(curve: list[Point], authors: int) -> int:
    """Where the curve first gets far enough above chance, between its points if need be.

    Before its first point, it is taken to rise from chance at an eighth of that length.
    """
    lengths = np.log([curve[0].at / 8, *(point.at for point in curve)])
    skill = np.maximum.accumulate([0, *(point.accuracy - 1 / authors for point in curve)])
    reached = int(np.argmax(skill >= _ENOUGH * skill[-1]))
    around = slice(max(reached - 1, 0), reached + 1)
    words = min(
        np.exp(np.interp(_ENOUGH * skill[-1], skill[around], lengths[around])), _LONG_ENOUGH
    )
    return int(round(words, -1) if words > 50 else round(words))  # it is known no more exactly


def reliability(probabilities: np.ndarray, labels: np.ndarray) -> tuple[list[Point], float]:
    """Ten equal bins of the top probability, and their mean error, authors weighted equally."""
    stated = probabilities.max(axis=1)
    right = probabilities.argmax(axis=1) == labels
    weights = 1 / np.bincount(labels)[labels]
    bins = np.minimum((stated * 10).astype(int), 9)
    points = []
    for members in (bins == b for b in np.unique(bins)):
        at, accuracy = np.average([stated[members], right[members]], 1, weights[members]).tolist()
        points.append(Point(at, accuracy, int(members.sum())))
    error = np.abs(np.bincount(bins, weights * (stated - right))).sum() / weights.sum()
    return points, float(error)
