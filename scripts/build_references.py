"""Rebuild the shipped library. Usage: python scripts/build_references.py POPULATIONS"""

import shutil
import sys
from collections.abc import Container, Iterable
from functools import partial
from pathlib import Path

from simulation.pools import is_typed, of_strangers
from simulation.processes import by_language, in_parallel
from stylonet.audit.audit import audit_population
from stylonet.library.building import Pool, build
from stylonet.library.shipped import SHIPPED, language_code, sources
from stylonet.reading.documents import Corpus
from stylonet.reading.layouts import read_corpus
from stylonet.storage.references import save_library


def build_libraries(
    pools: Iterable[Path], into: Path, without: Container[tuple[str, str | None]] = ()
) -> None:
    """One for each language, `without` some writers, each given as his pool and name."""
    in_parallel(partial(_build, into, without), by_language(pools))


def _build(into: Path, without: Container[tuple[str, str | None]], folders: list[Path]) -> None:
    language = language_code(folders[0].name)
    pools = []
    for folder in folders:
        name = folder.name
        kept = [d for d in read_corpus(folder).documents if (name, d.author) not in without]
        pools.append(Pool(name, audit_population(Corpus(kept)), is_typed(name), of_strangers(name)))
    library = build(language, pools)
    shutil.rmtree(into / language, ignore_errors=True)
    save_library(library, into / language)
    print(language, library, flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    shipped = [name for name, source in sources().items() if source.ships != "no"]
    build_libraries((Path(sys.argv[1], name) for name in shipped), SHIPPED)
