"""A way back into the text: where each stretch begins and ends, in the file's own terms."""

from bisect import bisect_right

from stylonet.audit.places import Places
from stylonet.charts import Row
from stylonet.reading.documents import Layout
lazy from stylonet.attribution.verdicts import Verdict


def locate(layout: Layout | None, text: str, at: int) -> str:
    """An offset in the layout's `text`, as a landmark or a line."""
    if not layout:
        return ""
    if layout.landmarks:
        i = bisect_right([offset for offset, _ in layout.landmarks], at)
        return layout.landmarks[i - 1][1] if i else ""
    return f"line {text.count(chr(10), 0, at) + 1}" if layout.numbered else ""


def stretch_rows(v: Verdict) -> list[Row]:
    if not v.rolling or not v.rolling.stretches:
        return []
    layout = v.document.layout
    text = layout.text if layout else ""
    places = Places(text)

    def place(quotation: str, word: int, end: bool) -> str:
        return locate(layout, text, places.find(quotation, word / v.words)[end] - end)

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
