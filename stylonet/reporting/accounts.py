"""A text's account as the report shows it: the largest lines first, each with what carries it."""

from typing import NamedTuple

from stylonet.attribution.clues import Clue
from stylonet.attribution.evidence import Evidence
from stylonet.features.families import FAMILIES
from stylonet.reading.documents import Document
from stylonet.reporting.passages import Concordance, Place
from stylonet.reporting.wording import spelling

_TITLES: dict[str, str] = {
    **{name: family.title[0].upper() + family.title[1:] for name, family in FAMILIES.items()},
    "pretrained": "Likeness in style, as learned from other writers",
    "likeness": "Likeness to the author, beyond that to the writers nearest him",
    "networks": "The lead over the other candidates",
}
_LARGE = 0.2  # of the largest line; a lesser one is not worth a reader's time
_CARRIERS = 5  # terms to a line
_PLACES = 3  # in the text, to a line


class Entry(NamedTuple):
    title: str
    push: float
    carriers: list[Clue]
    places: list[Place]


def account(evidence: Evidence, document: Document) -> list[Entry]:
    """The lines add up to the log odds."""
    lines = sorted(evidence.families.items(), key=lambda line: -abs(line[1]))
    text = Concordance(document)
    entries = []
    for name, push in lines:
        large = abs(push) >= _LARGE * abs(lines[0][1])
        carriers = _distinct(evidence.carriers.get(name, [])) if large else []
        entries.append(Entry(_TITLES[name], push, carriers, text.places(carriers, _PLACES)))
    return [*entries, Entry("Starting point", evidence.start, [], [])]


def _distinct(clues: list[Clue]) -> list[Clue]:
    """Pieces of one word, such as "rtm" and "artm", would say one thing many times."""
    kept: list[Clue] = []
    for clue in clues:
        piece = FAMILIES[clue.family].kind in ("letters", "shapes")
        overlaps = any(clue.term in k.term or k.term in clue.term for k in kept)
        said = {spelling(k.term, k.family) for k in kept}
        if not (piece and overlaps) and spelling(clue.term, clue.family) not in said:
            kept.append(clue)
    return kept[:_CARRIERS]
