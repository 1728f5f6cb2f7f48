"""Simulate each language's pools, in two processes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from joblib import Memory, Parallel, delayed

from simulation.pairs import draw_pairs
from simulation.shelves import Shelf
from simulation.trials import Trial, draw_trials
from stylonet.library.shipped import language_code
from stylonet.network.threads import blas_threads

Simulated = tuple[list[Trial], pd.DataFrame]


def simulate_all(pools: Path, cases: int, seed: int, cache: Memory) -> Simulated:
    folders = sorted(path for path in pools.iterdir() if path.is_dir())
    languages = [list(own) for _, own in groupby(folders, lambda f: language_code(f.name))]
    largest_first = sorted(languages, key=len, reverse=True)
    job = delayed(cache.cache(simulate))
    trials, pairs = zip(*Parallel(2)(job(own, cases, seed) for own in largest_first), strict=True)
    return [trial for own in trials for trial in own], pd.concat(pairs, ignore_index=True)


def simulate(folders: Sequence[Path], cases: int, seed: int) -> Simulated:
    """Cases and pairs, from one language's pools."""
    with on_one_core():
        shelf = Shelf(folders, np.random.default_rng(seed))
        trials = [trial for pool in shelf.pools for trial in draw_trials(shelf, pool, cases, seed)]
        return trials, draw_pairs(shelf, seed)


def on_one_core() -> AbstractContextManager[object]:
    """The other core has a process of its own."""
    torch.set_num_threads(1)
    return blas_threads(1)
