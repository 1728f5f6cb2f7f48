"""Passages of several lengths to test on, and figures that vary with their length."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy.special import softmax

from stylonet.arrays import pairs_of
from stylonet.features.counts import SEGMENT, Counts

LENGTHS = (50, 100, 200, 500, 1000, 2000, 5000)
GRID = np.array([12, 25, *LENGTHS, 15_000])  # a curve has a value at each of these lengths
PASSAGES = 400
_SMOOTHING = 0.3  # of a curve, in the log of the length


@dataclass(frozen=True)
class Passages:
    """Runs of segments, each from one `text`. `length` is nominal, and 0 for a whole text."""

    starts: np.ndarray
    sizes: np.ndarray
    words: np.ndarray
    length: np.ndarray
    texts: np.ndarray
    labels: np.ndarray
    works: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Passages:
        return Passages(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def join(cls, parts: Sequence[Passages]) -> Passages:
        return cls(
            *(np.concatenate([getattr(p, field.name) for p in parts]) for field in fields(cls))
        )

    def __len__(self) -> int:
        return len(self.words)

    @property
    def weights(self) -> np.ndarray:
        return balance(self.labels, self.works)

    def sources(self, single_work: np.ndarray) -> np.ndarray:
        """The work that each truly comes from. The stretches of a `single_work` share a number."""
        single = np.isin(self.labels, np.flatnonzero(single_work))
        return np.where(single, self.labels, len(single_work) + self.works)

    @cached_property
    def bands(self) -> list[np.ndarray]:
        """The passages' indices, grouped by length, but for groups with one author of several."""
        band = np.abs(np.log(self.words)[:, None] - np.log(GRID)).argmin(axis=1)
        groups = [np.flatnonzero(band == b) for b in np.unique(band)]
        least = min(len(set(self.labels)), 2)
        return [g for g in groups if len(set(self.labels[g])) >= least] or [np.arange(len(band))]

    def curve(self, values: np.ndarray) -> np.ndarray:
        """The mean of `values` at each length of GRID, smoothed."""
        lengths = np.log([np.median(self.words[band]) for band in self.bands])
        apart = (np.log(self.words) - lengths[:, None]) / _SMOOTHING
        near = softmax(np.log(self.even) - apart**2 / 2, axis=1)
        return np.interp(np.log(GRID), lengths, near @ values)

    @cached_property
    def even(self) -> np.ndarray:
        """Short passages are many, so each doubling of length in each work gets an equal say."""
        return balance(self.labels, self.works * 64 + self.doublings)

    @cached_property
    def doublings(self) -> np.ndarray:
        return np.log2(self.words).round().astype(int)


def at_length(curve: np.ndarray, words: np.ndarray) -> np.ndarray:
    return np.interp(np.log(np.maximum(words, 1)), np.log(GRID), curve)


def balance(labels: np.ndarray, works: np.ndarray) -> np.ndarray:
    """Weights that sum to one, alike for each author, and within an author for each work."""
    part = pairs_of(works, labels)
    weights = 1 / np.bincount(part)[part]
    weights /= np.bincount(labels, weights)[labels]
    return weights / weights.sum()


def cut_passages(
    counts: Counts, texts: np.ndarray, labels: np.ndarray, works: np.ndarray, many: int = PASSAGES
) -> Passages:
    """Each of `texts` whole, then about so `many` passages of each length, evenly spread."""
    most = int(np.clip(many // max(len(texts), 1), 1, 25))
    rows = [(i, counts.first[i], counts.sizes[i], 0) for i in texts.tolist()]
    for length in LENGTHS:
        size = length // SEGMENT
        long = texts[counts.lengths[texts] >= 1.3 * length]  # or the whole serves
        for i in long[:: len(long) // many or 1].tolist():
            # A folded segment has more words, where contractions are written out.
            room = min(counts.lengths[i] // length, counts.sizes[i] // size)
            taken = min(room, most)
            places = (2 * np.arange(taken) + 1) * room // (2 * taken)
            rows += [(i, counts.first[i] + place * size, size, length) for place in places]
    text, starts, sizes, lengths = np.array(rows, int).reshape(-1, 4).T
    words = counts.words_in(starts, sizes)
    return Passages(starts, sizes, words, lengths, text, labels[text], works[text])
