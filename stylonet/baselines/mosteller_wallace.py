"""Mosteller and Wallace's (1964) method: independent word counts, with shrunk rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import gammaln

from stylonet.features.families import listed_words
from stylonet.features.ngrams import Table

_POOL = 500  # the commonest words, among which markers are sought
_MARKERS = 30  # for two authors; four more for each further one
_PRIOR = 2.0  # occurrences at the common rate, credited to every author


@dataclass(frozen=True, eq=False)
class LogOdds:
    """Each word's log odds for the likeliest author over the second, both given by index."""

    best: int
    second: int
    terms: list[str]
    values: np.ndarray

    @property
    def words(self) -> dict[str, float]:
        return dict(zip(self.terms, self.values.tolist(), strict=True))


@dataclass(frozen=True)
class MostellerWallace:
    """`rates` is [authors, terms], per word of text.

    A count with mean m has variance m(1 + burstiness): negative binomial, and Poisson at zero.
    """

    terms: list[str]
    rates: np.ndarray
    burstiness: np.ndarray
    kind: Literal["mosteller_wallace"] = "mosteller_wallace"

    @classmethod
    def fit(
        cls, words: Table, labels: np.ndarray, markers: Sequence[str], poisson: bool
    ) -> MostellerWallace:
        terms = list(markers) if markers else words.commonest(_POOL)
        counts = _counts(words, terms)
        lengths = words.totals
        member = np.eye(labels.max() + 1)[labels].T
        used = member @ counts
        written = (member @ lengths)[:, None]
        common = ((used + 0.5) / written).mean(axis=0)
        rates = (used + _PRIOR) / (written + _PRIOR / common)

        expected = rates[labels] * lengths[:, None]
        excess = ((counts - expected) ** 2).sum(axis=0) / expected.sum(axis=0) - 1
        burstiness = np.maximum(excess, 0)
        # A good marker differs between the authors by much more than within them.
        merit = np.sqrt(rates).var(axis=0) / (1 + burstiness) ** 2
        size = len(terms) if markers else _MARKERS + 4 * (len(rates) - 2)
        best = np.sort(np.argsort(-merit, kind="stable")[:size])
        return cls([terms[i] for i in best], rates[:, best], burstiness[best] * (not poisson))

    def log_likelihoods(
        self, counts: np.ndarray, lengths: np.ndarray, rates: np.ndarray
    ) -> np.ndarray:
        """[texts, terms], less a part that does not depend on the rates."""
        mean = np.maximum(lengths, 1)[:, None] * rates
        delta = np.maximum(self.burstiness, 1e-7)  # which is Poisson, as near as makes no odds
        logs = mean * (-np.log1p(delta) / delta)
        # Most counts are zero, and the gamma function is slow.
        used = np.nonzero(counts)
        shape = mean[used] / delta[used[1]]
        logs[used] += gammaln(counts[used] + shape) - gammaln(shape)
        return logs

    def scores(self, words: Table) -> np.ndarray:
        seen = _counts(words, self.terms), words.totals
        return np.column_stack([self.log_likelihoods(*seen, r).sum(axis=1) for r in self.rates])

    def log_odds(self, words: Table, scores: np.ndarray) -> list[LogOdds]:
        seen = _counts(words, self.terms), words.totals
        ranks = np.argsort(-scores, axis=1, kind="stable")[:, :2]
        first, second = (self.log_likelihoods(*seen, self.rates[a]) for a in ranks.T)
        pairs = zip(ranks.tolist(), first - second, strict=True)
        return [LogOdds(a, b, self.terms, odds) for (a, b), odds in pairs]


def _counts(words: Table, terms: list[str]) -> np.ndarray:
    return listed_words(words, tuple(terms)).counts.toarray().astype(float)
