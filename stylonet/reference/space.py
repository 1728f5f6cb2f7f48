"""A space of style, in which texts by one hand lie together whatever their subject.

The idea is speaker verification's within-class normalisation (Hatch, Kajarekar and Stolcke 2006):
the directions in which one author's texts vary, such as the share of dialogue, are damped.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from stylonet.baselines.delta import unit_length
from stylonet.features.families import FAMILIES
from stylonet.reading.text import has_marks
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, Terms, flat
from stylonet.settings import FamilyName

READINGS = 3
_WITHIN, _BETWEEN = 66, 26  # the most axes of each kind that are damped
_ENOUGH = 700  # samples to learn a space from
_KNEE = 0.5  # standard deviations, past which a departure counts only by its logarithm


class Placed(NamedTuple):
    """Passages in a space, in three READINGS: on all the terms, on words alone, and with nothing
    damped, which shows genre and subject.

    Each reading has `points`, [passages, terms], which keep only their direction. `sizes`,
    [passages, readings], are the logs of how far from the space's centre they lay.
    """

    points: list[np.ndarray]
    sizes: np.ndarray

    def rows(self, rows: np.ndarray) -> "Placed":
        return Placed([points[rows] for points in self.points], self.sizes[rows])


@dataclass(frozen=True)
class Bytes:
    """A matrix at a byte a number, which keeps a reference small."""

    codes: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray) -> "Bytes":
        scales = np.abs(rows).max(axis=1, keepdims=True, initial=1e-12) / 127
        return cls(np.round(rows / scales).astype(np.int8), scales.astype(np.float32))

    @cached_property
    def values(self) -> np.ndarray:
        return self.codes * self.scales


@dataclass(frozen=True, repr=False)
class Space:
    """Per term: its usual rate per word, and its weight. Per axis: the share that is removed."""

    terms: Terms
    rates: np.ndarray
    weights: np.ndarray
    axes: Bytes
    damping: np.ndarray

    @classmethod
    def fit(cls, tallies: Tallies) -> "Space":
        if len(tallies.words) > _ENOUGH:  # each writer's first ones, so that all keep some
            order = np.argsort(tallies.writers, kind="stable")
            rank = np.arange(len(order)) - tallies.writers[order].searchsorted(
                tallies.writers[order]
            )
            tallies = tallies[np.sort(order[rank < max(np.sort(rank)[_ENOUGH], 2)])]
        used, words, shares = tallies.counts, np.maximum(tallies.words, 1), tallies.shares
        rates = (shares.mean(axis=0) / words).astype(np.float32) @ used
        points = _departures(used, words, rates)
        centres = shares @ points
        points -= centres[tallies.labels]

        within = np.einsum("ij,ij->j", points, points) / len(points)
        within += within.mean() + 1e-12  # a rare term's variance is often underestimated
        weights = within**-0.5

        axes, damping = _main_axes(points * weights, min(_WITHIN, *(n // 4 for n in points.shape)))
        # The few main axes between writers are period and genre.
        centres = _damp(centres * weights, axes, damping)
        many = min(_BETWEEN, *(n // 3 for n in centres.shape)) if len(centres) > 5 else 0
        more, rest = _main_axes(centres, many)
        axes, damping = np.vstack([axes, more]), np.append(damping, rest)
        return cls(tallies.terms, rates, weights, Bytes.of(axes), damping)

    @cached_property
    def families(self) -> np.ndarray:
        """Each term's."""
        return np.repeat(np.array(list(self.terms), object), list(map(len, self.terms.values())))

    @cached_property
    def words_alone(self) -> np.ndarray:
        """Which terms are made of words alone, and so are the same in any edition."""
        return np.array([_words_alone(*term) for term in flat(self.terms)], bool)

    @cached_property
    def _word_axes(self) -> tuple[np.ndarray, np.ndarray]:
        """Cut down to the words, the axes are no longer square to each other. The damping is
        spread over new ones that are, and brought back to its full strength."""
        cut = self.axes.values[:, self.words_alone]
        if not len(cut):
            return cut, self.damping
        basis, mix = np.linalg.qr(unit_length(cut).T.astype(float))
        damping, turn = np.linalg.eigh(mix * self.damping @ mix.T)
        return (basis @ turn).T.astype(np.float32), damping.clip(0, 1).astype(np.float32)

    def weighted(self, used: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From a tally to each term's departure from its usual rate, before any damping."""
        points = _departures(used, words, self.rates)
        points *= self.weights
        return points

    def damp(self, points: np.ndarray) -> np.ndarray:
        return _damp(points, self.axes.values, self.damping)

    def place(self, used: np.ndarray, words: np.ndarray) -> Placed:
        weighted = self.weighted(used, words)
        alone = weighted.compress(self.words_alone, axis=1)
        points, sizes = [self.damp(weighted), _damp(alone, *self._word_axes), weighted], []
        for reading in points:
            size = np.sqrt(np.einsum("ij,ij->i", reading, reading)).clip(min=1e-12)
            reading /= (size * length_factor(words)).astype(np.float32)[:, None]
            sizes.append(np.log(size * np.sqrt(np.maximum(words, 1))))
        return Placed(points, np.column_stack(sizes))


def length_factor(words: np.ndarray) -> np.ndarray:
    """How a cosine between one author's texts grows with a text's length: 1 at 2,000 words.

    Points are divided by it, so that their products have about one scale at any length. It is part
    of what a saved model's terms mean.
    """
    n = np.maximum(words, 1)
    return (3 * n / (n + 2 * SAMPLE_WORDS)) ** 0.4


@lru_cache(maxsize=2**16)
def _words_alone(family: FamilyName, term: str) -> bool:
    if family == "characters":
        return term.isalpha()
    return FAMILIES[family].words_alone and not has_marks(term)


def _departures(used: np.ndarray, words: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """Pearson's residuals per root of length, so that a habit looks alike at any length."""
    n = np.maximum(words, 1).astype(np.float32)[:, None]
    knee = _KNEE * np.sqrt(np.maximum(n / SAMPLE_WORDS, 1))
    expected = n * rates
    residuals = used - expected
    expected += 0.5
    residuals /= np.sqrt(expected, out=expected)
    residuals /= knee
    np.arcsinh(residuals, out=residuals)
    residuals *= knee / np.sqrt(n)
    return residuals


def _main_axes(rows: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The `n` main axes, and the share to take from each: the more, the further it stands out."""
    from sklearn.utils.extmath import randomized_svd  # slow to import, and only fitting needs it

    if not n:
        return rows[:0], np.zeros(0, np.float32)
    _, sizes, axes = randomized_svd(unit_length(rows), n + 1, n_iter=2, random_state=0)
    return axes[:-1], 1 - np.square(sizes[-1] / np.maximum(sizes[:-1], 1e-12))


def _damp(points: np.ndarray, axes: np.ndarray, damping: np.ndarray) -> np.ndarray:
    damped = (points @ axes.T * -damping).astype(np.float32) @ axes
    damped += points
    return damped
