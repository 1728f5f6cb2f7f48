"""A way back into the text: where each stretch begins and ends, in the file's own terms."""

from bisect import bisect_right
from typing import TYPE_CHECKING

import regex

from stylonet.charts import Row
from stylonet.corpus.documents import Document
from stylonet.corpus.text import WORD, normalise

if TYPE_CHECKING:
    from stylonet.attribution.verdicts import Verdict

_QUOTED = 7  # words
_LINE_START = 24  # characters, by which a line of verse is known again


def stretch_rows(v: "Verdict") -> list[Row]:
    if not v.rolling or not v.rolling.stretches:
        return []
    spans, rows = [word.span() for word in WORD.finditer(v.text)], []
    for s in v.rolling.stretches:
        first, last = (
            spans[s.start : s.start + _QUOTED],
            spans[max(s.stop - _QUOTED, s.start) : s.stop],
        )
        opening, closing = (v.text[words[0][0] : words[-1][1]] for words in (first, last))
        rows.append(
            {
                "text": v.name,
                "hand": s.hand,
                "first_word": s.start + 1,
                "last_word": s.stop,
                "opens_at": _place(v.document, opening, s.start / len(spans), False),
                "opening": opening,
                "closes_at": _place(v.document, closing, s.stop / len(spans), True),
                "closing": closing,
                "leans_to": s.choice,
                "likelihood_ratio": s.likelihood_ratio,
                "likelihood_ratio_vs_stranger": s.likelihood_ratio_vs_stranger,
            }
        )
    return rows


def _place(document: Document, quotation: str, share: float, end: bool) -> str:
    """Of the quotation's occurrence that is nearest to that share of the way through."""
    layout, words = document.layout, WORD.findall(quotation)
    if not layout:
        return ""
    # A name or a running head may have been taken out from among the words, so fewer are tried too.
    for some in (words, words[-3:] if end else words[:3]):
        spelt = (regex.sub("'", ".", regex.escape(word)) for word in some)
        if hits := list(regex.finditer(r"\P{L}*".join(spelt), layout.text)):
            hit = min(hits, key=lambda hit: abs(hit.start() - share * len(layout.text)))
            at = hit.end() - 1 if end else hit.start()
            if layout.landmarks:
                i = bisect_right([offset for offset, _ in layout.landmarks], at)
                return layout.landmarks[i - 1][1] if i else ""
            return f"line {layout.text.count(chr(10), 0, at) + 1}" if layout.numbered else ""
    return ""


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
