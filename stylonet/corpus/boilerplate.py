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

_LONG, _SHORT = 12, 3  # words: more than any ordinary phrase; and at an end, or in capitals
_END = 150  # words from either end, where a header or footer lies
_READ = 20_000  # characters from either end of a long text
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_QUOTED = 5


class _Runs(NamedTuple):
    """Runs of a text's words that could be boilerplate."""

    prints: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray

    def cover(self, chosen: np.ndarray, words: int) -> np.ndarray:
        """Which words lie in a chosen run."""
        starts, stops = self.starts[chosen], (self.starts + self.sizes)[chosen]
        change = np.bincount(starts, minlength=words + 1) - np.bincount(stops, minlength=words + 1)
        return np.cumsum(change)[:words] > 0


@dataclass(frozen=True)
class Boilerplate:
    fingerprints: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))

    @classmethod
    def find(cls, known: Sequence[Document]) -> "Boilerplate":
        distinct = list({d.text: d for d in known}.values())
        texts = [_ends(d.text).split(" ") for d in distinct]
        runs = [_runs(words) for words in texts]
        if len(texts) < 2:
            return cls()
        holder = np.repeat(np.arange(len(texts)), [len(r.prints) for r in runs])
        prints, starts, sizes = (np.concatenate(part) for part in zip(*runs, strict=True))
        ordered = np.sort(prints)
        repeated = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
        rows = np.flatnonzero(_among(prints, repeated))
        run, holder = repeated.searchsorted(prints[rows]), holder[rows]
        lengths = np.array([len(words) for words in texts])
        at_end = np.minimum(starts[rows], lengths[holder] - starts[rows]) < _END

        def holders(counted: np.ndarray, group: np.ndarray) -> np.ndarray:
            """[runs, groups]: how many of a group's texts have the run."""
            pairs = np.unique(run[counted] * len(texts) + holder[counted])
            tally = np.zeros((len(repeated), group.max() + 1), np.float32)
            np.add.at(tally, (pairs // len(texts), group[pairs % len(texts)]), 1)
            return tally

        # Versions of one text share most of it, and are the business of the search for duplicates.
        everyone = np.zeros(len(texts), int)
        shared = repeated[holders(holder >= 0, everyone)[:, 0] > 1]
        common = np.array(
            [
                r.cover(_among(r.prints, shared), n).mean()
                for r, n in zip(runs, lengths, strict=True)
            ]
        )
        distinct_enough, slight = common[holder] < 0.9, common[holder] < 0.35
        authors = np.unique([str(d.author) for d in distinct], return_inverse=True)[1]
        many, few = (holders(counted, everyone)[:, 0] for counted in (distinct_enough, slight))
        likely = (many >= 5) | (few >= 2)
        kept = likely[run]
        if not kept.any():
            return cls()
        habit = np.zeros(len(repeated))  # the greatest share of one author's texts that have it
        for author, total in enumerate(np.bincount(authors)):
            if total > 1 and (mine := kept & distinct_enough & (authors[holder] == author)).any():
                habit = np.maximum(habit, holders(mine, everyone)[:, 0] / total)
        habit = np.maximum(habit, many / len(texts))
        is_long, ends = (
            np.zeros(len(repeated), bool),
            holders(at_end & distinct_enough, everyone)[:, 0],
        )
        is_long[run] = sizes[rows] == _LONG
        found = np.where(
            is_long,
            (ends >= 3) | ((ends >= 2) & (habit >= 0.5)) | ((many >= 4) & (habit >= 0.3)),
            (many >= 3) & (habit >= 0.3),
        )
        return cls(repeated[likely & found])

    def remove(self, text: str) -> tuple[str, list[str]]:
        """The text without it, and the passages taken out."""
        if not len(self.fingerprints):
            return text, []
        words = text.split(" ")
        runs = _runs(words)
        gone = runs.cover(_among(runs.prints, self.fingerprints), len(words))
        if not gone.any():
            return text, []
        edges = [0, *(np.flatnonzero(np.diff(gone)) + 1).tolist(), len(words)]
        parts = [" ".join(words[a:b]) for a, b in pairwise(edges)]
        return " ".join(parts[int(gone[0]) :: 2]), parts[1 - int(gone[0]) :: 2]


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


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _READ else f"{text[:_READ]} {text[-_READ:]}"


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
    prints, found = codes, []
    for size in range(2, min(n, _LONG) + 1):
        prints = prints[:-1] * _MULTIPLIER + codes[size - 1 :]
        if size == _LONG:
            found.append((prints, np.arange(len(prints)), size))
        elif size >= _SHORT:  # marked, so that the same words in mid-text do not match
            found.append(
                (prints[[0, -1]] + np.array([1, 2], np.uint64), np.array([0, n - size]), size)
            )
        if size == _SHORT:
            capitals = np.flatnonzero(codes[:-2] & codes[1:-1] & codes[2:] & np.uint64(1))
            found.append((prints[capitals], capitals, size))
    if not found:
        return _Runs(np.zeros(0, np.uint64), np.zeros(0, int), np.zeros(0, int))
    hashes, starts, sizes = zip(*found, strict=True)
    return _Runs(
        np.concatenate(hashes), np.concatenate(starts), np.repeat(sizes, list(map(len, starts)))
    )
