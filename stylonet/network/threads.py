"""Share the cores between independent jobs."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch
from threadpoolctl import threadpool_limits

T = TypeVar("T")
R = TypeVar("R")

_AT_A_TIME = 2  # each needs its own memory


def side_by_side(job: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Eigendecompositions and sparse products use a second core badly, so two jobs with half of
    the cores each are done sooner than one after the other with all."""
    cores = torch.get_num_threads()
    if cores < _AT_A_TIME or len(items) < _AT_A_TIME:
        return [job(item) for item in items]
    pool = ThreadPoolExecutor(
        _AT_A_TIME, initializer=torch.set_num_threads, initargs=(cores // _AT_A_TIME,)
    )
    try:
        with threadpool_limits(cores // _AT_A_TIME, "blas"):
            return list(pool.map(job, items))
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)
