"""Count a set of texts once, in short segments from which any passage is summed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from threading import Lock
from typing import Any

import numpy as np
from scipy import sparse

from stylonet.arrays import offsets_of, ranges
from stylonet.features.folding import Spelling
from stylonet.features.ngrams import Table, count_by_text, count_ngrams
from stylonet.features.tokens import Tokens, tokenise
from stylonet.reading.text import WORD

SEGMENT = 50  # words


class Counts:
    """Text i is segments ``first[i]`` up to ``first[i + 1]``, the last one holding the remainder.
    Each segment has its `text` and its number of `words`, and each text its `lengths` in words.

    Counting learns nothing: which terms are used, and how, is decided in each fold.
    """

    spelling: Spelling | None = None

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.tokens = tokenise(texts)
        words = self.tokens.words
        self._lay_out(np.maximum(-(-words.sizes // SEGMENT), 1))
        position = ranges(np.zeros_like(self.sizes), self.sizes) * SEGMENT
        self._set_words(np.minimum(words.sizes[self.text] - position, SEGMENT))
        self.offset = np.zeros(len(self.text), np.int32)  # of each segment, in its text
        later = position > 0
        self.offset[later] = words.starts[(words.bounds[self.text] + position)[later]]
        self._written = texts, self.offset

    def _lay_out(self, sizes: np.ndarray) -> None:
        """From each text's number of segments."""
        self.sizes = sizes
        self.first = offsets_of(sizes)
        self.text = np.repeat(np.arange(len(sizes)), sizes)
        self._kept: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}

    def _set_words(self, words: np.ndarray) -> None:
        self.words = words
        self.lengths = np.bincount(self.text, words).astype(int)

    def pieces(self) -> Iterator[list[str]]:
        """Each text as it was written, cut into its segments."""
        texts, offset = self._written
        for text, starts in zip(texts, np.split(offset, self.first[1:-1]), strict=True):
            yield [text[start:stop] for start, stop in pairwise([*starts.tolist(), len(text)])]

    def under(self, spelling: Spelling | None) -> Counts:
        """The same segments, with each word under its key."""
        return self.once(spelling, lambda: _Folded(self, spelling)) if spelling else self

    def once[T](self, key: Hashable, make: Callable[[], T]) -> T:
        with self._locks.setdefault(key, Lock()):  # families are fitted side by side
            if key not in self._kept:
                self._kept[key] = make()
        return self._kept[key]

    def ngrams(self, tokens: Tokens, low: int = 1, high: int = 1, joiner: str = " ") -> Table:
        """A row per segment."""
        return count_ngrams(tokens, self._edges(tokens), low, high, joiner)

    def _edges(self, tokens: Tokens) -> np.ndarray:
        """The token at which each segment starts, and last their number."""
        edges = [
            tokens.bounds[i] + np.searchsorted(tokens.starts[tokens.span(i)], offsets)
            for i, offsets in enumerate(np.split(self.offset, self.first[1:-1]))
        ]
        return np.concatenate([*edges, tokens.bounds[-1:]])

    @cached_property
    def words_by_text(self) -> Table:
        return count_by_text(self.tokens.words)

    def passages(self, starts: np.ndarray, sizes: np.ndarray) -> sparse.csr_array:
        """A [passages, segments] matrix that sums each run of segments."""
        columns = ranges(starts, sizes).astype(np.int32)
        pointers = offsets_of(sizes).astype(np.int32)
        ones = np.ones(len(columns), np.float32)
        return sparse.csr_array((ones, columns, pointers), shape=(len(starts), len(self.text)))

    def words_in(self, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        before = offsets_of(self.words)
        return before[starts + sizes] - before[starts]

    def quote(self, text: int, start: int, stop: int) -> str:
        """From one of a text's words up to another."""
        words = self.tokens.words
        first, last = words.starts[words.span(text)][[start, stop - 1]]
        ending = WORD.match(self.texts[text], last)
        return self.texts[text][first : ending.end() if ending else last]

    def whole(self, texts: np.ndarray | slice = slice(None)) -> sparse.csr_array:
        return self.passages(self.first[:-1][texts], self.sizes[texts])


class _Folded(Counts):
    def __init__(self, written: Counts, spelling: Spelling) -> None:
        texts: list[str] = []
        offsets: list[int] = []
        for pieces in written.pieces():
            parts = list(map(spelling.fold, pieces))
            texts.append("".join(parts))
            offsets += [0, *accumulate(map(len, parts[:-1]))]
        self.spelling = spelling
        self._written = written._written
        self.texts = texts
        self.tokens = tokenise(texts)
        self.offset = np.array(offsets, np.int32)
        self._lay_out(written.sizes)
        self._set_words(np.diff(self._edges(self.tokens.words)))
