"""Footers, headers, signatures and running heads: what recurs word for word in different texts.

They are found in the known texts alone and kept as fingerprints, so that a text in question is
cleaned alike in training and in `predict`, whatever other texts come with it.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stylonet.corpus.documents import Document
from stylonet.corpus.text import equal_parts

_LONG, _SHORT = 12, 3  # words: more than any ordinary phrase; and at an end, or in capitals
_END = 150  # words from either end, where a header or footer lies
_READ, _READ_IN_ALL = (1000, 20_000), 30_000_000  # characters: from each end of a text, and in all
_PIECE = 2_000_000  # characters cleaned at a time
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_AT_THE_ENDS = np.array([1, 2], np.uint64)
_QUOTED = 5


class _Runs(NamedTuple):
    """The runs that could be boilerplate, in a text of so many `words`."""

    prints: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    words: int

    def cover(self, chosen: np.ndarray) -> np.ndarray:
        """Which words lie in a chosen run."""
        starts, stops = self.starts[chosen], (self.starts + self.sizes)[chosen]
        opened, closed = (np.bincount(at, minlength=self.words + 1) for at in (starts, stops))
        return np.cumsum(opened - closed)[:-1] > 0


@dataclass(frozen=True)
class Boilerplate:
    fingerprints: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))

    @classmethod
    def find(cls, known: Sequence[Document]) -> "Boilerplate":
        distinct = list({d.text: d for d in known}.values())
        if len(distinct) < 2:
            return cls()
        reach = int(np.clip(_READ_IN_ALL // (2 * len(distinct)), *_READ))
        repeats = _Repeats([_runs(_ends(d.text, reach).split(" ")) for d in distinct])
        # Versions of one text share most of it, and are the business of the search for duplicates.
        apart, slight = repeats.shared < 0.9, repeats.shared < 0.35
        texts, ends = repeats.texts(apart), repeats.texts(apart & repeats.at_end)
        likely = (texts >= 5) | (repeats.texts(slight) >= 2)

        # The greatest share of one author's texts that have the run.
        authors = np.unique([str(d.author) for d in distinct], return_inverse=True)[1]
        habit, counted = texts / len(distinct), apart & likely[repeats.run]
        for author, total in enumerate(np.bincount(authors)):
            if total > 1 and (his := counted & (authors[repeats.text] == author)).any():
                habit = np.maximum(habit, repeats.texts(his) / total)

        # A few texts happen to have the same word just before a footer, and that is no part of it.
        framing = (ends >= 3) & (3 * texts >= repeats.most_nearby(texts))
        long = framing | ((ends >= 2) & (habit >= 0.5)) | ((texts >= 4) & (habit >= 0.3))
        short = (texts >= 3) & (habit >= 0.3)
        return cls(repeats.prints[likely & np.where(repeats.is_long, long, short)])

    def remove(self, text: str) -> tuple[str, list[str]]:
        """The text without it, and the passages taken out."""
        if not len(self.fingerprints):
            return text, []
        kept: list[str] = []
        removed: list[str] = []
        for piece in equal_parts(text, len(text) // _PIECE + 1):
            words = piece.split(" ")
            runs = _runs(words)
            gone = runs.cover(_among(runs.prints, self.fingerprints))
            for a, b in pairwise([0, *(np.flatnonzero(np.diff(gone)) + 1).tolist(), len(words)]):
                (removed if gone[a] else kept).append(" ".join(words[a:b]))
        return " ".join(kept) if removed else text, removed


class _Repeats:
    """The runs that occur more than once: their sorted `prints`, and whether each `is_long`.

    Per occurrence: which `run` it is, in which `text`, whether it is `at_end`, and how much of that
    text is `shared` with others.
    """

    def __init__(self, texts: list[_Runs]) -> None:
        prints = np.concatenate([t.prints for t in texts])
        ordered = np.sort(prints)
        self.prints = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
        self._rows = rows = np.flatnonzero(_among(prints, self.prints))
        self.run, self._many = self.prints.searchsorted(prints[rows]), len(texts)
        self.text = np.cumsum([len(t.prints) for t in texts]).searchsorted(rows, "right")
        self.is_long = np.zeros(len(self.prints), bool)
        self.is_long[self.run] = np.concatenate([t.sizes for t in texts])[rows] == _LONG
        starts = np.concatenate([t.starts for t in texts])[rows]
        words = np.array([t.words for t in texts])[self.text]
        self.at_end = np.minimum(starts, words - starts) < _END
        shared = self.prints[self.texts(self.text >= 0) > 1]
        self.shared = np.array([t.cover(_among(t.prints, shared)).mean() for t in texts])[self.text]

    def texts(self, counted: np.ndarray) -> np.ndarray:
        """For each run, how many texts have one of the `counted` occurrences."""
        pairs = np.unique(self.run[counted] * self._many + self.text[counted])
        return np.bincount(pairs // self._many, minlength=len(self.prints))

    def most_nearby(self, values: np.ndarray) -> np.ndarray:
        """For each run, the greatest value among the runs that overlap it."""
        most = values.copy()
        for step in range(1, _LONG):
            close = self._rows[step:] - self._rows[:-step] < _LONG
            close &= self.text[step:] == self.text[:-step]
            earlier, later = self.run[:-step][close], self.run[step:][close]
            np.maximum.at(most, earlier, values[later])
            np.maximum.at(most, later, values[earlier])
        return most


def quote(removed: Sequence[list[str]]) -> list[str]:
    """Notes on the passages that were taken out, given for each text."""
    passages = Counter(passage for found in removed for passage in set(found))
    notes = [
        f"Taken out of {n:,} texts, as it recurs word for word: \u201c{passage[:300]}"
        f"{'...' * (len(passage) > 300)}\u201d"
        for passage, n in passages.most_common(_QUOTED)
    ]
    more = len(passages) - _QUOTED
    return notes + [f"{more:,} more passages were taken out for the same reason."] * (more > 0)


def _ends(text: str, reach: int) -> str:
    return text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}"


def _among(prints: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    if not len(ordered):
        return np.zeros(len(prints), bool)
    return ordered[ordered.searchsorted(prints).clip(max=len(ordered) - 1)] == prints


@lru_cache(maxsize=2**18)
def _code(word: str) -> int:
    """Dates and page numbers differ from copy to copy. The lowest bit says if it is in capitals."""
    key = re.sub(r"\d+", "0", word).encode(errors="replace")
    return 2 * zlib.crc32(key) + (word.isupper() or word.isdigit())


def _runs(words: list[str]) -> _Runs:
    """Every long run, the short ones in capitals, and those that open or close the text."""
    codes, n = np.fromiter(map(_code, words), np.uint64, len(words)), len(words)
    prints, found = codes, [(codes[:0], np.arange(0), 0)]
    for size in range(2, min(n, _LONG) + 1):
        prints = prints[:-1] * _MULTIPLIER + codes[size - 1 :]
        if size == _LONG:
            found.append((prints, np.arange(len(prints)), size))
        elif size >= _SHORT:  # marked, so that the same words in mid-text do not match
            found.append((prints[[0, -1]] + _AT_THE_ENDS, np.array([0, n - size]), size))
        if size == _SHORT:
            capitals = np.flatnonzero(codes[:-2] & codes[1:-1] & codes[2:] & np.uint64(1))
            found.append((prints[capitals], capitals, size))
    hashes, starts, sizes = zip(*found, strict=True)
    each = np.repeat(np.array(sizes, np.int8), list(map(len, starts)))
    return _Runs(np.concatenate(hashes), np.concatenate(starts), each, n)
