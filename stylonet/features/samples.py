"""Cut known texts into the samples that a network learns from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from stylonet.arrays import numbered, ranges
from stylonet.features.counts import Counts

MOST_SAMPLES = 2000  # training takes the cube of this, so a large corpus gets longer samples
_FULL_WORK = 2000  # words; a longer work weighs no more, so a novel does not outweigh a letter


@dataclass(frozen=True)
class Samples:
    """`pool` is [samples, segments]. The `labels` number the authors who have a sample, in their
    order. `texts` has the one in which each sample starts, and `sizes` its weight before the
    authors are evened out. If `merged`, a sample may hold several works.
    """

    pool: sparse.csr_array
    labels: np.ndarray
    works: np.ndarray
    texts: np.ndarray
    sizes: np.ndarray
    merged: bool = False

    @cached_property
    def weights(self) -> np.ndarray:
        """They average one, and sum alike for each author."""
        weights = self.sizes / np.bincount(self.labels, self.sizes)[self.labels]
        return weights / weights[weights > 0].mean()

    def among(self, kept: np.ndarray) -> Samples:
        """The same rows, with no weight on those that are not `kept`."""
        return replace(self, sizes=self.sizes * kept)

    @property
    def shares(self) -> np.ndarray:
        """[authors, samples]: multiplying by it gives each author's weighted mean."""
        weighted = (self.labels == np.arange(self.labels.max() + 1)[:, None]) * self.weights
        return (weighted / weighted.sum(axis=1, keepdims=True)).astype(np.float32)


def weighed(words: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """What stretches of so many words count for. Each lies in a part, which is what one author
    wrote of one work, and no part counts for more than a full work."""
    total = np.bincount(parts, words)[parts]
    return words * np.minimum(_FULL_WORK / np.maximum(total, 1), 1)


def cut_samples(
    counts: Counts,
    texts: np.ndarray,
    labels: np.ndarray,
    works: np.ndarray,
    words: int,
    most: float = MOST_SAMPLES,
) -> Samples:
    """Cut each work among `texts` into equal samples of about `words` words, or longer ones if
    there would be over `most`."""
    texts = texts[np.lexsort((works[texts], labels[texts]))]
    segments = ranges(counts.first[texts], counts.sizes[texts])
    label = labels[counts.text[segments]]
    work = works[counts.text[segments]]
    size = counts.words[segments]

    opens = np.concatenate([[True], (np.diff(label) != 0) | (np.diff(work) != 0)])
    part = np.cumsum(opens) - 1
    total = np.bincount(part, size)
    cuts = np.maximum(np.round(total / max(words, size.sum() / most)), 1)
    middle = np.cumsum(size) - size / 2 - (np.cumsum(total) - total)[part]
    piece = (middle / total[part] * cuts[part]).astype(int)
    sample = np.cumsum(opens | (np.diff(piece, prepend=0) != 0)) - 1
    # Where short works are very many, neighbours by one author share a sample.
    if (merged := round((sample[-1] + 1) / most)) > 1:
        sample = sample // merged + label
    _, first, sample = np.unique(sample, return_index=True, return_inverse=True)

    sizes = np.bincount(sample, weighed(size, part))
    cells = np.ones(len(segments), np.float32), (sample.astype(np.int32), segments.astype(np.int32))
    pool = sparse.csr_array(cells, shape=(len(first), len(counts.text)))
    present = numbered(label[first])
    return Samples(pool, present, work[first], counts.text[segments[first]], sizes, merged > 1)
