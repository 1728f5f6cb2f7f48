"""Whether held-out results could be luck. Works are the trials: their passages err together."""

import numpy as np
from scipy.special import gammaln

SIGNIFICANCE = 0.01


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
    rounds, rows = _rounds(len(owners)), np.arange(len(owners))
    shuffled = np.random.default_rng(0).permuted(np.tile(owners, (rounds, 1)), axis=1)
    as_good = credit[rows, shuffled].sum(axis=1) >= credit[rows, owners].sum() - 1e-12
    return max(float(as_good.sum() + 1) / (rounds + 1), least_p(owners))


def paired_p(gains: np.ndarray) -> float:
    """How often the works' gains add up to as much, either way, with their signs drawn by lot."""
    rounds = _rounds(len(gains))
    sums = np.random.default_rng(0).choice([-1.0, 1.0], (rounds, len(gains))) @ gains
    return float((np.abs(sums) >= abs(gains.sum()) - 1e-9).sum() + 1) / (rounds + 1)


def wilson(share: float, trials: float) -> tuple[float, float]:
    """The 95% interval. The trials need not be a whole number, as SciPy's must."""
    z = 1.959964
    centre = share + z**2 / (2 * trials)
    reach = z * np.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    low, high = np.clip(
        np.array([centre - reach, centre + reach]) / (1 + z**2 / trials), 0, 1
    ).tolist()
    return min(low, share), max(high, share)


def _rounds(units: int) -> int:
    """Draws for a permutation test: fewer where each one costs more."""
    return int(np.clip(1_000_000 // max(units, 1), 1999, 19_999))
