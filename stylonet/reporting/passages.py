"""Find the stretch of a text where its clues lie thickest, and mark them."""

from functools import lru_cache
from typing import Literal

import numpy as np
import regex

from stylonet.attribution.evidence import Clue
from stylonet.features.families import FAMILIES
from stylonet.reading.documents import Document
from stylonet.reading.text import cut, normalise, term_pattern
from stylonet.settings import FamilyName

_SHOWN = 900  # characters
_SEARCHED = 50_000
_LINE_START = 24  # characters, by which a line of verse is known again

Piece = tuple[str, Literal["toward", "against", "scarce"] | None]


def highlight(
    text: str, clues: list[Clue], line_starts: frozenset[str] = frozenset()
) -> list[Piece]:
    """The passage in pieces, each marked with its clue's direction, or not at all.

    Where a term counts by being scarce, an occurrence of it speaks for neither side. A line breaks
    before each of `line_starts`.
    """
    hits = _hits(text[:_SEARCHED], clues)
    start = 0
    if hits and len(text) > _SHOWN:
        places, groups = np.array([(first, clue) for first, _, clue in hits]).T
        # A clue's push is shared among its occurrences.
        pushes = np.array([abs(clue.push) * (not clue.scarce) for clue in clues])
        before = np.concatenate([[0], np.cumsum(pushes[groups] / np.bincount(groups)[groups])])
        gains = before[np.searchsorted(places, places + _SHOWN - 100)] - before[:-1]
        start = max(min(places[gains.argmax()] - 80, len(text) - _SHOWN), 0)
    (passage,) = cut(text, [start, start + _SHOWN])
    lined = _with_lines(passage, line_starts)

    pieces: list[Piece] = [("\u2026 " * bool(start), None)]
    done = 0
    for first, last, number in _hits(passage, clues):
        clue = clues[number]
        pieces += [
            (lined[done:first], None),
            (
                lined[first:last],
                "scarce" if clue.scarce else "toward" if clue.push > 0 else "against",
            ),
        ]
        done = last
    return [*pieces, (lined[done:] + " \u2026" * bool(start + _SHOWN < len(text)), None)]


def verse_lines(document: Document) -> frozenset[str]:
    """How the lines begin, if the text is verse: short lines, nearly all with a capital."""
    text = document.layout.text[:200_000] if document.layout else ""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    verse = [
        line
        for line in lines
        if len(line) < 75 and not line.lstrip("'\"\u2018\u201c(")[:1].islower()
    ]
    if len(lines) < 4 or len(verse) < 0.6 * len(lines):
        return frozenset()
    return frozenset(start for line in lines if len(start := normalise(line)[:_LINE_START]) > 11)


def _with_lines(passage: str, line_starts: frozenset[str]) -> str:
    """Of the same length, with some spaces turned into line ends."""
    sizes = {len(start) for start in line_starts}
    return "".join(
        "\n" if c == " " and any(passage[i + 1 : i + 1 + n] in line_starts for n in sizes) else c
        for i, c in enumerate(passage)
    )


def _hits(text: str, clues: list[Clue]) -> list[tuple[int, int, int]]:
    """Where each clue starts and ends, and its number. Of two that overlap, the earlier stays, or
    else the longer."""
    found = [
        (hit.start(), -hit.end(), number)
        for number, clue in enumerate(clues)
        for hit in _finder(clue.family, clue.term).finditer(text)
    ]
    hits: list[tuple[int, int, int]] = []
    for first, last, number in sorted(found):
        if not hits or first >= hits[-1][1]:
            hits.append((first, -last, number))
    return hits


@lru_cache(maxsize=2048)
def _finder(name: FamilyName, term: str) -> regex.Pattern[str]:
    """It finds nothing for a clue that is not spelt out in the text, such as a ratio or a rule."""
    family = FAMILIES[name]
    if family.kind == "words" or name == "stems":
        pattern = "|".join(map(term_pattern, term.split("/") if family.listed else [term]))
    else:
        pattern = regex.escape(term) if family.kind == "letters" else ""
    return regex.compile(f"(?i-f:{pattern})" if pattern else r"\A(?!)", regex.V1)
