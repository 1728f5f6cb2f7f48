"""Lines that are marked as quoted, and the line that introduces them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from stylonet.reading.messages.signs import ADDRESS, COLONS, DATE, identifies, is_dated, small_words
from stylonet.reading.text import STOPS

# Arrows, bars or colons; or an arrow after the initials of whoever is quoted.
_MARK = re.compile(r"[ \t]*+([|:]* ?>|[|:](?=[|:]*+(?:\s|$))|\|(?=\w)|[^\W\d]{1,12}>(?=\s|$))")
_LONGEST_INTRODUCTION = 250  # characters
_WIDTH = 70  # characters, past which mail programs wrap a line


def quotations(lines: Sequence[str]) -> Iterator[tuple[range, range]]:
    """For each run of quoted lines: the lines that introduce it, if any, and its own. The unmarked
    lines between two runs are the writer's."""
    marks = list(map(_mark, lines))
    uses = Counter(marks)
    for i, mark in enumerate(marks):
        # A bar or a colon on a single line may be anything, unless something introduces it.
        if mark and mark != ">" and uses[mark] == 1 and not introduction(lines, i, 0, first=False):
            marks[i] = ""
        if _is_spilt(lines, marks, i):
            marks[i] = marks[i - 1]
    start = done = 0
    for quoted, run in groupby(marks, bool):
        stop = start + len(list(run))
        if quoted:
            yield introduction(lines, start, done, first=not done), range(start, stop)
            done = stop
        start = stop


def introduction(lines: Sequence[str], below: int, floor: int, first: bool) -> range:
    """The lines, from `floor` on, that say whose words start at `below`. Only before the `first`
    quotation will a name and a verb do, as in "Bo wrote:"."""
    at = below - 1
    while at >= max(floor, below - 4) and not lines[at].strip():
        at -= 1
    line = lines[at].strip() if at >= floor else ""
    if len(line) > _LONGEST_INTRODUCTION:
        return range(below, below)
    above = lines[at - 1].strip() if at > floor else ""
    wrapped = (
        line.endswith(COLONS)
        and not DATE.search(line)
        and len(above) < _LONGEST_INTRODUCTION
        and not above.endswith(STOPS)
        and (
            DATE.search(above) or (ADDRESS.search(above) and small_words(line) == len(line.split()))
        )
    )
    if wrapped:
        return range(at - 1, below)
    if line.endswith(COLONS):
        brief = small_words(line) <= 2 and 1 < len(line.split()) <= 7
        says_whose = identifies(line) or (first and brief)
    else:
        says_whose = bool(ADDRESS.search(line)) and is_dated(line) and not line.endswith(STOPS)
    return range(at if says_whose else below, below)


def _mark(line: str) -> str:
    found = _MARK.match(line)
    in_table = found and found[1] == "|" and line.count("|") > 2 and line.rstrip().endswith("|")
    banner = line.startswith(">>> ") and line.rstrip().endswith(" >>>")  # of an unmarked message
    return found[1].strip() if found and not in_table and not banner else ""


def _is_spilt(lines: Sequence[str], marks: Sequence[str], i: int) -> bool:
    """A word or two that wrapping pushed out of a quoted line, and left without a mark."""
    if not 0 < i < len(lines) - 1 or marks[i] or not (marks[i - 1] and marks[i + 1]):
        return False
    above = lines[i - 1].rstrip()
    words = lines[i].split()
    return (
        0 < len(words) <= 3 and len(above) + len(words[0]) >= _WIDTH and not above.endswith(STOPS)
    )
