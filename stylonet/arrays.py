"""Arithmetic on arrays that every layer needs."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """``arange(start, start + size)`` for each pair, end to end."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


def offsets_of(sizes: ArrayLike) -> np.ndarray:
    """Where parts of these sizes start when they are laid end to end, and last their total."""
    return np.cumulative_sum(sizes, dtype=np.int64, include_initial=True)


def numbered(values: ArrayLike) -> np.ndarray:
    """Each value's rank among the different ones."""
    return np.unique(values, return_inverse=True)[1]


def pairs_of(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A number for each different pair, such as a work and one who wrote some of it."""
    return numbered(first * (second.max() + 1) + second)


def firsts(groups: np.ndarray) -> np.ndarray:
    """Where each group first occurs."""
    return np.unique(groups, return_index=True)[1]


def summing(groups: np.ndarray, weights: np.ndarray | None = None) -> sparse.csr_array:
    """[groups, rows]: multiplying by it sums each group's rows."""
    cells = np.ones(len(groups), np.float32) if weights is None else weights
    return sparse.csr_array((cells, (groups, np.arange(len(groups)))))
