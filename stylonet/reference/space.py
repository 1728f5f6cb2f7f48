"""A space of style, in which texts by one hand lie together whatever their subject.

The idea is speaker verification's within-class normalisation (Hatch, Kajarekar and Stolcke 2006):
the directions in which one author's texts vary, such as the share of dialogue, are damped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from stylonet.baselines.delta import unit_length
from stylonet.corpus.text import has_marks
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, table
from stylonet.features.samples import Samples
from stylonet.network.threads import blas_threads
from stylonet.settings import FamilyName

SAMPLE_WORDS = 2000
# Each family's share of the terms, and which of its terms serve. The rest repeat another's.
_FAMILIES: dict[FamilyName, tuple[float, Callable[[str], bool]]] = {
    "stems": (0.23, bool),
    "word_pairs": (0.27, bool),
    "phrases": (0.15, has_marks),
    "characters": (0.3, lambda term: len(term) == 4),
    "punctuation": (0.05, bool),
}
_WITHIN, _BETWEEN = 66, 26  # the most axes of each kind that are damped
_KNEE = 0.5  # standard deviations, past which a departure counts only by its logarithm

Terms = dict[FamilyName, list[str]]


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
    def fit(cls, counts: Counts, samples: Samples, size: int) -> "Space":
        """On about `size` terms. Nothing outside the samples is looked at."""
        words = samples.pool @ counts.words
        per_word = samples.weights / words
        terms = {}
        for family, (share, serves) in _FAMILIES.items():
            common = table(counts, family).commonest(
                round(4 * share * size), per_word @ samples.pool
            )
            terms[family] = list(filter(serves, common))[: round(share * size)]
        used = _tally(counts, samples.pool, terms)
        rates = per_word.astype(np.float32) @ used / len(used)
        points = _departures(used, words, rates)
        centres = samples.shares @ points
        points -= centres[samples.labels]

        within = np.einsum("ij,ij->j", points, points) / len(points)
        within += 0.1 * within.mean() + 1e-12  # a rare term's variance is often underestimated
        weights = within**-0.5

        axes, damping = _main_axes(points * weights, min(_WITHIN, len(points) // 4))
        # The few main axes between writers are period and genre.
        centres = _damp(centres * weights, axes, damping)
        many = min(_BETWEEN, len(centres) // 3) if len(centres) > 5 else 0
        more, rest = _main_axes(centres, many)
        return cls(
            terms, rates, weights, Bytes.of(np.vstack([axes, more])), np.append(damping, rest)
        )

    @cached_property
    def families(self) -> np.ndarray:
        """Each term's."""
        return np.repeat(np.array(list(self.terms), object), list(map(len, self.terms.values())))

    @cached_property
    def wording(self) -> np.ndarray:
        """Which terms are made of words alone, and so are the same in any edition."""
        alone = [
            term.isalpha()
            if family == "characters"
            else FAMILIES[family].words_alone and not has_marks(term)
            for family, terms in self.terms.items()
            for term in terms
        ]
        return np.array(alone)

    @cached_property
    def _wording_axes(self) -> tuple[np.ndarray, np.ndarray]:
        """Cut down to the words, the axes are no longer square to each other. The damping is
        spread over new ones that are, and brought back to its full strength."""
        cut = self.axes.values[:, self.wording]
        if not len(cut):
            return cut, self.damping
        with blas_threads(1):  # so that a saved model rounds as it did in training
            basis, mix = np.linalg.qr(unit_length(cut).T)
            damping, turn = np.linalg.eigh(mix * self.damping @ mix.T)
            return (basis @ turn).T, damping.clip(0, 1)

    def tally(self, counts: Counts, passages: sparse.csr_array) -> np.ndarray:
        return _tally(counts, passages, self.terms)

    def weighted(self, used: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From a tally to each term's departure from its usual rate, before any damping."""
        points = _departures(used, words, self.rates)
        points *= self.weights
        return points

    def damp(self, points: np.ndarray) -> np.ndarray:
        return _damp(points, self.axes.values, self.damping)

    def place(self, used: np.ndarray, words: np.ndarray) -> list[np.ndarray]:
        """From a tally to [passages, terms]: once on all the terms, and once on words alone."""
        points, alone = self.weighted(used, words), self.wording
        return [
            self.damp(points),
            _damp(points[:, alone], *self._wording_axes),
        ]


def _tally(counts: Counts, passages: sparse.csr_array, terms: Terms) -> np.ndarray:
    return np.hstack([table(counts, family).select(t, passages) for family, t in terms.items()])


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
    """The `n` main axes, and what must go from each to bring it down to the next one's level."""
    from sklearn.utils.extmath import randomized_svd  # slow to import, and only fitting needs it

    _, sizes, axes = randomized_svd(unit_length(rows), n + 1, n_iter=2, random_state=0)
    return axes[:-1], 1 - sizes[-1] / np.maximum(sizes[:-1], 1e-12)


def _damp(points: np.ndarray, axes: np.ndarray, damping: np.ndarray) -> np.ndarray:
    return points - (points @ axes.T * damping) @ axes
