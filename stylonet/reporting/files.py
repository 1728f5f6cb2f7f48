"""Write a run's files, so that they appear together and replace nothing."""

import csv
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from stylonet.errors import InputError

JOB = "job.json"  # in a sweep, each job's overrides, and its error if it failed
_FINISHED = (
    "results.json",
    "table.csv",
    "answers.jsonl",
)  # scripts wait for these, so they come last


def within_name(text: str) -> str:
    """As much of it as leaves room in the 255 bytes that a file's name may have."""
    return text.encode()[:200].decode(errors="ignore")


def check_unused(folder: Path, *also: str) -> None:
    """`also` names more files that would be results."""
    results = (*_FINISHED, "model", "reference", "report.html", *also)
    if folder.is_file() or any((folder / name).exists() for name in results):
        raise InputError(f"{folder} already holds results. Choose another folder, or delete it.")


@contextmanager
def publishing(folder: Path, config: str = "") -> Iterator[Path]:
    """A draft folder, whose contents move into `folder` only if the block succeeds."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
        if config:
            (Path(scratch) / "config.yaml").write_text(config, "utf-8")
        yield Path(scratch)
        # Folders go first: renaming one onto another's fails, so two runs cannot interleave.
        drafts = sorted(
            Path(scratch).iterdir(), key=lambda p: (p.is_file(), p.name in _FINISHED, p)
        )
        for draft in drafts:
            if (taken := folder / draft.name).exists():
                raise InputError(f"{taken} is in the way of the results. Choose another folder.")
        for draft in drafts:
            draft.rename(folder / draft.name)


def write_json(path: Path, content: Any) -> None:
    path.write_bytes(TypeAdapter(Any).dump_json(content, indent=1))  # far quicker than json's


def write_csv(
    path: Path, rows: Iterable[Mapping[str, Any]], empty: Sequence[str] | None = ()
) -> None:
    """The first row has every column. Without rows, the columns are those for an `empty` table,
    and with None for those no file is written."""
    first = list(islice(rows := iter(rows), 1))
    if (columns := first[0] if first else empty) is None:
        return
    # Without a byte-order mark, Excel would take it for Windows' own encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, columns))
        writer.writerows(map(_inert, map(row.get, columns)) for row in chain(first, rows))


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
