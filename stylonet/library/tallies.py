"""Samples of writing as counts of common terms. No order of words survives in them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from stylonet.arrays import firsts, numbered, pairs_of, summing
from stylonet.features.counts import Counts
from stylonet.features.families import table
from stylonet.features.samples import Samples, weighed
from stylonet.features.tokens import is_private
from stylonet.reading.text import has_marks
from stylonet.settings import FamilyName

SAMPLE_WORDS = 2000
TERMS = 8000
# Each family's share of the terms, and which of its terms serve. The rest repeat another's.
_FAMILIES: dict[FamilyName, tuple[float, Callable[[str], bool]]] = {
    "stems": (0.23, bool),
    "word_pairs": (0.27, bool),
    "phrases": (0.15, has_marks),
    "characters": (0.3, lambda term: len(term) == 4),
    "punctuation": (0.05, bool),
}

Terms = dict[FamilyName, list[str]]


@dataclass(frozen=True, repr=False)
class Tallies:
    """`counts` is [samples, terms]. Each sample has so many `words`, a writer and a work."""

    terms: Terms
    counts: np.ndarray
    words: np.ndarray
    writers: np.ndarray
    works: np.ndarray

    @classmethod
    def of(cls, counts: Counts, samples: Samples, terms: Terms) -> Tallies:
        words = samples.pool @ counts.words
        return cls(terms, tally(counts, samples.pool, terms), words, samples.labels, samples.works)

    def __getitem__(self, rows: np.ndarray) -> Tallies:
        return Tallies(
            self.terms, self.counts[rows], self.words[rows], self.writers[rows], self.works[rows]
        )

    @property
    def labels(self) -> np.ndarray:
        """The writers who have a sample, numbered from 0."""
        return numbered(self.writers)

    @property
    def firsts(self) -> Tallies:
        """One sample by each writer."""
        return self[firsts(self.writers)]

    @property
    def shares(self) -> sparse.csr_array:
        """[writers, samples]: multiplying by it gives each writer's mean."""
        labels = self.labels
        parts = pairs_of(self.works, labels)
        weights = np.maximum(weighed(self.words, parts), 1e-3)
        weights = (weights / np.bincount(labels, weights)[labels]).astype(np.float32)
        return summing(labels, weights)

    @property
    def rates(self) -> np.ndarray:
        """[writers, terms], per 1,000 words."""
        pooling = summing(self.labels)
        return (1000 * (pooling @ self.counts) / (pooling @ self.words)[:, None]).astype(np.float16)

    def on(self, terms: Terms) -> Tallies:
        """On some of the terms."""
        return replace(
            self, terms=terms, counts=self.counts.take(columns(self.terms, terms), axis=1)
        )


def choose_terms(counts: Counts, samples: Samples) -> Terms:
    """The commonest, whoever wrote the samples."""
    weights = (samples.sizes / (samples.pool @ counts.words)) @ samples.pool
    terms = {}
    for family, (share, serves) in _FAMILIES.items():
        common = table(counts, family).commonest(round(4 * share * TERMS), weights)
        terms[family] = [t for t in common if serves(t) and not is_private(t)][
            : round(share * TERMS)
        ]
    return terms


def tally(counts: Counts, passages: sparse.csr_array, terms: Terms) -> np.ndarray:
    return np.hstack([table(counts, family).select(t, passages) for family, t in terms.items()])


def flat(terms: Terms) -> list[tuple[FamilyName, str]]:
    return [(family, term) for family, own in terms.items() for term in own]


def columns(terms: Terms, some: Terms) -> np.ndarray:
    index = {term: i for i, term in enumerate(flat(terms))}
    return np.array([index[term] for term in flat(some)], int)
