"""Find where a text's clues stand: one at a time, and in the stretch where they lie thickest."""

from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
import regex

from stylonet.attribution.clues import Clue
from stylonet.features.families import FAMILIES
from stylonet.reading.documents import Document
from stylonet.reading.text import IN_PLACE, cut, normalise, term_pattern
from stylonet.reporting.stretches import locate
from stylonet.settings import FamilyName

_SHOWN = 900  # characters
_SEARCHED = 50_000
_LINE_START = 24  # characters, by which a line of verse is known again
_CONTEXT = 32  # characters on each side of a term
# What the terms of shapes and of punctuation stand for.
_SHAPES = {"x": r"[\p{L}--\p{Lu}]", "X": r"\p{Lu}", "0": r"\d"}
_TOKENS = {"word": r"\b[\p{L}--\p{Lu}][\w']*+", "Word": r"\b\p{Lu}[\w']*+", "0": r"\b\d++"}

Piece = tuple[str, Literal["toward", "against", "scarce"] | None]


class Place(NamedTuple):
    """A term in its context. `where` is a line, page or scene, if the file has such."""

    before: str
    term: str
    after: str
    where: str


class Concordance:
    """Looks terms up in a text as its file has it."""

    def __init__(self, document: Document) -> None:
        self._layout = document.layout
        self._written = document.layout.text if document.layout else document.text
        self._text = self._written.translate(IN_PLACE)
        self._next = 0.0
        self._shown: list[int] = []

    def places(self, clues: list[Clue], most: int) -> list[Place]:
        """One for each of the first clues that count by their use. None is given twice."""
        found = (self._place(clue) for clue in clues if not clue.scarce)
        return list(islice(filter(None, found), most))

    def _place(self, clue: Clue) -> Place | None:
        text = self._text
        finder = _finder(clue.family, clue.term)
        self._next = (self._next + 0.382) % 1  # so that the places are spread through the text
        hit = finder.search(text, int(self._next * len(text))) or finder.search(text)
        if not hit or any(abs(hit.start() - at) < _CONTEXT for at in self._shown):
            return None
        first, last = hit.span()
        self._shown.append(first)
        before = text[max(first - _CONTEXT, 0) : first]
        after = text[last : last + _CONTEXT]
        # Less the words that the cuts went through.
        before = before.split(" ", 1)[-1] if first > _CONTEXT else before
        after = after.rsplit(" ", 1)[0] if last + _CONTEXT < len(text) else after
        return Place(before, hit[0], after, locate(self._layout, self._written, first))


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
        shares = pushes[groups] / np.bincount(groups)[groups]
        before = np.cumulative_sum(shares, include_initial=True)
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
    if name == "shapes":
        return regex.compile("".join(_SHAPES.get(c) or regex.escape(c) for c in term), regex.V1)
    if name == "punctuation":
        tokens = (_TOKENS.get(token) or regex.escape(token) for token in term.split(" "))
        return regex.compile(" ?".join(tokens), regex.V1)
    if family.kind == "words" or name == "stems":
        pattern = "|".join(map(term_pattern, term.split("/") if family.listed else [term]))
    else:
        pattern = regex.escape(term) if family.kind == "letters" else ""
    return regex.compile(f"(?i-f:{pattern})" if pattern else r"\A(?!)", regex.V1)
