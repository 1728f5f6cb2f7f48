"""Fingerprints of runs of words, and an index of which text has each.

They find replies in a mailbox, copies, quotations and footers. Saved models hold them, so their
values must never change.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from stylonet.arrays import ranges
from stylonet.reading.text import plain, split_words

RUN = 7  # words
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # which mixes the bits of a fingerprint
_ALIKE = str.maketrans("ϲϹςيىكۀةأإآvjyzkѣіѳ", "σΣσییکههاااuiiscеиф", "'ъ")


def rolling(codes: np.ndarray) -> Iterator[np.ndarray]:
    """The fingerprints of all runs of one code, then of two, and so on without end."""
    prints = codes
    for size in count(1):
        yield prints
        prints = prints[:-1] * MULTIPLIER + codes[size:]


def word_prints(chunks: Sequence[str], run: int = RUN) -> tuple[np.ndarray, np.ndarray]:
    """Which chunks hold a word, and the fingerprint of the `run` words that start at each. Spelling
    and punctuation play no part."""
    codes = np.fromiter(map(_code, chunks), np.uint64, len(chunks))
    at = np.flatnonzero(codes)
    prints = next(islice(rolling(codes[at]), run - 1, None))
    return at, prints * MULTIPLIER


def sampled(prints: np.ndarray, one_in: int) -> np.ndarray:
    """The places of about one in so many. Their values choose them, so every text chooses alike."""
    return np.flatnonzero(prints <= (2**64 - 1) // one_in)


def stretches(runs: np.ndarray, gap: int) -> list[np.ndarray]:
    """The places of runs, in groups within which they lie at most `gap` apart."""
    return np.split(runs, np.flatnonzero(np.diff(runs) > gap) + 1) if len(runs) else []


def among(prints: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    if not len(ordered):
        return np.zeros(len(prints), bool)
    return ordered[ordered.searchsorted(prints).clip(max=len(ordered) - 1)] == prints


class Index(NamedTuple):
    """Several texts' `prints` in order, and the number of the text that each came from."""

    prints: np.ndarray
    owners: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[np.ndarray]) -> Index:
        prints = np.concatenate(texts) if len(texts) else np.zeros(0, np.uint64)
        owners = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, texts)))
        order = np.argsort(prints, kind="stable")
        return cls(prints[order], owners[order])

    def first_owners(self, prints: np.ndarray) -> np.ndarray:
        """For each print, the first text that has it, or -1."""
        found = among(prints, self.prints)
        owners = np.full(len(prints), -1)
        owners[found] = self.owners[self.prints.searchsorted(prints[found])]
        return owners

    def matches(self, prints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every match: its place among the `prints`, and the text that has it."""
        starts, stops = (self.prints.searchsorted(prints, side) for side in ("left", "right"))
        places = np.repeat(np.arange(len(prints)), stops - starts)
        return places, self.owners[ranges(starts, stops - starts)]

    def shared(self, groups: np.ndarray) -> Index:
        """Only what texts of two groups have, given each text's group."""
        twice = (np.diff(self.prints) == 0) & (np.diff(groups[self.owners]) != 0)
        kept = among(self.prints, self.prints[1:][twice])
        return Index(self.prints[kept], self.owners[kept])


@lru_cache(maxsize=2**18)
def _code(chunk: str) -> int:
    """Nothing, for a chunk without a word."""
    key = "".join(skeleton(word) for word in split_words(chunk))
    return crc32(key.encode(errors="replace"))


@lru_cache(maxsize=2**18)
def skeleton(word: str) -> str:
    """What any edition keeps of a word."""
    letters = re.sub(r"(.)\1+", r"\1", plain(word.lower()).translate(_ALIKE))
    return f"3{letters[:1]}{re.sub('[eh]', '', letters[1:])}"
