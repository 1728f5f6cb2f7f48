"""In a mailbox, a passage that an earlier message by someone else has is not this sender's,
however it is marked."""

from collections.abc import Iterator, Sequence

import numpy as np
import regex

from stylonet.arrays import numbered
from stylonet.reading.formats.reading import Message
from stylonet.reading.messages.quoted import introduction
from stylonet.reading.prints import RUN, Index, sampled, stretches, word_prints
from stylonet.reading.taken import Ledger
from stylonet.reading.text import UNSPACED, WORD, space_out

_CHUNK = regex.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_SHORTEST = 12  # words. Less may be a stock phrase, unless it is whole lines from the same thread
_INDEXED = 60_000_000  # characters whose every run is kept; of more, a sample is
_LONGEST = 1_000_000  # characters of one message that are looked at


def without_copied(
    messages: Sequence[Message], senders: Sequence[str], threads: Sequence[int]
) -> list[Message]:
    result = list(messages)
    mail = [i for i, m in enumerate(messages) if m.is_mail]
    if len({senders[i] for i in mail}) < 2:
        return result
    # A message without a date cannot be shown to be the earlier one.
    mail.sort(key=lambda i: (messages[i].time is None, messages[i].time or 0))
    one_in = 1 + sum(len(messages[i].text) for i in mail) // _INDEXED
    sender = numbered([senders[i] for i in mail])
    thread = np.array([threads[i] for i in mail])
    index = Index.of([_sample(messages[i].text, one_in) for i in mail]).shared(sender)
    for place in np.unique(index.owners):
        m = messages[mail[place]]
        at, prints = _prints(m.text)
        owners = index.first_owners(prints)
        theirs = np.flatnonzero((owners >= 0) & (sender[owners] != sender[place]))
        answered = thread[owners] == thread[place]
        if len(theirs):
            groups = stretches(theirs, 8 * one_in - 7)
            result[mail[place]] = _without(m, list(_passages(m.text, at, groups, answered)))
    return result


def _prints(text: str) -> tuple[np.ndarray, np.ndarray]:
    return word_prints(_CHUNK.findall(text, 0, _LONGEST))


def _sample(text: str, one_in: int) -> np.ndarray:
    _, prints = _prints(text)
    return prints[sampled(prints, one_in)]


def _passages(
    text: str, at: np.ndarray, groups: Sequence[np.ndarray], answered: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Where those groups of runs start and stop that are no accident."""
    chunks = [chunk.span() for chunk in _CHUNK.finditer(text, 0, _LONGEST)]
    for runs in groups:
        start = chunks[at[runs[0]]][0]
        stop = chunks[at[runs[-1] + RUN - 1]][1]
        words = runs[-1] + RUN - runs[0]
        if space_out(text[start:stop]) != text[start:stop]:
            words //= 2  # where each character counts as one
        before = text[max(start - 8, 0) : start].rpartition("\n")[2]
        after = text[stop : stop + 8].partition("\n")[0]
        whole_lines = not any(map(str.isalpha, before + after))
        if words >= _SHORTEST or (words >= RUN and whole_lines and answered[runs].all()):
            yield start, stop


def _without(message: Message, passages: Sequence[tuple[int, int]]) -> Message:
    taken = Ledger(message.taken)
    kept = []
    done = 0
    for start, stop in passages:
        lines = message.text[done:start].split("\n")
        above = introduction(lines, len(lines) - 1, 0, first=not done)
        own = lines if WORD.search(lines[-1]) else lines[: above.start]
        kept += own
        passage = [*lines[len(own) :], message.text[max(start, done) : stop]]
        taken.add("earlier sender's words", "\n".join(passage))
        done = stop
    return message._replace(text="\n".join([*kept, message.text[done:]]), taken=tuple(taken))
