"""Rebuild the shipped library. Usage: python scripts/build_references.py POPULATIONS"""

import shutil
import sys
from collections import defaultdict
from collections.abc import Container, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from simulation.pools import is_typed, of_strangers
from stylonet.audit.audit import audit_population
from stylonet.library.building import Pool, build
from stylonet.library.shipped import SHIPPED, language_code, sources
from stylonet.network.threads import blas_threads
from stylonet.reading.documents import Corpus
from stylonet.reading.layouts import read_corpus
from stylonet.storage.references import save_library


def build_libraries(
    pools: Iterable[Path], into: Path, without: Container[tuple[str, str | None]] = ()
) -> None:
    """One for each language, `without` some writers, each given as his pool and name."""
    languages = defaultdict(list)
    for pool in pools:
        languages[language_code(pool.name)].append(pool)
    largest_first = sorted(languages.values(), key=len, reverse=True)
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        list(processes.map(partial(_build, into, without), largest_first))


def _build(into: Path, without: Container[tuple[str, str | None]], folders: list[Path]) -> None:
    language = language_code(folders[0].name)
    pools = []
    for folder in folders:
        name = folder.name
        kept = [d for d in read_corpus(folder).documents if (name, d.author) not in without]
        pools.append(Pool(name, audit_population(Corpus(kept)), is_typed(name), of_strangers(name)))
    with blas_threads(1):
        library = build(language, pools)
    shutil.rmtree(into / language, ignore_errors=True)
    save_library(library, into / language)
    print(language, library, flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    shipped = [name for name, source in sources().items() if source.ships != "no"]
    build_libraries((Path(sys.argv[1], name) for name in shipped), SHIPPED)
