"""Which scene, which letter? A verdict for each part of a text."""

from dataclasses import dataclass, replace

from stylonet.reading.documents import Document
from stylonet.reading.formats.apparatus import headings
from stylonet.reading.text import WORD
from stylonet.verdict.rule import Reason

_MOST = 1000  # parts of one text


@dataclass(frozen=True, slots=True)
class Section:
    """A part with its verdict. It starts at the `share` of the way through its text."""

    section: str
    words: int
    verdict: str | None
    reason: Reason | None
    choice: str | None
    likelihood_ratio: float | None
    likelihood_ratio_vs_stranger: float | None
    share: float


def parts_of(document: Document) -> list[tuple[Document, float]]:
    """Its acts and scenes, chapters, letters or messages, if it has two or more, and where each
    starts. Pages are no parts."""
    if not document.layout:
        return []
    text = document.layout.text
    marks = [mark for mark in document.layout.landmarks if not mark[1].startswith("page ")]
    marks = marks if len(marks) > 1 else headings(text)
    ends = [*(start for start, _ in marks[1:]), len(text)]
    parts = [
        (replace(document, name=name, text=text[start:end], layout=None), start / len(text))
        for (start, name), end in zip(marks[:_MOST], ends, strict=False)
        # A heading alone, as an act's before its first scene or in a table of contents, is none.
        if len(WORD.findall(text[start : min(end, start + 500)])) > 12
        or name.startswith("message ")
    ]
    return parts if len(parts) > 1 else []
