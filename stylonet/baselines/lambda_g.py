"""LambdaG (Nini, Halvani, Graner, Gherardi and Ishihara 2024), in any language.

The commonest words stand for the function words, and the rest are masked. A text's score is how
much likelier its sentences are under a model of the candidate's than under other writers'.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylonet.arrays import firsts, ranges
from stylonet.features.counts import Counts
from stylonet.features.tokens import Tokens, is_private
from stylonet.reading.prints import MULTIPLIER
from stylonet.reading.text import STOPS

FUNCTION_WORDS = 200
_ORDER = 10
_DISCOUNT = 0.75
_DRAWS = 20  # models of other writers, among all the candidates
_SENTENCES = 1000  # of a model
_START, _END, _MASK = range(3)
Keys = tuple[np.ndarray, np.ndarray]  # the distinct hashes in order, and each token's place in them


@dataclass(frozen=True, repr=False)
class Sentences:
    """Their `codes` end to end, how many each has, and the number of its writer or text."""

    codes: np.ndarray
    sizes: np.ndarray
    owners: np.ndarray

    @classmethod
    def of(cls, tokens: Tokens, terms: Sequence[str]) -> Sentences:
        index = {term: code for code, term in enumerate(terms, _MASK + 1)}
        codes = np.array([index.get(t.lower(), _MASK) for t in tokens.types], np.uint16)[tokens.ids]
        stops = np.array([t in STOPS for t in tokens.types], bool)[tokens.ids]
        edges = np.union1d(np.flatnonzero(stops[:-1] & ~stops[1:]) + 1, tokens.bounds)
        return cls(codes, np.diff(edges), tokens.bounds.searchsorted(edges[:-1], "right") - 1)

    @classmethod
    def join(cls, parts: Sequence[Sentences]) -> Sentences:
        return cls(
            *(np.concatenate(own) for own in zip(*(vars(p).values() for p in parts), strict=True))
        )

    def __getitem__(self, rows: np.ndarray) -> Sentences:
        starts = np.cumsum(self.sizes) - self.sizes
        return Sentences(
            self.codes[ranges(starts[rows], self.sizes[rows])], self.sizes[rows], self.owners[rows]
        )

    def owned(self, owners: np.ndarray) -> Sentences:
        """With each owner replaced by the one at his number."""
        return Sentences(self.codes, self.sizes, owners[self.owners])

    def some(self, most: int, rng: np.random.Generator) -> Sentences:
        return self[rng.permutation(len(self.sizes))[:most]]

    def grams(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each order, hashes of the n-gram that ends at each token, and of its context. Every
        sentence has starts before it and an end after it."""
        width = self.sizes + _ORDER
        at = ranges(np.cumsum(width) - self.sizes - 1, self.sizes + 1)
        padded = np.full(width.sum(), _START, np.uint64)
        padded[at] = np.insert(self.codes, np.cumsum(self.sizes), _END)
        found = []
        context = np.zeros(len(at), np.uint64)
        for back in range(1, _ORDER + 1):
            found.append((context + padded[at], context))
            context = (context + padded[at - back] + np.uint64(1)) * MULTIPLIER
            context ^= context >> np.uint64(29)
        return found

    def keys(self) -> list[list[Keys]]:
        """The `grams`, sorted once, since they are looked up in many models."""
        return [[np.unique(h, return_inverse=True) for h in pair] for pair in self.grams()]


def kneser_ney(known: Sentences, asked: list[list[Keys]]) -> np.ndarray:
    """The probability of each token of the `asked` grams, interpolated over all the orders."""
    learned = known.grams()
    p = np.full(len(asked[0][0][1]), 1 / (len(np.unique(learned[0][0])) + 1))
    for order, ((grams, contexts), (gram, context)) in enumerate(zip(learned, asked, strict=True)):
        if order + 1 < _ORDER:  # a lower order counts the different words that come before it
            rows = firsts(learned[order + 1][0])
            grams = grams[rows]
            contexts = contexts[rows]
        total = _count(contexts, context)
        kinds = _count(contexts[firsts(grams)], context)
        seen = (_count(grams, gram) - _DISCOUNT).clip(min=0)
        p = np.where(total > 0, (seen + _DISCOUNT * kinds * p) / np.maximum(total, 1), p)
    return p


def _count(among: np.ndarray, keys: Keys) -> np.ndarray:
    (distinct, tokens) = keys
    among = np.sort(among)
    places = distinct.searchsorted(among).clip(max=len(distinct) - 1)
    return np.bincount(places[distinct[places] == among], minlength=len(distinct))[tokens]


@dataclass(frozen=True, repr=False)
class LambdaG:
    """`sentences` are owned by the `candidates`, and by other writers with higher numbers."""

    terms: list[str]
    sentences: Sentences
    candidates: int
    kind: Literal["lambda_g"] = "lambda_g"

    @classmethod
    def fit(cls, terms: list[str], sentences: Sentences, candidates: int) -> LambdaG:
        """It keeps a sample of each writer's, in an order that says nothing of their texts."""
        rng = np.random.default_rng(0)
        owners = sentences.owners
        kept = [sentences[owners == w].some(3 * _SENTENCES, rng) for w in np.unique(owners)]
        return cls(terms, Sentences.join(kept), candidates)

    def scores(self, asked: Sentences, texts: int) -> np.ndarray:
        """[texts, candidates], as logarithms to base ten. Every text meets the same draws."""
        rng = np.random.default_rng(0)
        grams = asked.keys()
        text = np.repeat(asked.owners, asked.sizes + 1)
        scores = np.zeros((texts, self.candidates))
        for candidate in range(self.candidates if len(text) else 0):
            his = self.sentences.owners == candidate
            if size := min(his.sum(), (~his).sum(), _SENTENCES):
                own = self.sentences[his].some(size, rng)
                others = self.sentences[~his]
                draws = [others.some(size, rng) for _ in range(-(-_DRAWS // self.candidates))]
                logs = np.log10(kneser_ney(own, grams))
                logs -= sum(np.log10(kneser_ney(draw, grams)) for draw in draws) / len(draws)
                scores[:, candidate] = np.bincount(text, logs, texts)
        return scores


def sentences_of(counts: Counts, terms: list[str] | None = None) -> tuple[list[str], Sentences]:
    """With all but the `terms` masked. By default, those are the texts' own commonest."""
    kept = terms or counts.once("function words", lambda: function_words(counts.tokens))
    return kept, counts.once(("sentences", *kept), lambda: Sentences.of(counts.tokens, kept))


def function_words(tokens: Tokens) -> list[str]:
    """The commonest words and marks."""
    lower = tokens.respell(str.lower)
    order = np.argsort(-np.bincount(lower.ids), kind="stable")[: 2 * FUNCTION_WORDS]
    return [lower.types[i] for i in order if not is_private(lower.types[i])][:FUNCTION_WORDS]
