"""Passages that stand word for word in another text, or earlier in the same one.

They are known by a sample of the fingerprints of their runs of words, which is too sparse to give a
text back. Spelling and punctuation play no part.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from stylonet.arrays import firsts
from stylonet.reading.prints import RUN, Index, sampled, stretches, word_prints
from stylonet.reading.text import close_up, space_out

_ONE_IN = 8  # runs to one that is kept
_FEWEST = 2  # runs; fewer are a stock phrase
_SHORTEST = 14  # words, likewise
_GAP = 60  # words between the runs of one passage
_COPY = 0.9  # the share of a text past which it is a copy, and no text of its own


class Quotation(NamedTuple):
    """So many `words`, shared with the known text `source`, or repeated if that is None. They
    were set `aside` unless they are the whole text."""

    source: str | None
    words: int
    opening: str
    aside: bool


class Words:
    """A text's `chunks` between spaces, and the `prints` of the runs that start `at` them."""

    def __init__(self, text: str, run: int = RUN) -> None:
        self.text = text
        self.chunks = space_out(text).split(" ")
        self.at, self.prints = word_prints(self.chunks, run)

    @property
    def sampled(self) -> np.ndarray:
        return sampled(self.prints, _ONE_IN)

    def passages(self, runs: np.ndarray, gap: int) -> list[np.ndarray]:
        """Those of these runs that lie close enough together to be a passage."""
        groups = stretches(runs, gap)
        return [g for g in groups if len(g) >= _FEWEST and g[-1] + RUN - g[0] >= _SHORTEST]

    def repeats(self) -> list[slice]:
        again = np.ones(len(self.prints), bool)
        again[firsts(self.prints)] = False
        return [self.span(g, 0) for g in self.passages(np.flatnonzero(again), 1)]

    def span(self, runs: np.ndarray, margin: int) -> slice:
        first = max(runs[0] - margin, 0)
        last = min(runs[-1] + RUN + margin, len(self.at)) - 1
        return slice(self.at[first], self.at[last] + 1)

    def is_copy(self, shared: Sequence[slice]) -> bool:
        return sum(span.stop - span.start for span in shared) >= _COPY * len(self.chunks)

    def without(self, spans: Sequence[slice]) -> str:
        if not spans:
            return self.text
        kept = np.ones(len(self.chunks), bool)
        for span in spans:
            kept[span] = False
        return close_up(" ".join(np.array(self.chunks, object)[kept]))

    def quotation(self, source: str | None, span: slice, aside: bool) -> Quotation:
        chunks = self.chunks[span]
        return Quotation(source, len(chunks), close_up(" ".join(chunks[:12])), aside)


@dataclass(frozen=True, repr=False)
class Sources:
    """The known texts' `names`, their sampled `prints` in order, and the text that owns each."""

    names: Sequence[str] = ()
    prints: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    owners: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))

    @classmethod
    def of(cls, names: Sequence[str], samples: Sequence[np.ndarray]) -> Sources:
        return cls(names, *Index.of(samples))

    def shared(self, groups: np.ndarray) -> Sources:
        """Only what texts of two groups have, given each text's."""
        return Sources(self.names, *Index(self.prints, self.owners).shared(groups))

    def set_aside(self, text: str) -> tuple[str, list[Quotation]]:
        """The text without what it shares with these or repeats, and those passages. A copy of a
        known text has nothing of its own, and is left whole."""
        words = Words(text)
        runs = words.sampled
        owners = Index(self.prints, self.owners).first_owners(words.prints[runs])
        found = []
        for group in words.passages(runs[owners >= 0], _GAP):
            owner = int(np.bincount(owners[runs.searchsorted(group)]).argmax())
            # The passage goes on for about as far as sampled runs lie apart.
            found.append((self.names[owner], words.span(group, _ONE_IN)))
        quoted = [span for _, span in found]
        repeats = words.repeats()
        if words.is_copy(quoted):
            quoted = []
        passages = [words.quotation(source, span, bool(quoted)) for source, span in found]
        passages += [words.quotation(None, span, True) for span in repeats]
        return words.without(quoted + repeats), passages


def apart(first: str, second: str) -> tuple[str, str]:
    """Two texts without the passages that they share. Nothing is left of a copy."""
    both = Words(first), Words(second)
    common = set(both[0].prints.tolist()).intersection(both[1].prints.tolist())
    shared = np.array(list(common), both[0].prints.dtype)

    def own(words: Words) -> str:
        passages = words.passages(np.flatnonzero(np.isin(words.prints, shared)), RUN)
        spans = [words.span(runs, 0) for runs in passages]
        return "" if words.is_copy(spans) else words.without(spans)

    return (own(both[0]), own(both[1])) if len(shared) else (first, second)
