"""Fingerprints of those runs of a text's words that could be a footer, header or running head."""

import re
import zlib
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from stylonet.reading.prints import among, rolling

LONG = 12  # words: more than any ordinary phrase
_EDGES = (10, 0.3), (40, 0.7)  # words from either end where a short footer may lie, and its bar
_CAPITALS, _INITIAL, _NUMBER = (np.uint64(bit) for bit in (1, 2, 4))


class Runs(NamedTuple):
    """In a text of so many `words`. A run that is not LONG is boilerplate only if an author has it
    in the share of his texts that its `bar` says."""

    prints: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    bars: np.ndarray
    words: int

    @classmethod
    def of(cls, words: list[str]) -> Runs:
        n = len(words)
        codes = np.fromiter(map(_code, words), np.uint64, n)
        capitals, initial, number = (codes & bit > 0 for bit in (_CAPITALS, _INITIAL, _NUMBER))
        found = [(codes[:0], np.arange(0), 0, 0.0)]
        numbered = number.any()
        for size, prints in enumerate(islice(rolling(codes), 1, max(min(n, LONG), 1)), 2):
            at = np.arange(len(prints))
            first = slice(len(prints))
            last = slice(size - 1, None)
            kinds = []
            if size == LONG:
                kinds = [(at, 0.0)]
            elif size == 3:  # in capitals; or the very first or last words
                kinds = [(at[capitals[first] & capitals[1:-1] & capitals[last]], 0.3)]
                kinds += [(at[:1], 0.5), (at[-1:], 0.5)]
            elif size == 4:
                kinds = [(at[(at < edge) | (at >= len(at) - edge)], bar) for edge, bar in _EDGES]
            if 3 <= size <= 8 and numbered:  # a title with its page number
                titled = (initial[first] & number[last]) | (number[first] & initial[last])
                kinds += [(at[titled], 0.5)]
            # Each kind is marked, so that the same words in another place do not match.
            found += [(prints[s] + np.uint64(i), s, size, bar) for i, (s, bar) in enumerate(kinds)]
        hashes, starts, sizes, bars = zip(*found, strict=True)
        many = list(map(len, starts))
        each = np.repeat(np.array(sizes, np.int8), many), np.repeat(bars, many)
        return cls(np.concatenate(hashes), np.concatenate(starts), *each, n)

    def cover(self, chosen: np.ndarray) -> np.ndarray:
        """Which words lie in a run whose print is among the `chosen`, which are sorted."""
        found = among(self.prints, chosen)
        starts = self.starts[found]
        stops = (self.starts + self.sizes)[found]
        opened, closed = (np.bincount(at, minlength=self.words + 1) for at in (starts, stops))
        return np.cumsum(opened - closed)[:-1] > 0


@lru_cache(maxsize=2**18)
def _code(word: str) -> int:
    """Dates and page numbers differ from copy to copy. The lowest bits say how the word is set."""
    key = re.sub(r"\d+", "0", word).encode(errors="replace")
    number = word.isdigit()
    return 8 * zlib.crc32(key) + (word.isupper() or number) + 2 * word[:1].isupper() + 4 * number
