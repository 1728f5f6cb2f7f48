"""Where an earlier message begins, that a reply or a forward carries below it without marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import regex

from stylonet.reading.documents import fold_case
from stylonet.reading.messages.signs import (
    ADDRESS,
    CLOCK,
    COLONS,
    DATE,
    has_date_and_time,
    identifies,
    is_dated,
    small_words,
)
from stylonet.reading.text import STOPS, WORD

_LABEL = r"\p{L}[\p{L}\p{M}.'-]{0,19}+"
# A label may be in bold, or stand in a second column.
_FIELD = regex.compile(
    rf"(?:^[ \t]{{0,2}}|(?<=[ \t]{{3}}|\t))\*?({_LABEL}(?: {_LABEL}){{0,2}})\s?"
    r"(?::\*?(?=[\s<\"]|$)|：)(.*)"
)
_ANSWERING = re.compile(r"(?:\s*+(?:[^\W\d]{1,4}(?:\[\d+\])? ?[:：]|\[[^\]]{1,40}\]))*")
_RULE = re.compile(r"[-_=*\u2014\u2500]{5,}")
_BANNER = re.compile(r"(?:-{2,}|>>>) ?[^\s>-].*[^>-](?:-{2,}|>>>)", re.DOTALL)
_FIGURE = re.compile(r"[\d\s()+.,%-]+|https?://\S+")  # a telephone number, a sum or a link
_NEAR = 12  # lines, within which a header lies
_WIDEST = 400  # characters of a line that are looked at


class Envelope(NamedTuple):
    """What a message's own headers say, which those of an earlier one are apt to repeat."""

    subject: str = ""
    sender: str = ""
    answers: bool = False


def topic(subject: str) -> str:
    """Without a list's tag, or the Re, AW or Fwd of any language."""
    return fold_case(_ANSWERING.sub("", subject, 1))


def is_answer(subject: str) -> bool:
    return bool(re.search("[:：]", _ANSWERING.findall(subject)[0]))


def earlier_message(lines: Sequence[str], envelope: Envelope | None) -> range | None:
    """The lines that introduce the first one. Outside mail, where there is no `envelope`, they
    must give its sender's address or a date."""
    lines = [line[:_WIDEST].rstrip() for line in lines]
    for at, line in enumerate(lines):
        if not line:
            continue
        found = _banner(lines, at, envelope) or _header(lines, at, envelope)
        if found := found or _attribution(lines, at, envelope):
            return found
    return None


def _banner(lines: Sequence[str], at: int, envelope: Envelope | None) -> range | None:
    """Words between dashes, on one line or two, with a date and time or with fields below them.
    With neither, they may be the writer's own heading."""
    if not lines[at].lstrip().startswith(("--", ">>> ")):
        return None
    for stop in (at + 1, at + 2):
        if _BANNER.fullmatch(banner := " ".join(lines[at:stop]).strip()):
            if has_date_and_time(banner) or (DATE.search(banner) and ADDRESS.search(banner)):
                return range(at, stop)
            below = [i for i in range(stop, min(stop + 4, len(lines))) if lines[i]][:2]
            for start in below:
                values, end = _fields(lines, start)
                if values and (envelope or any(map(identifies, values))):
                    return range(at, end)
    return None


def _header(lines: Sequence[str], at: int, envelope: Envelope | None) -> range | None:
    """A block of "Label: value" lines, with whatever stands over it."""
    values, stop = _fields(lines, at)
    if len(values) < 2:
        return None
    start = _top(lines, at, dated=any(map(is_dated, values)))
    over = lines[start:at]
    if envelope:
        whole = not (at and _FIELD.search(lines[at - 1]))  # and not the tail of a longer form
        apart = not any(lines[stop : stop + 1])
        found = _is_header(values, over, envelope) or (whole and _looks_it(values, envelope, apart))
    else:
        found = _is_pasted_header(values, over, lines[max(start - 3 * _NEAR, 0) : start])
    return range(start, stop) if found else None


def _is_header(values: list[str], over: Sequence[str], envelope: Envelope) -> bool:
    """In mail, where a writer may also set out a journey, a recipe or a contract in this way."""
    addressed = any(map(ADDRESS.search, values))
    echoes = _echoes(values, envelope)
    if len(values) == 2:
        dated = any(map(is_dated, [*over, values[1]]))
        return addressed + dated + echoes > 1 or (addressed and "<" in values[0])
    return addressed or echoes or _is_stamped(values, over)


def _looks_it(values: list[str], envelope: Envelope, apart: bool) -> bool:
    """Without such a sign, a header is known by its shape."""
    dated = any(map(is_dated, values[1:]))
    shaped = apart and (len(values) > 3 or envelope.answers)
    return len(values) > 2 and _is_brief(values) and (dated or shaped)


def _is_pasted_header(values: list[str], over: Sequence[str], above: Sequence[str]) -> bool:
    """Outside mail, where an essay or an article may have such a block below its title."""
    dated = any(map(DATE.search, [*over, *values[1:]]))
    if ADDRESS.search(values[0]):
        return len(values) > 2 or dated
    stamped = _is_stamped(values, over)
    if not any(above):
        return stamped and len(values) > 3
    if len(values) < 3 or not (over or any(line.endswith(STOPS) for line in above)):
        return False
    addressed = any(map(ADDRESS.search, values))
    return stamped or (dated and (addressed or (len(values) > 3 and _is_brief(values))))


def _is_stamped(values: list[str], over: Sequence[str]) -> bool:
    """With a date and its time. A notice of a meeting opens with them, but a message does not."""
    return any(map(has_date_and_time, [" ".join(over), *values[1:]]))


def _is_brief(values: list[str]) -> bool:
    """A name and a few more fields, where a form has many."""
    name = values[0]
    return len(values) < 6 and len(name.split()) < 5 and not (small_words(name) or is_dated(name))


def _attribution(lines: Sequence[str], at: int, envelope: Envelope | None) -> range | None:
    """A line such as "On 3 March 2019 at 08:40, Bo wrote:", which may be wrapped."""
    stop = at + (1 if lines[at].endswith(COLONS) else 2)
    if not lines[at:stop][-1].endswith(COLONS) or lines[at].endswith(STOPS):
        return None
    if not has_date_and_time(lines[at]):
        return None
    line = " ".join(lines[at:stop])
    after = CLOCK.split(line)[-1]
    if small_words(after) > 3 or small_words(line) > 8:
        return None
    # Without an address, only a name and a verb after the time tell it from a diary's heading.
    words = WORD.findall(after)
    verb = any(word.islower() and len(word) > 4 for word in words)
    said = verb and any(map(str.istitle, words)) and not DATE.search(after)
    if ADDRESS.search(line) or (said and (not envelope or envelope.answers)):
        return range(at, stop)
    return None


def _fields(lines: Sequence[str], at: int) -> tuple[list[str], int]:
    """The values of the block that starts here, and the line after it. There are none if it is a
    table of figures, and it ends where a label comes again, as in a dialogue."""
    fields: dict[str, str] = {}
    stop = at
    for i in range(at, min(at + 4 * _NEAR, len(lines))):
        line = lines[i]
        if (":" in line or "：" in line) and (found := _FIELD.search(line)):
            if found[1] in fields or len(fields) == _NEAR:
                break
            fields[found[1]] = found[2].strip(" *")
            stop = i + 1
        elif not (fields and line and _runs_on(lines[i - 1], line)):
            break
    values = list(fields.values())
    figures = any(_FIGURE.fullmatch(value) and not DATE.search(value) for value in values[:3])
    return [] if figures else values, stop


def _runs_on(above: str, line: str) -> bool:
    """A long list of recipients is wrapped."""
    listed = len(above) > 55 and re.search("[,;@]", above)
    return bool(listed or ADDRESS.search(line) or line[0].isspace())


def _top(lines: Sequence[str], at: int, dated: bool) -> int:
    """Where a header starts. Its sender and date may stand over its fields, without labels, and a
    rule or a line that ends in a colon may stand over all."""
    above = [i for i in range(at - 1, max(at - _NEAR, -1), -1) if lines[i]]
    for i in [] if dated else above[:4]:
        if DATE.search(lines[i]) and any(map(CLOCK.search, lines[i : i + 2])):
            alone = lines[i].lstrip()[0].isdigit()  # and then the name has a line of its own
            at = i - 1 if alone and i and lines[i - 1] else i
            break
    for i in [i for i in above if i < at][:2]:
        line = lines[i].strip()
        announces = line.endswith(COLONS) and 1 < len(line.split()) <= 4
        if not (_RULE.fullmatch(line) or _BANNER.fullmatch(line) or announces):
            break
        at = i
    return at


def _echoes(values: Sequence[str], envelope: Envelope) -> bool:
    """Whether one is this message's subject, or is its sender, to whom the earlier one went."""
    subject = topic(envelope.subject)
    sender = fold_case(envelope.sender)
    return any(v and (topic(v) == subject or fold_case(v) == sender) for v in values[1:])
