"""Test each fusion on kinds of writing that it has not seen, and set thresholds by those tests."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from simulation.fusions import Design, log_odds, train_fusion
from simulation.pools import kind_of, of_strangers
from stylonet.library.shipped import sources
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.rule import Rule

# The policy. The share of strangers that may reach the bar for a name:
FALSE_NAMES = 0.03
# And the shares that pass each test of kind: of writers whose kind the library has, of those whose
# kind is rightly stated, of a candidate's true peers, and of texts that are from elsewhere.
PASSING = {"library": 0.85, "stated": 0.98, "case": 0.85, "elsewhere": 0.8}

Watch = Callable[[str, int, float], None]
_FOLDS = 5


class Tests:
    """Trains each fusion on all the rows, and once without each fold of the kinds."""

    def __init__(self, seed: int, watch: Watch) -> None:
        self._seed = seed
        self._watch = watch
        self._trained: dict[str | None, dict[str, Fusion]] = defaultdict(dict)

    def train(self, name: str, design: Design, rows: pd.DataFrame) -> None:
        touched = {pools: set(map(fold_of, pools.split())) for pools in rows.pools.unique()}
        for fold in (*sorted(set().union(*touched.values())), None):
            rest = rows.pools.isin([pools for pools, own in touched.items() if fold not in own])
            watch = partial(self._watch, f"{name}/{f'without_{fold}' if fold else 'shipped'}")
            self._trained[fold][name] = train_fusion(rows[rest], design, self._seed, watch)

    def log_odds(self, name: str, rows: pd.DataFrame) -> pd.Series:
        """Each by a fusion that has not seen its kind."""
        by_pool = [log_odds(self.fusions(pool)[name], own) for pool, own in rows.groupby("pool")]
        return pd.concat(by_pool).loc[rows.index]

    def fusions(self, without: str | None = None) -> dict[str, Fusion]:
        """Those that were trained `without` a pool's kind, or else on all."""
        return self._trained[without and fold_of(without)]


@cache
def fold_of(pool: str) -> str:
    """The kinds are dealt into folds, with some of each form in each. A language's novels are one
    kind. A pool that stylonet does not list is a fold of its own."""
    if pool not in sources():
        return pool
    kinds = sorted(
        {(sources()[name].form, kind_of(name)) for name in sources() if not of_strangers(name)}
    )
    return f"fold_{[kind for _, kind in kinds].index(kind_of(pool)) % _FOLDS}"


def passed_by(fits: ArrayLike, test: str) -> float:
    """The threshold of a test, given the fits of those who ought to pass it."""
    return float(np.quantile(np.asarray(fits), 1 - PASSING[test]))


def least_bar(strangers: pd.DataFrame) -> float:
    """The least ratio, in tenths, that few enough of them reach."""
    ratios = np.exp(strangers.log_ratio)
    share = 1 - FALSE_NAMES
    reached = np.quantile(ratios, share, weights=strangers.weight, method="inverted_cdf")
    return max(np.ceil(10 * reached) / 10, Rule.over_stranger)
