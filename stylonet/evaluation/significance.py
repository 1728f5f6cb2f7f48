"""Whether held-out results could be luck. Works are the trials: their passages err together."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import gammaln
lazy from scipy.stats import permutation_test

SIGNIFICANCE = 0.01
_ROUNDS = 4999


def least_p(labels: np.ndarray) -> float:
    """One over the number of ways to deal out these labels: the best that a test can give."""
    return float(np.exp(gammaln(np.bincount(labels) + 1).sum() - gammaln(len(labels) + 1)))


def passes(p_value: float, least: float) -> bool:
    """Few works cannot reach SIGNIFICANCE however well they do. They must then get halfway, in
    logarithms, to the best that they could. That asks about as much of each work at any number."""
    return bool(p_value <= max(SIGNIFICANCE, np.sqrt(least)))


def permutation_p(owners: np.ndarray, credit: np.ndarray) -> float:
    """How often the works' authors, shuffled, get as much `credit` ([works, authors]) as the true
    `owners`. Every author counts equally."""
    credit = credit / np.maximum(np.bincount(owners, minlength=credit.shape[1]), 1)
    rows = np.arange(len(owners))
    found = _test(
        owners, lambda dealt, axis: credit[rows, dealt.astype(int)].sum(axis), "pairings", "greater"
    )
    return max(found, least_p(owners))


def paired_p(gains: np.ndarray) -> float:
    """How often the works' gains add up to as much, either way, with their signs drawn by lot."""
    return _test(gains, np.sum, "samples", "two-sided") if len(gains) > 1 else 1.0


def wilson(share: float, trials: float) -> tuple[float, float]:
    """The 95% interval. The trials need not be a whole number, as SciPy's must."""
    z = 1.959964
    centre = share + z**2 / (2 * trials)
    reach = z * np.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    low, high = np.clip(
        np.array([centre - reach, centre + reach]) / (1 + z**2 / trials), 0, 1
    ).tolist()
    return min(low, share), max(high, share)


def _test(values: np.ndarray, statistic: Callable[..., Any], kind: str, side: str) -> float:
    options = {"permutation_type": kind, "alternative": side, "vectorized": True, "batch": 500}
    return float(
        permutation_test((values,), statistic, n_resamples=_ROUNDS, rng=0, **options).pvalue
    )
