"""A way back into the text: where each stretch begins and ends, in the file's own terms."""

from bisect import bisect_right
from typing import TYPE_CHECKING

import regex

from stylonet.charts import Row
from stylonet.corpus.text import WORD

if TYPE_CHECKING:
    from stylonet.attribution.verdicts import Verdict


def stretch_rows(v: "Verdict") -> list[Row]:
    if not v.rolling or not v.rolling.stretches:
        return []
    layout = v.document.layout
    text = layout.text if layout else ""

    def place(quotation: str, word: int, end: bool) -> str:
        at = _find(text, WORD.findall(quotation), word / v.words, end)
        if not layout or at is None:
            return ""
        if layout.landmarks:
            i = bisect_right([offset for offset, _ in layout.landmarks], at)
            return layout.landmarks[i - 1][1] if i else ""
        return f"line {text.count(chr(10), 0, at) + 1}" if layout.numbered else ""

    return [
        {
            "text": v.name,
            "hand": s.hand,
            "first_word": s.start + 1,
            "last_word": s.stop,
            "opens_at": place(s.opening, s.start, False),
            "opening": s.opening,
            "closes_at": place(s.closing, s.stop, True),
            "closing": s.closing,
            "leans_to": s.choice,
            "likelihood_ratio": s.likelihood_ratio,
            "likelihood_ratio_vs_stranger": s.likelihood_ratio_vs_stranger,
        }
        for s in v.rolling.stretches
    ]


def _find(text: str, words: list[str], share: float, end: bool) -> int | None:
    """The start or `end` of the words' occurrence that is nearest that share of the way through."""
    # A name or a running head may have been taken out from among the words, so fewer are tried too.
    for some in (words, words[-3:] if end else words[:3]):
        spelt = (regex.sub("'", ".", regex.escape(word)) for word in some)
        if hits := list(regex.finditer(r"\P{L}*".join(spelt), text)):
            hit = min(hits, key=lambda hit: abs(hit.start() - share * len(text)))
            return hit.end() - 1 if end else hit.start()
    return None
