"""Share long jobs between two processes."""

from collections.abc import Callable, Iterable
from pathlib import Path

from joblib import Parallel, delayed, parallel_config

from stylonet.library.shipped import language_code


def in_parallel[T, R](job: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Each process keeps to one core, so that its sums are the same on any number of them."""
    with parallel_config("loky", inner_max_num_threads=1):
        return Parallel(2)(map(delayed(job), items))


def by_language(pools: Iterable[Path]) -> list[list[Path]]:
    """The language with most pools comes first, so that it is not left to run alone."""
    languages: dict[str, list[Path]] = {}
    for pool in pools:
        languages.setdefault(language_code(pool.name), []).append(pool)
    return sorted(languages.values(), key=len, reverse=True)
