"""What the networks rely on, whatever the text."""

from typing import NamedTuple

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.features.written import Written
from stylonet.scoring.ensemble import Member
from stylonet.settings import FamilyName


class InputWeight(NamedTuple):
    family: FamilyName
    term: str
    weight: float
    commonest_in: str


def written(model: Attributor, member: Member) -> Written:
    return model.record.written if member.features.settings.folded else Written(None)


def input_weights(model: Attributor, members: list[Member]) -> list[InputWeight]:
    """The size of each input's first-layer weights, times how much the input varies.

    By family, heaviest first. An input near zero is of no use to the network.
    """
    rows = []
    for member in members:
        features = member.features
        first = member.network.weights[0]
        sizes = np.linalg.norm(first, axis=2).mean(axis=0) * features.spread
        users = [model.authors[a] for a in features.author_rates.argmax(axis=0)]
        terms = [written(model, member).term(term, features.family) for term in features.terms]
        columns = zip(terms, sizes.tolist(), users, strict=True)
        weights = [InputWeight(features.family, *column) for column in columns]
        rows += sorted(weights, key=lambda row: -row.weight)
    return rows
