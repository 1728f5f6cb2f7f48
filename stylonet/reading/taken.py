"""What was taken out of a text, so that a user can check it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from stylonet.reading.text import WORD

_OPENING = 200  # characters
_LISTED = 50  # passages of one cause in one text
_MORE = "(further passages)"


class Taken(NamedTuple):
    """A passage of so many `words`, by its `opening`, which may be private. A record that sums
    several `passages` has no opening of its own."""

    cause: str
    words: int
    opening: str
    passages: int = 1


class Ledger:
    """Gathers what is taken from one text. Past fifty passages of a cause, one record sums the
    rest, so that a play's every speaker costs no memory."""

    def __init__(self, records: Iterable[Taken] = ()) -> None:
        self._by_cause: dict[str, list[Taken]] = {}
        self.extend(records)

    def __iter__(self) -> Iterator[Taken]:
        return chain(*self._by_cause.values())

    def extend(self, records: Iterable[Taken]) -> None:
        for record in records:
            listed = self._by_cause.setdefault(record.cause, [])
            if len(listed) > _LISTED:
                last = listed.pop()
                words = last.words + record.words
                record = Taken(record.cause, words, _MORE, last.passages + record.passages)
            listed.append(record)

    def add(self, cause: str, passage: str, words: int | None = None) -> None:
        if passage := passage.strip():
            opening = " ".join(passage[: 10 * _OPENING].split())[:_OPENING]
            words = sum(1 for _ in WORD.finditer(passage)) if words is None else words
            self.extend([Taken(cause, words, opening.encode(errors="replace").decode())])

    def take(self, cause: str, pattern: str | re.Pattern[str], text: str) -> str:
        """The text without what the pattern finds."""

        def record(found: re.Match[str]) -> str:
            self.add(cause, found[0])
            return ""

        return re.sub(pattern, record, text)


def enough_left(lost: int) -> int:
    """The words that must be left, for the loss to be at most a tenth."""
    return 9 * lost


def much_taken(file: str, left: int, taken: Iterable[Taken]) -> list[str]:
    """The file with the amount and the causes, for a note, if too few words are `left`."""
    causes = Counter[str]()
    for record in taken:
        causes[record.cause] += record.words
    lost = causes.total()
    if left >= enough_left(lost):
        return []
    parts = "; ".join(f"{cause} {words:,}" for cause, words in (+causes).most_common())
    return [f"{file} ({lost:,} of {lost + left:,} words: {parts})"]
