"""What a model's ratios against a stranger rest on, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stylonet.errors import listing
from stylonet.library.library import NO_KIND
from stylonet.library.shipped import kinds
from stylonet.verdict.judge import FEW_PEERS

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict

_FEW = 50  # texts


def footings(model: "Attributor") -> list[str]:
    """Whom the candidates were measured against."""
    if model.scorer.likeness.known.incomplete:
        return ["Peers: this model is too old to show any. Train it again for names."]
    groups: dict[str, list[str]] = {}
    for i, author in enumerate(model.authors):
        groups.setdefault(_footing(model, i), []).append(author)
    common = sorted(groups.items(), key=lambda group: -len(group[1]))[:3]
    said = [
        f"Peers{f' of {listing(authors, 3)}' * (len(groups) > 1)}: {footing}."
        for footing, authors in common
    ]
    return [*said, *_misfit(model)]


def _footing(model: "Attributor", candidate: int) -> str:
    peers, cohort = model.examiner.peers, model.scorer.likeness.cohort
    basis, n = model.peers[model.authors[candidate]], int(peers.in_case[candidate])
    of_case = f"{n} other writer{'s' * (n > 1)} of this case"
    if basis == "none":
        return "none, as no other writer of this kind of text is known"
    if basis == "case":
        return f"only {of_case}"
    kind = int(peers.kind[candidate])
    how = "as you stated" if basis == "stated" else "which fits the known texts"
    writers = f"{len(cohort.of_kind(kind))} writers of {_title(model, kind)}, {how}"
    return writers + f", and {of_case}" * (n > 0)


def _title(model: "Attributor", kind: int) -> str:
    name = model.scorer.likeness.cohort.library.kinds[kind].name
    source = None if model.scorer.likeness.cohort.own else kinds().get(name)
    return f"{name} ({source.language} {source.genre})" if source else name


def _misfit(model: "Attributor") -> list[str]:
    stated = model.scorer.likeness.cohort.stated
    others = [author for author, basis in model.peers.items() if basis != "stated"]
    if stated is None or not others:
        return []
    return [
        f"The reference that you gave, {_title(model, stated)}, plainly does not fit the texts of "
        f"{listing(others, 3)}, and so counts as none."
    ]


def remedy(model: "Attributor", author: str) -> str:
    """The step that would give a candidate peers."""
    likeness, peers, i = model.scorer.likeness, model.examiner.peers, model.authors.index(author)
    if likeness.known.incomplete:
        return "This model was saved by an earlier stylonet: train it again for names."
    add = f"texts by {FEW_PEERS[-1]} or more other writers of the same time and genre."
    kind = int(peers.kind[i])
    doubtful = kind != NO_KIND and peers.fit[i] >= model.judge.passes["stated"]
    if not doubtful or (name := likeness.cohort.library.kinds[kind].name) not in kinds():
        return f"To settle more, add {add}"
    source = kinds()[name]
    return (
        f"If the texts really are {source.language} {source.genre}, train again with "
        f"reference={name}. If not, add {add}"
    )


def strangers_named(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    """What the judge's own tests say of the footings that the verdicts stand on."""
    if model.rule.closed:
        return []
    basis, level = model.examiner.peers.footing
    chosen = [model.authors.index(str(v.choice)) for v in verdicts if v.weighed and v.bar]
    said = []
    for footing, _ in Counter((basis[i], level[i]) for i in chosen).most_common(2):
        tried, named = model.judge.tests[footing]
        takes = f"Where a name takes {model.judge.bars[footing]:g} on this footing"
        if tried < _FEW:
            said.append(f"{takes}, the judge has hardly been tested.")
        else:
            said.append(
                f"{takes}, {named:.1%} of {tried:,.0f} texts by strangers passed for a "
                "candidate's, in kinds of writing that the judge had not seen."
            )
    return said


def bars(model: "Attributor") -> str | None:
    """What a name takes against a stranger. None where no candidate has peers."""
    found = np.unique(model.examiner.bars)
    if not len(found := found[np.isfinite(found)]):
        return None
    if len(found) == 1:
        return f"{found[0]:g}"
    return f"{found[0]:g} to {found[-1]:g}, by the candidate's peers,"
