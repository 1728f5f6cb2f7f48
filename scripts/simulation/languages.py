"""Simulate each language's pools, in two processes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Memory

from simulation.pairs import draw_pairs
from simulation.processes import by_language, in_parallel
from simulation.shelves import Shelf
from simulation.trials import Trial, draw_trials

Simulated = tuple[list[Trial], pd.DataFrame]


def simulate_all(pools: Path, cases: int, seed: int, cache: Memory) -> Simulated:
    folders = sorted(path for path in pools.iterdir() if path.is_dir())
    job = partial(cache.cache(simulate), cases=cases, seed=seed)
    trials, pairs = zip(*in_parallel(job, by_language(folders)), strict=True)
    return [trial for own in trials for trial in own], pd.concat(pairs, ignore_index=True)


def simulate(folders: Sequence[Path], cases: int, seed: int) -> Simulated:
    """Cases and pairs, from one language's pools."""
    shelf = Shelf(folders, np.random.default_rng(seed))
    trials = [trial for pool in shelf.pools for trial in draw_trials(shelf, pool, cases, seed)]
    return trials, draw_pairs(shelf, seed)
