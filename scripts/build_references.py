"""Rebuild every shipped reference. Usage: python scripts/build_references.py POPULATIONS"""

import json
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import stylonet
from stylonet.audit.language import INDEX
from stylonet.network.threads import blas_threads
from stylonet.reference.library import SHIPPED, sources


def build(pool: Path) -> dict[str, object]:
    with blas_threads(1):
        reference = stylonet.pretrain(
            stylonet.read_corpus(pool), pool.name, 0, sources()[pool.name].typed
        )
    shutil.rmtree(SHIPPED / pool.name, ignore_errors=True)
    stylonet.save(replace(reference, notes=[]), SHIPPED / pool.name)
    print(reference, reference.accuracy[-1], flush=True)
    return {"writers": reference.writers, "common": reference.common}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    names = [name for name, source in sources().items() if source.ships]
    with ProcessPoolExecutor(2) as processes:
        entries = processes.map(build, [Path(sys.argv[1], name) for name in names])
        index = dict(zip(names, entries, strict=True))
    INDEX.write_text(json.dumps(index, ensure_ascii=False, separators=(",", ":")), "utf-8")
