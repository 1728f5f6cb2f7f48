"""Burrows' Delta and its relatives, as R's stylo defines them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist

from stylonet.features.ngrams import Table
from stylonet.settings import Distance


def distances(
    a: np.ndarray, b: np.ndarray, distance: Distance, mean: np.ndarray, deviation: np.ndarray
) -> np.ndarray:
    """[len(a), len(b)], between rows of word rates whose columns run from the commonest down."""
    n = a.shape[1]
    if distance == "simple":
        return cdist(np.sqrt(a), np.sqrt(b), "cityblock")
    if distance == "minmax":  # 1 - sum of minima / sum of maxima, by way of the differences
        apart = cdist(a, b, "cityblock")
        return 2 * apart / np.maximum(a.sum(axis=1)[:, None] + b.sum(axis=1) + apart, 1e-300)
    a = (a - mean) / deviation
    b = (b - mean) / deviation
    if distance == "cosine_delta":
        return 1 - unit_length(a) @ unit_length(b).T
    if distance == "eder":
        return cdist(a, b, "cityblock", w=(n + 1 - np.arange(n)) / n)
    return cdist(a, b, "cityblock" if distance == "delta" else "euclidean") / max(n, 1)


def unit_length(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-30)


def principal_components(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first two axes, [columns, 2], and the share of the variance along each."""
    centred = np.pad(rows - rows.mean(axis=0), ((0, 1), (0, 1)))  # so that there are two
    _, sizes, axes = np.linalg.svd(centred, full_matrices=False)
    return axes[:2, :-1].T, sizes[:2] ** 2 / max(sizes @ sizes, 1e-30)


def percentages(words: Table, terms: list[str]) -> np.ndarray:
    return 100 * words.select(terms).astype(float) / np.maximum(words.totals, 1)[:, None]


def author_means(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.stack([values[labels == author].mean(axis=0) for author in range(labels.max() + 1)])


@dataclass(frozen=True)
class Delta:
    """Distance to each author's mean rates, with z-scores taken over the training texts."""

    terms: list[str]
    mean: np.ndarray
    deviation: np.ndarray
    centroids: np.ndarray
    distance: Distance = "cosine_delta"
    kind: Literal["delta"] = "delta"

    @classmethod
    def fit(cls, words: Table, labels: np.ndarray, size: int) -> Delta:
        terms = words.commonest(size)
        rates = percentages(words, terms)
        varies = np.ptp(rates, axis=0) > 0
        rates = rates[:, varies]
        terms = [t for t, v in zip(terms, varies, strict=True) if v]
        return cls(
            terms, rates.mean(axis=0), rates.std(axis=0, ddof=1), author_means(rates, labels)
        )

    def using(self, distance: Distance) -> Delta:
        return replace(self, distance=distance)

    def z_scores(self, words: Table) -> np.ndarray:
        return (percentages(words, self.terms) - self.mean) / self.deviation

    def scores(self, words: Table) -> np.ndarray:
        rates = percentages(words, self.terms)
        return -distances(rates, self.centroids, self.distance, self.mean, self.deviation)
