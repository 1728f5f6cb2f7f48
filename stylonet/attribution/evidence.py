"""Why the network chose as it did, read from the network itself."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.decision import Ratios
from stylonet.attribution.ensemble import Member
from stylonet.attribution.scorer import Scores
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES
from stylonet.settings import FamilyName

_TOWARD, _AGAINST = 12, 6
_AT_A_TIME = 256


@dataclass(frozen=True)
class Clue:
    """`push` is in log odds, for the chosen author against the runner-up. Rates are per 1,000."""

    term: str
    family: FamilyName
    push: float
    rate: float
    author_rates: tuple[float, ...]


@dataclass(frozen=True)
class Evidence:
    """The strongest clues each way, and each family's whole push."""

    clues: list[Clue]
    families: dict[str, float]


class InputWeight(NamedTuple):
    family: FamilyName
    term: str
    weight: float
    commonest_in: str


def readable(members: list[Member]) -> list[Member]:
    """The members that count words and phrases, if there are any."""
    return [m for m in members if FAMILIES[m.features.family].kind == "words"] or members


def explain(model: Attributor, counts: Counts, scores: Scores, ratios: Ratios) -> list[Evidence]:
    members, best, second = model.scorer.ensemble.members, ratios.best, ratios.second
    # A term that two families share is one clue, with the rates of the first.
    columns: dict[str, tuple[Member, int]] = {}
    for member in readable(members):
        for i, term in enumerate(member.features.terms):
            columns.setdefault(term, (member, i))
    terms, place = list(columns), {term: i for i, term in enumerate(columns)}
    shown = {m.features.family: [place[t] for t in m.features.terms] for m in readable(members)}
    codes = np.eye(len(model.authors))

    evidence = []
    for at in range(0, len(best), _AT_A_TIME):
        texts = slice(at, at + _AT_A_TIME)
        passages, gain = counts.whole(texts), model.calibration.gain(counts.lengths[texts])
        contrast = (codes[best[texts]] - codes[second[texts]]) * gain[:, None]
        pushes, rates = np.zeros((len(gain), len(terms))), {}
        totals: dict[str, np.ndarray] = {}
        for member, weight in zip(members, model.calibration.family_weights, strict=False):
            features, family = member.features, member.features.family
            rates[family] = features.rates(counts, passages)
            inputs = features.scaled(rates[family].copy())
            push = member.network.slopes(inputs, features.neutral, weight * contrast)
            push *= inputs - features.neutral
            totals[family] = push.sum(axis=1)
            if family in shown:
                pushes[:, shown[family]] += push
        if model.scorer.pretrained:
            view = scores.views[0, texts, -1] * model.calibration.family_weights[-1]
            totals["pretrained"] = (view * contrast).sum(axis=1)

        for row, push in enumerate(pushes):
            clues = []
            for column in _strongest(push):
                member, i = columns[terms[column]]
                family, usual = member.features.family, 1000 * member.features.author_rates[:, i]
                rate = 1000 * float(rates[family][row, i])
                clues.append(
                    Clue(terms[column], family, float(push[column]), rate, tuple(usual.tolist()))
                )
            evidence.append(Evidence(clues, {f: float(total[row]) for f, total in totals.items()}))
    return evidence


def _strongest(push: np.ndarray) -> list[int]:
    order = np.argsort(-push)
    toward = [i for i in order[:_TOWARD].tolist() if push[i] > 0]
    return toward + [i for i in order[-_AGAINST:].tolist() if push[i] < 0]


def input_weights(model: Attributor, members: list[Member]) -> list[InputWeight]:
    """The size of each input's first-layer weights, times how much the input varies.

    By family, heaviest first. An input near zero is of no use to the network.
    """
    rows = []
    for member in members:
        features, first = member.features, member.network.weights[0]
        sizes = np.linalg.norm(first, axis=2).mean(axis=0) * features.spread
        users = [model.authors[a] for a in features.author_rates.argmax(axis=0)]
        columns = zip(features.terms, sizes.tolist(), users, strict=True)
        weights = [InputWeight(features.family, *column) for column in columns]
        rows += sorted(weights, key=lambda row: -row.weight)
    return rows
