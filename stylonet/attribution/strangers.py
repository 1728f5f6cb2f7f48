"""Tell a candidate's text from a stranger's, with limits set by the held-out known texts."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylonet.arrays import Array
from stylonet.attribution.holdout import Passages
from stylonet.features.counts import Counts
from stylonet.features.families import word_table

_HABITS = 100  # the commonest words
_BANDWIDTH = 0.5  # in log length, over which held-out passages inform a limit
# The bar stands above a stranger's usual score by the larger of these shares: of the way to the
# true author's usual score, and of that score's standard deviation. Few candidates say little
# about strangers, who lean to one side of a two-way split by chance, so the shares are then larger.
_CANDIDATES = 2, 3, 5, 9
_OF_GAP = 0.7, 0.55, 0.47, 0.4
_OF_NOISE = 1.8, 1.35, 1.1, 0.9


@dataclass(frozen=True)
class Habits:
    """Each author's rates of the commonest words, and how much they vary between texts.

    The network only knows what parts the candidates. A stranger may differ in what they share.
    """

    terms: list[str]
    rates: Array
    variance: Array
    words: Array  # per author, as are the texts: what the rates rest on
    texts: Array

    @classmethod
    def fit(cls, counts: Counts, texts: np.ndarray, labels: np.ndarray) -> "Habits":
        words = counts.words_by_text.rows(texts)
        terms = words.commonest(_HABITS)
        used, lengths, labels = words.select(terms), words.totals, labels[texts]
        member = np.eye(labels.max() + 1)[labels].T
        rates = (member @ used + 0.5) / (member @ lengths)[:, None]
        squares = (_residuals(used, lengths, rates[labels]) ** 2).sum(axis=0)
        freedom = len(texts) / max(len(texts) - len(rates), 1)
        variance = np.maximum(squares * freedom - len(texts) / 4, 0) / lengths.sum()
        return cls(terms, rates, variance, member @ lengths, member.sum(axis=1))

    def departure(
        self, counts: Counts, passages: sparse.csr_array, authors: np.ndarray, longest: float
    ) -> np.ndarray:
        """The log of each passage's mean standardised distance from an author's rates."""
        used, lengths = word_table(counts).select(self.terms, passages), passages @ counts.words
        # The rates are not known well enough to hold a longer text to a finer standard.
        shrink = np.minimum(longest / np.maximum(lengths, 1), 1)
        used, lengths = used * shrink[:, None], lengths * shrink
        # Counting noise and variation between texts blur the author's rates, not just the text's.
        counting = (1 + lengths / self.words[authors]) / 4
        varying = lengths * (1 + 1 / self.texts[authors])
        noise = np.sqrt(counting[:, None] + varying[:, None] * self.variance)
        return np.log(np.abs(_residuals(used, lengths, self.rates[authors]) / noise).mean(axis=1))


def _residuals(used: np.ndarray, lengths: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """After Anscombe's transform, sampling noise has variance 1/4 at any rate and length."""
    return np.sqrt(used + 3 / 8) - np.sqrt(rates * lengths[:, None] + 1 / 8)


@dataclass(frozen=True)
class Limits:
    """At each of `lengths`: the best score that a stranger usually gets, the score that earns a
    name, and the mean and deviation of a true author's departure from habit."""

    lengths: Array
    stranger: Array
    bar: Array
    departure: Array
    deviation: Array

    @classmethod
    def fit(cls, passages: Passages, scores: np.ndarray, departures: np.ndarray) -> "Limits":
        """With its true author struck off the list, a held-out passage is a stranger's."""
        own = np.arange(scores.shape[1]) == passages.labels[:, None]
        true, others = scores[own], scores[~own].reshape(len(scores), -1)
        lengths = np.array([np.median(passages.words[band]) for band in passages.bands()])
        apart = np.log(passages.words / lengths[:, None]) / _BANDWIDTH
        near = np.exp(-(apart**2) / 2) * passages.weights(np.arange(len(true)))
        near /= near.sum(axis=1, keepdims=True)

        def deviation(values: np.ndarray) -> np.ndarray:
            trend = np.interp(np.log(passages.words), np.log(lengths), near @ values)
            return np.sqrt(near @ (values - trend) ** 2)

        stranger = near @ (others.max(axis=1) - others.mean(axis=1))
        gap, noise = (np.interp(scores.shape[1], _CANDIDATES, s) for s in (_OF_GAP, _OF_NOISE))
        margin = np.maximum(gap * (near @ true - stranger), noise * deviation(true))
        # Counting noise alone gives the log of a mean of so many distances this deviation.
        least = 0.75 / np.sqrt(_HABITS)
        spread = np.maximum(deviation(departures), least)
        return cls(lengths, stranger, stranger + margin, near @ departures, spread)

    def at(self, values: np.ndarray, words: np.ndarray) -> np.ndarray:
        return np.interp(np.log(np.maximum(words, 1)), np.log(self.lengths), values)

    def oddness(self, departures: np.ndarray, words: np.ndarray) -> np.ndarray:
        """In standard deviations above the true authors' own texts of that length."""
        return (departures - self.at(self.departure, words)) / self.at(self.deviation, words)
