"""Share the cores between independent jobs."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401  (so that the controller finds SciPy's BLAS beside NumPy's)
from threadpoolctl import ThreadpoolController

_AT_A_TIME = 2  # each needs its own memory


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def blas_threads(n: int) -> AbstractContextManager[object]:
    return _blas().limit(limits=n)


def side_by_side[T, R](
    job: Callable[[T], R], items: Sequence[T], limit: Callable[[int], None] = lambda _: None
) -> list[R]:
    """Eigendecompositions and sparse products use a second core badly, so two jobs with half of
    the cores each are done sooner than one after the other with all. An odd one out has them all.

    `limit` sets the number of threads of a library other than the BLAS.
    """
    cores = min((library["num_threads"] for library in _blas().info()), default=1)
    if cores < _AT_A_TIME or len(items) < _AT_A_TIME:
        return [job(item) for item in items]
    paired = len(items) - len(items) % _AT_A_TIME
    pool = ThreadPoolExecutor(_AT_A_TIME, initializer=limit, initargs=(cores // _AT_A_TIME,))
    try:
        with blas_threads(cores // _AT_A_TIME):
            done = list(pool.map(job, items[:paired]))
    finally:
        pool.shutdown(cancel_futures=True)
        limit(cores)
    return [*done, *map(job, items[paired:])]
