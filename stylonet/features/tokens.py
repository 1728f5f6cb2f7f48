"""Texts as arrays of integers, so that counting is arithmetic."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from stylonet.arrays import offsets_of, ranges
from stylonet.reading.text import split_tokens

_DIGITS = re.compile(r"(?=.*[1-9])(\D*\d){3}")  # three or more; a shape has 0 for any digit


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts, end to end.

    Text i holds ``ids[bounds[i]:bounds[i + 1]]``. Each id indexes ``types``, which is sorted,
    and ``starts`` gives each token's character offset in its own text.
    """

    types: list[str]
    ids: np.ndarray
    starts: np.ndarray
    bounds: np.ndarray

    def respell(self, spelling: Callable[[str], str | None]) -> Tokens:
        """Rewrite each type, merging those that become equal and dropping those that give None."""
        spelt = [spelling(token) for token in self.types]
        types = sorted({token for token in spelt if token is not None})
        index: dict[str | None, int] = {token: i for i, token in enumerate(types)}
        ids = np.array([index.get(token, -1) for token in spelt], np.int32)[self.ids]
        return Tokens(types, ids, self.starts, self.bounds).keep(ids >= 0)

    def keep(self, kept: np.ndarray) -> Tokens:
        if kept.all():
            return self
        sizes = [int(np.count_nonzero(part)) for part in np.split(kept, self.bounds[1:-1])]
        return Tokens(self.types, self.ids[kept], self.starts[kept], offsets_of(sizes))

    @cached_property
    def words(self) -> Tokens:
        """Words alone, in lower case."""
        return self.respell(lambda token: token.lower() if token[0].isalpha() else None)

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.bounds)

    def span(self, text: int) -> slice:
        return slice(self.bounds[text], self.bounds[text + 1])


def is_private(term: str) -> bool:
    """Whether it could be part of a phone number, a code or an address. No model keeps such."""
    return "@" in term or bool(_DIGITS.match(term))


def tokenise(texts: Sequence[str]) -> Tokens:
    """Split normalised texts into words, numbers and punctuation marks.

    The pattern is slow and space-separated chunks repeat, so it runs once per distinct chunk.
    """
    chunks: defaultdict[str, int] = defaultdict(count().__next__)
    split = [np.fromiter(map(chunks.__getitem__, text.split(" ")), np.int32) for text in texts]

    found = [tuple(split_tokens(chunk)) for chunk in chunks]  # lists would busy the collector
    flat = [token for tokens in found for token in tokens]
    types = sorted(set(flat))
    index = {token: i for i, token in enumerate(types)}
    flat_ids = np.fromiter(map(index.__getitem__, flat), np.int32)
    sizes = np.fromiter(map(len, found), np.int32)
    first = offsets_of(sizes)
    # Tokens tile their chunk, so each takes up its own length, and the last the space as well.
    widths = np.fromiter(map(len, flat), np.int32)
    widths[first[1:][sizes > 0] - 1] += 1

    ids = [np.empty(0, np.int32)]
    starts = [np.empty(0, np.int32)]
    for text in split:
        at = ranges(first[text], sizes[text])
        ids.append(flat_ids[at])
        starts.append(np.cumsum(widths[at], dtype=np.int32) - widths[at])
    return Tokens(
        types, np.concatenate(ids), np.concatenate(starts), offsets_of([len(i) for i in ids[1:]])
    )


def characters(texts: Sequence[str]) -> Tokens:
    """Every character as a token."""
    points = np.frombuffer("".join(texts).encode("utf-32-le"), np.int32)
    alphabet, ids = compact(points, 0x110000)
    sizes = np.array([len(text) for text in texts], np.int64)
    starts = ranges(np.zeros_like(sizes), sizes).astype(np.int32)
    return Tokens([chr(point) for point in alphabet], ids, starts, offsets_of(sizes))


def from_spellings(texts: Sequence[Sequence[tuple[str, int]]]) -> Tokens:
    """From each text's tokens, given with their offsets."""
    types = sorted({token for text in texts for token, _ in text})
    index = {token: i for i, token in enumerate(types)}
    ids = np.array([index[token] for text in texts for token, _ in text], np.int32)
    starts = np.array([start for text in texts for _, start in text], np.int32)
    return Tokens(types, ids, starts, offsets_of([len(text) for text in texts]))


def compact(keys: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """``np.unique(keys, return_inverse=True)``, without the sort where a table of `limit` fits."""
    if limit > 8 * len(keys):
        distinct, inverse = np.unique(keys, return_inverse=True)
        return distinct, inverse.astype(np.int32)
    seen = np.zeros(limit, bool)
    seen[keys] = True
    return np.flatnonzero(seen), (np.cumsum(seen, dtype=np.int32) - 1)[keys]
