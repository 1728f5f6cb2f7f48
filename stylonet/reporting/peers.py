"""What a model's ratios against a stranger rest on, in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stylonet.errors import listing
from stylonet.library.library import NO_KIND
from stylonet.library.shipped import kinds
from stylonet.verdict.judge import Judge
from stylonet.verdict.peers import BASES, FEW_PEERS, Peers
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict
lazy from stylonet.scoring.likeness import Likeness

_FEW = 50  # texts


class Standing(NamedTuple):
    """The candidates among their peers. It is known before any network is trained."""

    authors: Sequence[str]
    likeness: Likeness
    judge: Judge
    peers: Peers

    @classmethod
    def of(cls, model: Attributor) -> Standing:
        return cls(model.authors, model.scorer.likeness, model.judge, model.examiner.peers)


def footings(standing: Standing) -> str:
    """Whom the candidates are measured against."""
    if standing.likeness.known.incomplete:
        return "This model is too old to show any. Train it again for names."
    groups: dict[str, list[str]] = {}
    for i, author in enumerate(standing.authors):
        groups.setdefault(_footing(standing, i), []).append(author)
    common = sorted(groups.items(), key=lambda group: -len(group[1]))[:3]
    said = [
        f"For {listing(authors, 3)}: {footing}."
        if len(groups) > 1
        else f"{footing[0].upper()}{footing[1:]}."
        for footing, authors in common
    ]
    return " ".join([*said, *_misfit(standing)])


def _footing(standing: Standing, candidate: int) -> str:
    peers = standing.peers
    cohort = standing.likeness.cohort
    basis = BASES[peers.basis[candidate]]
    n = int(peers.in_case[candidate])
    if basis == "none":
        return "none, as no other writer of this kind of text is known"
    if basis == "case":
        return f"only {n} other writer{'s' * (n > 1)} of this case"
    kind = int(peers.kind[candidate])
    how = "as you stated" if basis == "stated" else "found to fit"
    writers = f"{len(cohort.of_kind(kind))} writers of {_title(standing, kind)}, {how}"
    return writers + f", and {n} of this case" * (n > 0)


def _title(standing: Standing, kind: int) -> str:
    cohort = standing.likeness.cohort
    name = cohort.library.kinds[kind].name
    if cohort.own:
        return "your own reference"
    return f"{name} ({described(name)})" if name in kinds() else name


def described(kind: str) -> str:
    """A shipped kind of writing."""
    return f"{kinds()[kind].genre}, in {kinds()[kind].language}"


def _misfit(standing: Standing) -> list[str]:
    stated = standing.likeness.cohort.stated
    bases = zip(standing.authors, standing.peers.basis, strict=True)
    others = [author for author, basis in bases if BASES[basis] != "stated"]
    if stated is None or not others:
        return []
    return [
        f"The texts of {listing(others, 3)} are said to be like {_title(standing, stated)}, but "
        "that plainly does not fit, and so counts as none."
    ]


def remedy(standing: Standing, author: str) -> str:
    """The step that would give a candidate peers, or more of them."""
    likeness = standing.likeness
    peers = standing.peers
    i = standing.authors.index(author)
    if likeness.known.incomplete:
        return "This model was saved by an earlier stylonet: train it again for names."
    some = "more" if peers.in_library[i] or peers.in_case[i] else f"{FEW_PEERS[-1]} or more other"
    add = f"texts by {some} writers of the same time and genre."
    kind = int(peers.kind[i])
    passes = kind != NO_KIND and peers.fit[i] >= standing.judge.passes["stated"]
    doubtful = passes and not peers.in_library[i]
    if not doubtful or (name := likeness.cohort.library.kinds[kind].name) not in kinds():
        return f"Add {add}"
    return (
        f"If the texts really are {described(name)}, train again with reference={name}. If not, "
        f"add {add}"
    )


def strangers_named(model: Attributor, verdicts: Sequence[Verdict]) -> list[str]:
    """What the judge's own tests say of the footings that the verdicts stand on: the worst."""
    peers = model.examiner.peers
    chosen = {model.authors.index(str(v.choice)) for v in verdicts if v.weighed and v.bar}
    among = sorted(chosen) or np.flatnonzero(~peers.none).tolist()
    if model.rule.closed or not among:
        return []
    tried, named = model.judge.tests[peers.footing][among].T
    if tried.min() < _FEW:
        return ["With such peers, the rule has hardly been tested."]
    worst = named.argmax()
    return [
        f"With such peers, {'up to ' * (len(set(named)) > 1)}{named[worst]:.1%} of "
        f"{tried[worst]:,.0f} texts by strangers got a name, in tests on other kinds of writing."
    ]


def bars(model: Attributor) -> str | None:
    """What a name takes against a stranger. None where no candidate has peers."""
    found = np.unique(model.examiner.bars)
    if not len(found := found[np.isfinite(found)]):
        return None
    if len(found) == 1:
        return f"{found[0]:g}"
    return f"{found[0]:g} to {found[-1]:g}, by the candidate's peers,"
