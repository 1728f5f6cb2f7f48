"""The imposters method (Koppel and Winter 2014; Kestemont and others 2016)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylonet.features.ngrams import Table

_ROUNDS = 100
_IMPOSTERS = 30
_FEATURES = 0.5


@dataclass(frozen=True)
class Imposters:
    """The score is the share of rounds, each on some of the terms and some of the other writers'
    samples, in which one of the `author`'s samples is nearest by min-max distance.

    It is no probability, and it rises when the other writers are ill matched. The samples are
    [samples, terms]: rates of character n-grams, times `scale`.
    """

    terms: list[str]
    scale: np.ndarray
    author: np.ndarray
    others: np.ndarray
    kind: Literal["imposters"] = "imposters"

    @classmethod
    def fit(cls, terms: list[str], author: np.ndarray, others: np.ndarray) -> Imposters:
        """From the samples' counts.

        A longer sample is nearer to any text, so the others' are thinned to the author's size.
        """
        kept = author.sum(axis=1).mean() / np.maximum(others.sum(axis=1, keepdims=True), 1)
        others = np.random.default_rng(0).binomial(others.astype(int), np.minimum(kept, 1))
        author = _rates(author)
        others = _rates(others)
        deviation = np.vstack([author, others]).std(axis=0)
        scale = np.divide(1, deviation, out=np.zeros_like(deviation), where=deviation > 0)
        return cls(terms, scale, author * scale, others * scale)

    def scores(self, ngrams: Table) -> np.ndarray:
        """[texts, 1]. Every text meets the same draws, so that none depends on the others."""
        rng = np.random.default_rng(0)
        own = len(self.author)
        features = (rng.random((len(self.terms), _ROUNDS)) < _FEATURES).astype(np.float32)
        absent = rng.random((len(self.others), _ROUNDS)).argsort(axis=0) >= _IMPOSTERS
        samples = np.vstack([self.author, self.others])
        scores = []
        for text in _rates(ngrams.select(self.terms)) * self.scale:
            shared, total = (f(samples, text) @ features for f in (np.minimum, np.maximum))
            alike = shared / np.maximum(total, 1e-12)
            nearest_other = np.where(absent, 0, alike[own:]).max(axis=0, initial=0)
            scores.append(np.mean(alike[:own].max(axis=0) > nearest_other))
        return np.array(scores).reshape(-1, 1)


def _rates(counts: np.ndarray) -> np.ndarray:
    return (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).astype(np.float32)
