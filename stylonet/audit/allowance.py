"""How much of a large corpus a run takes on, so that it fits in 8 GB."""

import zlib
from collections import Counter

from stylonet.errors import InputError
from stylonet.notes import note
from stylonet.reading.documents import Document

_SHORTEST_EXCERPT = 2000  # characters
_ENOUGH = 5000  # characters that an author keeps, whatever they cost
_CANDIDATES = 1000
_WRITERS = 2000
_QUESTIONS = 100_000  # texts in question
_ANSWERS = 2_000_000  # those times the candidates


def allow(
    known: list[Document], most: int, in_all: int, notes: list[str]
) -> tuple[list[Document], int]:
    """The texts to learn from, and the characters of each. More adds time and little else."""
    known = _thin(known, in_all, notes)
    while most > _SHORTEST_EXCERPT and sum(min(len(d.text), most) for d in known) > in_all:
        most //= 2
    notes += note("shortened", most=most, names=[d.place for d in known if len(d.text) > most])
    return known, most


def _thin(known: list[Document], in_all: int, notes: list[str]) -> list[Document]:
    """Where even the shortest excerpts would be too much, the authors with most texts lose some."""
    # However short it is, a held-out text gets a score for every writer.
    least = max(600, 20 * len({d.author for d in known}))
    costs = [max(min(len(d.text), _SHORTEST_EXCERPT), least) for d in known]
    if sum(costs) <= in_all:
        return known
    totals = Counter[str | None]()
    spent = Counter[str | None]()
    read = Counter[str | None]()
    for d, cost in zip(known, costs, strict=True):
        totals[d.author] += cost
    share = float(in_all)
    while sum(min(total, share) for total in totals.values()) > in_all:
        share *= 0.95
    chosen = []
    # By a checksum, so that the choice follows neither the files' names nor their order.
    for i in sorted(range(len(known)), key=lambda i: zlib.crc32(known[i].text[:500].encode())):
        if spent[author := known[i].author] < share or read[author] < _ENOUGH:
            chosen.append(i)
            spent[author] += costs[i]
            read[author] += len(known[i].text)
    notes += note("thinned", kept=len(chosen), known=len(known))
    return [known[i] for i in sorted(chosen)]


def check_writers(candidates: int, writers: int) -> None:
    if candidates > _CANDIDATES or writers > _WRITERS:
        raise InputError(
            f"The corpus has {candidates:,} candidates among {writers:,} writers; the limit is "
            f"{_CANDIDATES:,} among {_WRITERS:,}. Name the candidates with authors=[A,B], and move "
            "other writers to a corpus of their own, for reference=PATH."
        )


def check_questions(texts: int, candidates: int) -> None:
    """Every text gets a number from each method for each candidate."""
    if texts > (most := min(_QUESTIONS, _ANSWERS // candidates)):
        raise InputError(
            f"There are {texts:,} texts in question, and with these candidates the limit is "
            f"{most:,} at a time. Train without them, and give them to predict in parts."
        )
