"""Passages that stand word for word in another text, or earlier in the same one.

They are known by a sample of the fingerprints of their runs of words, which is too sparse to give a
text back. Spelling and punctuation play no part.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from stylonet.audit.runs import MULTIPLIER
from stylonet.reading.text import WORD, close_up, plain, space_out

_RUN, _ONE_IN = 7, 8  # words in a run, and runs to one that is kept
_FEWEST, _SHORTEST, _GAP = 2, 14, 60  # less is a stock phrase: runs, words; and words between runs
_COPY = 0.9  # the share of a text past which it is a copy, and no text of its own
_ALIKE = str.maketrans("ϲϹςيىكۀةأإآvjyzkѣіѳ", "σΣσییکههاااuiiscеиф", "'ъ")


class Quotation(NamedTuple):
    """So many `words`, shared with the known text `source`, or repeated if that is None. They
    were set `aside` unless they are the whole text."""

    source: str | None
    words: int
    opening: str
    aside: bool


class Words:
    """A text's `chunks` between spaces, and the `prints` of the runs that start `at` them."""

    def __init__(self, text: str) -> None:
        self.text, self.chunks = text, space_out(text).split(" ")
        codes = np.fromiter(map(_code, self.chunks), np.uint64, len(self.chunks))
        self.at = np.flatnonzero(codes)
        self.prints = np.zeros(max(len(self.at) - _RUN + 1, 0), np.uint64)
        for i in range(_RUN):
            self.prints += codes[self.at[i : i + len(self.prints)]]
            self.prints *= MULTIPLIER

    @property
    def sampled(self) -> np.ndarray:
        return np.flatnonzero(self.prints < 2**64 // _ONE_IN)

    def passages(self, runs: np.ndarray, gap: int) -> list[np.ndarray]:
        """Those of these runs that lie close enough together to be a passage."""
        groups = np.split(runs, np.flatnonzero(np.diff(runs) > gap) + 1) if len(runs) > 1 else []
        return [g for g in groups if len(g) >= _FEWEST and g[-1] + _RUN - g[0] >= _SHORTEST]

    def repeats(self) -> list[slice]:
        again = np.ones(len(self.prints), bool)
        again[np.unique(self.prints, return_index=True)[1]] = False
        return [self.span(g, 0) for g in self.passages(np.flatnonzero(again), 1)]

    def span(self, runs: np.ndarray, margin: int) -> slice:
        first, last = max(runs[0] - margin, 0), min(runs[-1] + _RUN + margin, len(self.at)) - 1
        return slice(self.at[first], self.at[last] + 1)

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
    def of(cls, names: Sequence[str], samples: Sequence[np.ndarray]) -> "Sources":
        prints = np.concatenate([np.zeros(0, np.uint64), *samples])
        owners = np.repeat(np.arange(len(samples), dtype=np.int32), list(map(len, samples)))
        order = np.argsort(prints, kind="stable")
        return cls(names, prints[order], owners[order])

    def shared(self, groups: np.ndarray) -> "Sources":
        """Only what texts of two groups have, given each text's."""
        twice = (np.diff(self.prints) == 0) & (np.diff(groups[self.owners]) != 0)
        kept = np.isin(self.prints, self.prints[1:][twice])
        return Sources(self.names, self.prints[kept], self.owners[kept])

    def set_aside(self, text: str) -> tuple[str, list[Quotation]]:
        """The text without what it shares with these or repeats, and those passages. A copy of a
        known text has nothing of its own, and is left whole."""
        words, found = Words(text), []
        if len(self.prints):
            runs = words.sampled
            places = self.prints.searchsorted(words.prints[runs]).clip(max=len(self.prints) - 1)
            hit = self.prints[places] == words.prints[runs]
            for group in words.passages(runs[hit], _GAP):
                owners = self.owners[places[runs.searchsorted(group)]]
                # The passage goes on for about as far as sampled runs lie apart.
                found.append(
                    (self.names[int(np.bincount(owners).argmax())], words.span(group, _ONE_IN))
                )
        quoted, repeats = [span for _, span in found], words.repeats()
        if sum(span.stop - span.start for span in quoted) >= _COPY * len(words.chunks):
            quoted = []
        passages = [words.quotation(source, span, bool(quoted)) for source, span in found]
        passages += [words.quotation(None, span, True) for span in repeats]
        return words.without(quoted + repeats), passages


@lru_cache(maxsize=2**18)
def _code(chunk: str) -> int:
    """Nothing, for a chunk without a word."""
    key = "".join(skeleton(word) for word in WORD.findall(chunk))
    return crc32(key.encode(errors="replace"))


@lru_cache(maxsize=2**18)
def skeleton(word: str) -> str:
    """What any edition keeps of a word. Saved models' fingerprints rest on it, as it is."""
    letters = re.sub(r"(.)\1+", r"\1", plain(word.lower()).translate(_ALIKE))
    return f"3{letters[:1]}{re.sub('[eh]', '', letters[1:])}"
