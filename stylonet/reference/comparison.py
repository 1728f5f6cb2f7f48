"""How near a passage lies to each known writer, in a space of style."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from stylonet.baselines.delta import unit_length
from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.samples import Samples
from stylonet.features.tokens import ranges
from stylonet.reference.space import SAMPLE_WORDS, Space

# A space learned from other writers has a true centre, and angles from it mean something. One
# learned from a few candidates has its centre between them, so only distances tell.
Measure = Literal["similarity", "distance"]
_MOST_WINDOWS = 20
_CELLS = 4_000_000  # numbers placed at a time


@dataclass(frozen=True, repr=False)
class Comparison:
    """`centroids` has a [writers, terms] for each reading: all the terms, and then words alone.
    `rates` are the writers' own per 1,000 words, to show beside the evidence.

    A long passage is read in windows of `window` words, since no known text shows how a longer
    one would score. `scatter` is the usual squared distance of a candidate's sample.
    """

    space: Space
    measure: Measure
    centroids: list[np.ndarray]
    rates: np.ndarray
    scatter: np.ndarray
    window: int

    @classmethod
    def fit(
        cls,
        space: Space,
        measure: Measure,
        counts: Counts,
        samples: Samples,
        window: int,
        candidates: int | None = None,
    ) -> "Comparison":
        words = samples.pool @ counts.words
        used = space.tally(counts, samples.pool)
        points = _points(space, measure, used, words)
        centroids = [samples.shares @ reading for reading in points]
        rates = ((samples.shares * 1000 / words).astype(np.float32) @ used).astype(np.float16)
        weights = samples.shares[:candidates].mean(axis=0) * _noise(words)
        scatter = [
            weights @ np.square(reading - centres[samples.labels]).sum(axis=1)
            for reading, centres in zip(points, centroids, strict=True)
        ]
        return cls(space, measure, centroids, rates, np.maximum(scatter, 1e-9), window)

    @property
    def gram(self) -> np.ndarray:
        """[readings, writers, writers]: the centroids' products."""
        return np.stack([centroids @ centroids.T for centroids in self.centroids])

    def windows(
        self, counts: Counts, starts: np.ndarray, sizes: np.ndarray
    ) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Windows that cover each run of segments, and the matrix that averages over them."""
        width = np.minimum(sizes, self.window // SEGMENT)
        # A passage a little over the width is not worth a second window.
        many = np.clip(np.ceil(sizes / width - 0.15), 1, _MOST_WINDOWS).astype(int)
        owner, step = np.repeat(np.arange(len(sizes)), many), ranges(np.zeros_like(many), many)
        begins = starts[owner] + step * (sizes - width)[owner] // np.maximum(many - 1, 1)[owner]
        mean = sparse.csr_array((1 / many[owner], (owner, np.arange(len(owner)))))
        return counts.passages(begins, width[owner]), mean

    def scores(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """[passages, readings, writers], highest for the nearest writer."""
        windows, mean = self.windows(counts, starts, sizes)
        step = max(_CELLS // len(self.space.rates), 1)
        parts = [
            self.score_tally(self.space.tally(counts, part), part @ counts.words)
            for part in (windows[at : at + step] for at in range(0, windows.shape[0], step))
        ]
        scores = np.concatenate(parts)
        return (mean @ scores.reshape(len(scores), -1)).reshape(-1, *scores.shape[1:])

    def score_tally(self, used: np.ndarray, words: np.ndarray) -> np.ndarray:
        readings = []
        for points, centroids, scatter in zip(
            self.points(used, words), self.centroids, self.scatter, strict=True
        ):
            scores = (points @ centroids.T).astype(float)
            if self.measure == "distance":
                squares = np.square(points).sum(axis=1)[:, None] + np.square(centroids).sum(axis=1)
                apart = np.maximum(squares - 2 * scores, 1e-12)
                scores = -np.log(apart * _noise(words)[:, None] / scatter)
            readings.append(scores)
        return np.stack(readings, axis=1)

    def shares(
        self, counts: Counts, texts: np.ndarray, writers: np.ndarray, directions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each term's share in each text's product with its writer's direction, and its rate.

        For similarities the shares add up to the product. For distances they are a first guess.
        """
        windows, mean = self.windows(counts, counts.first[texts], counts.sizes[texts])
        used, words = self.space.tally(counts, windows), windows @ counts.words
        weighted, writers = self.space.weighted(used, words), writers[mean.nonzero()[0]]
        points = self.space.damp(weighted)
        if self.measure == "distance":
            sizes = np.square(points - self.centroids[0][writers]).sum(axis=1) / 2
        else:
            sizes = np.linalg.norm(points, axis=1) * clarity(words)
        weighted *= self.space.damp(directions.astype(np.float32))[writers]  # damping is symmetric
        if windows.shape[0] > len(texts) or words.sum() < counts.lengths[texts].sum():
            used = self.space.tally(counts, counts.whole(texts))  # the rates are the whole text's
        rates = used / np.maximum(counts.lengths[texts], 1)[:, None]
        return (mean / np.maximum(sizes, 1e-12)) @ weighted, rates

    def cosines(self, counts: Counts, others: np.ndarray) -> np.ndarray:
        """[texts, others]: of each whole text with each of these points."""
        windows, mean = self.windows(counts, counts.first[:-1], counts.sizes)
        points = self.points(self.space.tally(counts, windows), windows @ counts.words)[0]
        return unit_length(mean @ points) @ unit_length(others).T

    def points(self, used: np.ndarray, words: np.ndarray) -> list[np.ndarray]:
        return _points(self.space, self.measure, used, words)


def clarity(words: np.ndarray) -> np.ndarray:
    """How a cosine between one author's texts grows with a text's length: 1 at 2,000 words.

    The curve was fitted on novels, and holds about as well for essays, news and fan fiction.
    """
    n = np.maximum(words, 1)
    return (3 * n / (n + 2 * SAMPLE_WORDS)) ** 0.4


def _noise(words: np.ndarray) -> np.ndarray:
    """Evens out most of the fall of squared distances with length."""
    return (np.maximum(words, 1) / SAMPLE_WORDS) ** 0.6


def _points(
    space: Space, measure: Measure, used: np.ndarray, words: np.ndarray
) -> list[np.ndarray]:
    readings = space.place(used, words)
    if measure == "distance":
        return readings
    # So scaled, a product with a centroid has the same mean whatever the lengths of the texts.
    return [unit_length(r) / clarity(words).astype(np.float32)[:, None] for r in readings]
