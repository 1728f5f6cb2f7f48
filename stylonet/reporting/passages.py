"""Find the stretch of a text where its clues lie thickest, and mark them."""

from typing import Literal

import numpy as np
import regex

from stylonet.attribution.evidence import Clue
from stylonet.features.families import FAMILIES
from stylonet.reading.documents import Document
from stylonet.reading.text import cut, normalise, term_pattern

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
    findable = sorted((c for c in clues if _pattern(c)), key=lambda clue: -len(clue.term))
    finder = regex.compile("|".join(f"({_pattern(c)})" for c in findable) or "(?!)", regex.V1)
    hits = list(finder.finditer(text[:_SEARCHED]))
    start = 0
    if hits and len(text) > _SHOWN:
        places, groups = np.array([(hit.start(), hit.lastindex) for hit in hits]).T
        # A clue's push is shared among its occurrences.
        pushes = np.array([abs(clue.push) * (not clue.scarce) for clue in findable])
        before = np.concatenate([[0], np.cumsum(pushes[groups - 1] / np.bincount(groups)[groups])])
        gains = before[np.searchsorted(places, places + _SHOWN - 100)] - before[:-1]
        start = max(min(places[gains.argmax()] - 80, len(text) - _SHOWN), 0)
    (passage,) = cut(text, [start, start + _SHOWN])
    lined = _with_lines(passage, line_starts)

    pieces: list[Piece] = [("\u2026 " * bool(start), None)]
    done = 0
    for hit in finder.finditer(passage):
        clue = findable[hit.lastindex - 1]
        pieces += [
            (lined[done : hit.start()], None),
            (
                lined[hit.start() : hit.end()],
                "scarce" if clue.scarce else "toward" if clue.push > 0 else "against",
            ),
        ]
        done = hit.end()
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


def _pattern(clue: Clue) -> str:
    """Empty for a clue that is not spelt out in the text, such as a ratio or a rule."""
    family = FAMILIES[clue.family]
    if family.kind == "words" or clue.family == "stems":
        forms = clue.term.split("/") if family.listed else [clue.term]
        pattern = "|".join(map(term_pattern, forms))
    else:
        pattern = regex.escape(clue.term) if family.kind == "letters" else ""
    return pattern and f"(?i:{pattern})"
