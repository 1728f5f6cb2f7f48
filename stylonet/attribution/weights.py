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


def input_weights(
    model: Attributor, members: list[Member], most: int | None = None
) -> list[InputWeight]:
    """The size of each input's first-layer weights, times how much the input varies.

    By family, heaviest first, and at `most` so many of each. An input near zero is of no use to the
    network.
    """
    rows = []
    for member in members:
        features = member.features
        first = member.network.weights[0]
        sizes = np.linalg.norm(first, axis=2).mean(axis=0) * features.spread
        heaviest = np.argsort(-sizes, kind="stable")[:most]
        users = [model.authors[a] for a in features.author_rates.argmax(axis=0)[heaviest]]
        spelt = written(model, member).term
        terms = [spelt(features.terms[i], features.family) for i in heaviest]
        columns = zip(terms, sizes[heaviest].tolist(), users, strict=True)
        rows += [InputWeight(features.family, *column) for column in columns]
    return rows
