"""Count a set of texts once, in short segments from which any passage is summed."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from stylonet.features.ngrams import Table, count_by_text, count_ngrams
from stylonet.features.tokens import Tokens, ranges, tokenise
from stylonet.reading.text import WORD

SEGMENT = 50  # words

T = TypeVar("T")


class Counts:
    """Text i is segments ``first[i]`` up to ``first[i + 1]``, the last one holding the remainder.

    Counting learns nothing: which terms are used, and how, is decided in each fold.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.tokens = tokenise(texts)
        words = self.tokens.words
        self.lengths = words.sizes
        self.sizes = np.maximum(-(-self.lengths // SEGMENT), 1)
        self.first = np.concatenate([[0], np.cumsum(self.sizes)])
        # Per segment: its text, its number of words and its character offset in that text.
        self.text = np.repeat(np.arange(len(texts)), self.sizes)
        position = ranges(np.zeros_like(self.sizes), self.sizes) * SEGMENT
        self.words = np.minimum(self.lengths[self.text] - position, SEGMENT)
        self.offset = np.zeros(len(self.text), np.int32)
        later = position > 0
        self.offset[later] = words.starts[(words.bounds[self.text] + position)[later]]
        self._kept: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._locks.setdefault(key, Lock()):  # families are fitted side by side
            if key not in self._kept:
                self._kept[key] = make()
        return self._kept[key]

    def ngrams(self, tokens: Tokens, low: int = 1, high: int = 1, joiner: str = " ") -> Table:
        """A row per segment."""
        edges = [
            tokens.bounds[i] + np.searchsorted(tokens.starts[tokens.span(i)], offsets)
            for i, offsets in enumerate(np.split(self.offset, self.first[1:-1]))
        ]
        return count_ngrams(tokens, np.concatenate([*edges, tokens.bounds[-1:]]), low, high, joiner)

    @cached_property
    def words_by_text(self) -> Table:
        return count_by_text(self.tokens.words)

    def passages(self, starts: np.ndarray, sizes: np.ndarray) -> sparse.csr_array:
        """A [passages, segments] matrix that sums each run of segments."""
        columns = ranges(starts, sizes).astype(np.int32)
        pointers = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        ones = np.ones(len(columns), np.float32)
        return sparse.csr_array((ones, columns, pointers), shape=(len(starts), len(self.text)))

    def words_in(self, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        before = np.concatenate([[0], np.cumsum(self.words)])
        return before[starts + sizes] - before[starts]

    def quote(self, text: int, start: int, stop: int) -> str:
        """From one of a text's words up to another."""
        words = self.tokens.words
        first, last = words.starts[words.span(text)][[start, stop - 1]]
        ending = WORD.match(self.texts[text], last)
        return self.texts[text][first : ending.end() if ending else last]

    def whole(self, texts: np.ndarray | slice = slice(None)) -> sparse.csr_array:
        return self.passages(self.first[:-1][texts], self.sizes[texts])
