"""Writers whom neither the library nor the judge has seen."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.open_set import Pool, read_pool
from build_references import build_libraries
from stylonet.audit.names import full_name
from stylonet.library.shipped import language_code, sources
from stylonet.storage.models import load_judge

# Without the tested half of every pool. Delete it after a change to the way of counting.
LIBRARIES = Path("outputs", "benchmark-libraries")


def prepare(pools: Iterable[Path]) -> None:
    """Build what is lacking of the libraries of these pools' languages."""
    homes = {language_code(pool.name): pool.parent for pool in pools}
    lacking = {code: home for code, home in homes.items() if not (LIBRARIES / code).exists()}
    folders = [
        lacking[code] / name for name in sources() if (code := language_code(name)) in lacking
    ]
    tested = {(folder.name, name) for folder in folders for name in _tested(folder)}
    persons = {full_name(name) for _, name in tested} - {None}
    twins = {(f.name, w.name) for f in folders for w in f.iterdir() if full_name(w.name) in persons}
    build_libraries(folders, LIBRARIES, tested | twins)


def unseen(path: Path, judges: Path | None) -> tuple[Pool, dict[str, Any]]:
    """Half of a pool's writers, and the settings to try them with. `judges` is a run of
    train_judge, whose judge without this pool stands in for the shipped one."""
    pool = read_pool(path)
    judge = load_judge(judges / "without" / path.name) if judges else load_judge()
    return {a: pool[a] for a in _tested(path) if a in pool}, {"library": LIBRARIES, "judge": judge}


def _tested(pool: Path) -> list[str]:
    return sorted(writer.name for writer in pool.iterdir())[::2]
