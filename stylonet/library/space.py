"""A space of style, in which texts by one hand lie together whatever their subject or kind.

The idea is speaker verification's within-class normalisation (Hatch, Kajarekar and Stolcke 2006):
the directions in which one author's texts vary, such as the share of dialogue, are damped. So are
those in which kinds of writing differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from scipy import sparse
lazy from sklearn.utils.extmath import randomized_svd

from stylonet.arrays import firsts, numbered
from stylonet.baselines.delta import author_means, unit_length
from stylonet.features.families import FAMILIES
from stylonet.features.folding import Spelling
from stylonet.library.tallies import SAMPLE_WORDS, Tallies, Terms, flat
from stylonet.reading.text import has_marks
from stylonet.settings import FamilyName

# Likeness is read on all the terms; on words alone, which no editor's marks can sway; and with
# nothing damped, which shows the kind of writing.
READINGS = ("style", "words", "genre")
STYLE, WORDS, GENRE = range(len(READINGS))

_AXES = 150  # the most that are damped; more gain nothing
_WRITER = 3**-0.5  # the weight of a writer's departure, to a sample's
_KIND = 6.0  # and that of a kind's
_KNEE = 0.5  # standard deviations, past which a departure counts only by its logarithm
_STEPS = 4  # to a standard deviation, in a matrix of bytes


@dataclass(frozen=True)
class Bytes:
    """A matrix at a byte a number. Its steps are coarse, so that a wheel packs it small."""

    codes: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, steps: int = _STEPS) -> Bytes:
        widest = np.abs(rows).max(axis=1, keepdims=True, initial=1e-12) / 127
        scales = np.maximum(widest, rows.std(axis=1, keepdims=True) / steps)
        return cls(np.round(rows / scales).astype(np.int8), scales.astype(np.float32))

    @property
    def values(self) -> np.ndarray:
        return self.codes * self.scales

    def followed_by(self, more: Bytes) -> Bytes:
        return Bytes(np.vstack([self.codes, more.codes]), np.vstack([self.scales, more.scales]))


@dataclass(frozen=True, repr=False)
class Points:
    """`rows` of a space, with what their products in each reading are made of: their `marks`, and
    how far they lie along the axes of `style` and of `words`."""

    rows: np.ndarray
    marks: np.ndarray
    style: np.ndarray
    words: np.ndarray

    @property
    def parts(self) -> tuple[np.ndarray, ...]:
        return self.rows, self.marks, self.style, self.words

    def __getitem__(self, which: np.ndarray | slice) -> Points:
        return Points(*(part[which] for part in self.parts))

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def join(cls, several: Sequence[Points]) -> Points:
        return cls(*map(np.vstack, zip(*(points.parts for points in several), strict=True)))

    def sums(self, weights: sparse.csr_array) -> Points:
        return Points(*(weights @ part for part in self.parts))

    def products(self, other: Points) -> np.ndarray:
        """[these, READINGS, the others]"""
        pairs = zip(self.parts, other.parts, strict=True)
        return _readings(*(ours @ theirs.T for ours, theirs in pairs))

    def cosines(self, other: Points) -> np.ndarray:
        """As the products are."""
        return self.products(other) / np.sqrt(self.squares[:, :, None] * other.squares.T)

    def row_products(self, other: Points) -> np.ndarray:
        """[these, READINGS]: each with the other's in the same row."""
        pairs = zip(self.parts, other.parts, strict=True)
        return _readings(*(np.einsum("ij,ij->i", ours, theirs) for ours, theirs in pairs))

    @cached_property
    def squares(self) -> np.ndarray:
        return self.row_products(self).clip(min=1e-12)


def _readings(
    whole: np.ndarray, marks: np.ndarray, style: np.ndarray, words: np.ndarray
) -> np.ndarray:
    return np.stack([whole - style, whole - marks - words, whole], axis=1)


@dataclass(frozen=True, repr=False)
class Space:
    """Texts are counted under the `spelling`. Per term: its usual rate per word, and its weight.

    With the `axes` A and their `strengths` S, a product is taken through (I + A'SA)⁻¹.
    """

    spelling: Spelling | None
    terms: Terms
    rates: np.ndarray
    weights: np.ndarray
    axes: Bytes
    strengths: np.ndarray

    @classmethod
    def fit(
        cls, spelling: Spelling | None, tallies: Tallies, kinds: np.ndarray | None = None
    ) -> Space:
        """`kinds` numbers each sample's kind of writing, if there are several."""
        per_word = tallies.shares.mean(axis=0) / np.maximum(tallies.words, 1)
        rates = per_word.astype(np.float32) @ tallies.counts
        rows = _departures(tallies.counts, tallies.words, rates)
        within = np.square(rows - (tallies.shares @ rows)[tallies.labels]).mean(axis=0)
        within += within.mean() + 1e-12  # a rare term's variance is often underestimated
        weights = within**-0.5
        rows *= weights
        return cls(spelling, tallies.terms, rates, weights, *_main_axes(rows, tallies, kinds))

    def extended(self, tallies: Tallies) -> Space:
        """With the axes of one more kind of writing."""
        rows = self.weighted(tallies.counts, tallies.words)
        axes, strengths = _main_axes(rows, tallies, np.zeros(len(rows), int))
        return replace(
            self, axes=self.axes.followed_by(axes), strengths=np.append(self.strengths, strengths)
        )

    @cached_property
    def families(self) -> np.ndarray:
        """Each term's."""
        return np.repeat(np.array(list(self.terms), object), list(map(len, self.terms.values())))

    @cached_property
    def words_alone(self) -> np.ndarray:
        """Which terms are made of words alone, and so are the same in any edition."""
        return np.array([_words_alone(*term) for term in flat(self.terms)], bool)

    @cached_property
    def _damping(self) -> np.ndarray:
        """[2, axes, terms]: for style and for words, the B for which that inverse is I - B'B."""
        found = []
        for kept in (1, self.words_alone):
            axes = self.axes.values.astype(float) * kept
            core = np.linalg.cholesky(np.diag(1 / self.strengths) + axes @ axes.T)
            found.append(np.linalg.inv(core) @ axes)  # by Woodbury's identity
        return np.array(found, self.strengths.dtype)

    def weighted(self, used: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From a tally to each term's departure from its usual rate."""
        rows = _departures(used, words, self.rates)
        rows *= self.weights
        return rows

    def points(self, rows: np.ndarray) -> Points:
        style, words = (rows @ axes.T for axes in self._damping)
        return Points(rows, rows.compress(~self.words_alone, axis=1), style, words)

    def place(self, used: np.ndarray, words: np.ndarray) -> tuple[Points, np.ndarray]:
        """Points that keep only their direction, and the logs of how far from the space's centre
        they lay, [passages, READINGS]."""
        rows = self.weighted(used, words)
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(min=1e-12)
        scale = (lengths * length_factor(words)).astype(np.float32)[:, None]
        rows /= scale
        points = self.points(rows)
        return points, np.log(scale * np.sqrt(points.squares * np.maximum(words, 1)[:, None]))

    def centroids(self, tallies: Tallies) -> Points:
        """A point for each of their writers."""
        return self.place(tallies.counts, tallies.words)[0].sums(tallies.shares)

    def embedded(self, rows: np.ndarray) -> np.ndarray:
        """Rows whose plain products with each other are their cosines in style."""
        _, taken, axes = np.linalg.svd(self._damping[STYLE], full_matrices=False)
        return unit_length(rows - rows @ axes.T * (1 - np.sqrt(1 - taken**2)) @ axes)

    def damped(self, rows: np.ndarray) -> np.ndarray:
        """Rows whose plain product with another is that in style."""
        return rows - rows @ self._damping[STYLE].T @ self._damping[STYLE]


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


def _main_axes(
    rows: np.ndarray, tallies: Tallies, kinds: np.ndarray | None
) -> tuple[Bytes, np.ndarray]:
    """Of each sample's departure from its writer, each writer's from his kind, and each kind's from
    the centre. An axis is the stronger, the further it stands out from the first one left out."""
    labels = tallies.labels
    writers = tallies.shares @ rows
    several = np.bincount(labels)[labels] > 1
    parts = [unit_length(rows[several] - writers[labels[several]])]
    if kinds is None:
        parts.append(_WRITER * unit_length(writers - writers.mean(axis=0)))
    else:
        his_kind = numbered(kinds[firsts(labels)])
        centres = author_means(writers, his_kind)
        parts += [_WRITER * unit_length(writers - centres[his_kind]), _KIND * unit_length(centres)]
    stack = np.vstack(parts, dtype=np.float32)
    many = min(_AXES, min(stack.shape) // 4)
    _, sizes, axes = randomized_svd(stack, many + 1, n_iter=3, random_state=0)
    energies = 1 + sizes**2
    strengths = np.square(energies[:-1] / energies[-1]) - 1
    return Bytes.of(axes[:-1], 2 * _STEPS), strengths.clip(min=1e-6).astype(np.float32)
