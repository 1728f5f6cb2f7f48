"""Writers as centroids in a space of style, and how a passage stands among them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from stylonet.reference.space import READINGS, Placed, Space, length_factor
from stylonet.reference.tallies import Tallies

NEIGHBOURS = 5
# What `Comparison.inputs` gives for each reading. The judge weighs the scores by the conditions.
SCORES = (
    "cosine with the candidate",
    "mean cosine with the others",
    "mean cosine with his neighbours",
    "highest cosine with another",
    "mean of the highest cosines",
    "highest cosine with another of the case",
    "normalised score",  # T-norm
    "cosine, centred on his neighbours",
    "centred product, over that of his own works",
    "product, over that of his own works",
    "lead over the nearest other, over that of his own works",
    "distance from the centre, less that of his own works",
)
CONDITIONS = (
    "length of his centroid",
    "product of his own works",
    "the same, centred on his neighbours",
    "his cosine with the nearest other",
    "his mean cosine with his neighbours",
    "his mean cosine with the others",
    "length of his neighbours' centroid",
    "the normalised score of his own works",
    "his distance from the centre",
    "the text's distance from the centre",
    "the text's mean of the highest cosines",
)


@dataclass(frozen=True, repr=False)
class Comparison:
    """`centroids` has a [writers, terms] for each reading. The `known` writers of the case come
    first, and then any of the reference.

    `habits` is [readings, known, 2]: the mean product of two of a writer's works, and their mean
    distance from the centre. It is NaN where that is not known.
    """

    space: Space
    centroids: list[np.ndarray]
    habits: np.ndarray

    @classmethod
    def fit(cls, space: Space, tallies: Tallies, placed: Placed | None = None) -> "Comparison":
        """`placed` are the samples in the space, if they are at hand."""
        placed = placed or space.place(tallies.counts, tallies.words)
        labels, shares = tallies.labels, tallies.shares
        centroids = [shares @ points for points in placed.points]
        # Where a writer has one work, its samples are set against each other.
        parts = tallies.works * len(labels) + labels
        several = np.bincount(np.unique(parts) % len(labels)) > 1
        units = np.where(several[labels], parts, -1 - np.arange(len(labels)))
        _, first, units = np.unique(units, return_index=True, return_inverse=True)
        pooling = sparse.csr_array((shares.sum(axis=0), (units, np.arange(len(units)))))
        pairs = 1 - np.bincount(labels[first], pooling.sum(axis=1) ** 2)
        habits = []
        for points, centres, sizes in zip(placed.points, centroids, placed.sizes.T, strict=True):
            selves = np.bincount(labels[first], _squares(pooling @ points))
            product = (_squares(centres) - selves) / np.where(pairs > 1e-4, pairs, np.nan)
            habits.append(np.column_stack([product, shares @ sizes]))
        return cls(space, centroids, np.array(habits))

    @property
    def known(self) -> int:
        return self.habits.shape[1]

    def beside(self, others: "Comparison", rows: np.ndarray | slice = slice(None)) -> "Comparison":
        """With some other writers in the same space."""
        pairs = zip(self.centroids, others.centroids, strict=True)
        return replace(self, centroids=[np.vstack([ours, theirs[rows]]) for ours, theirs in pairs])

    def likeness(self, used: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From tallies to [passages, readings, writers + 1]: the products with each centroid, and
        last the distance from the centre."""
        points, sizes = self.space.place(used, words)
        products = [p @ centroids.T for p, centroids in zip(points, self.centroids, strict=False)]
        sizes = sizes[:, : len(products), None]
        return np.concatenate([np.stack(products, axis=1), sizes], axis=2, dtype=float)

    def cosines(self, likeness: np.ndarray) -> np.ndarray:
        """[passages, writers], on all the terms."""
        return likeness[:, 0, :-1] / self.lengths[0]

    @cached_property
    def lengths(self) -> np.ndarray:
        """[readings, writers]"""
        return np.sqrt([_squares(centroids) for centroids in self.centroids]).clip(min=1e-6)

    @cached_property
    def neighbourhoods(self) -> list[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
        """For each reading and each known writer: the weights that average his nearest others, his
        cosines with all the others in order, his neighbours' product with him, and their square."""
        found = []
        for centroids, lengths in zip(self.centroids, self.lengths, strict=True):
            gram, own = (centroids @ centroids.T).astype(float), np.arange(self.known)
            cosines = gram[own] / lengths[own, None] / lengths
            cosines[own, own] = -np.inf
            nearest = np.argsort(-cosines, axis=1)[:, : min(NEIGHBOURS, len(gram) - 1)]
            weights = np.zeros_like(cosines)
            np.put_along_axis(weights, nearest, 1 / max(nearest.shape[1], 1), axis=1)
            products = (weights * gram[own]).sum(axis=1), (weights @ gram * weights).sum(axis=1)
            found.append((weights, _others(cosines, own), *products))
        return found

    def inputs(
        self, likeness: np.ndarray, words: np.ndarray, who: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The SCORES and CONDITIONS of each reading, for each passage against one known writer."""
        rows, scores, conditions = np.arange(len(who)), [], []
        for reading, lengths in enumerate(self.lengths):
            products, size = likeness[:, reading, :-1], likeness[:, reading, -1]
            weights, his, with_him, square = (part[who] for part in self.neighbourhoods[reading])
            usual, usual_size = self.habits[reading, who].T
            cosines, length = products / lengths, lengths[who]
            own, others = cosines[rows, who], _others(cosines, who)
            mean, highest = others.mean(axis=1), others[:, :NEIGHBOURS].mean(axis=1)
            with_them = (products * weights).sum(axis=1)
            centred = own * length - with_them - with_him + square
            usual_centred = usual - 2 * with_him + square
            spans = (length**2 - 2 * with_him + square) * (
                length_factor(words) ** -2 - 2 * with_them + square
            )
            scores += [
                own,
                mean,
                (cosines * weights).sum(axis=1),
                others[:, 0],
                highest,
                _others(cosines[:, : self.known], who)[:, 0],
                _over(own - mean, others.std(axis=1)),
                centred / np.sqrt(spans.clip(min=1e-6)),
                _over(centred, usual_centred),
                _over(own * length, usual),
                _over(own - others[:, 0], usual / length - his[:, 0] * length),
                size - usual_size,
            ]
            near = his[:, 0], his[:, :NEIGHBOURS].mean(axis=1), his.mean(axis=1)
            conditions += [length, usual, usual_centred, *near, np.sqrt(square.clip(min=0))]
            conditions += [_over(usual / length - near[2] * length, his.std(axis=1) * length)]
            conditions += [usual_size, size, highest]
        for _ in range(len(self.lengths), READINGS):  # which a model of format 2 lacks
            scores += [np.full(len(who), np.nan)] * len(SCORES)
            conditions += [np.full(len(who), np.nan)] * len(CONDITIONS)
        return np.column_stack(scores), np.column_stack(conditions)


def _others(values: np.ndarray, who: np.ndarray) -> np.ndarray:
    """Each row without one writer, highest first. NaN if there is no other."""
    rest = -np.sort(np.where(np.arange(values.shape[1]) == who[:, None], np.inf, -values))[:, :-1]
    return rest if rest.shape[1] else np.full((len(who), 1), np.nan)


def _over(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A quotient that stays tame where `b` is near nothing."""
    return np.arcsinh(a / (b.clip(min=0) + 0.005))


def _squares(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows).astype(float)
