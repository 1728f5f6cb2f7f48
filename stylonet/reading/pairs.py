"""Pairs of texts, as PAN's verification tasks give them or in a table."""

from pathlib import Path
from typing import NamedTuple

from stylonet.errors import InputError, listing
from stylonet.reading.cells import TOP, check_rows, column_names, read_cells, under_header
from stylonet.reading.documents import fold_case
from stylonet.reading.formats import read_with
from stylonet.reading.records import RECORDS, read_records
from stylonet.reading.tables import own_words
from stylonet.reading.taken import Ledger

_COLUMNS = (
    ("pair.0", "pair.1"),
    ("first", "second"),
    ("text1", "text2"),
    ("text_1", "text_2"),
    ("text_a", "text_b"),
)
_TRUTHS = {"true": True, "1": True, "yes": True, "y": True, "same": True}
_TRUTHS |= {"false": False, "0": False, "no": False, "n": False, "different": False}


class Pairs(NamedTuple):
    """`same` has the truth, if that is known."""

    ids: list[str]
    first: list[str]
    second: list[str]
    same: list[bool] | None


def read_pairs(path: Path) -> Pairs:
    path = path / "pairs.jsonl" if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Give pairs.jsonl, or a table of pairs.")
    rows = _rows(path)
    header = list(dict.fromkeys(key for row in rows for key in row))
    if not (columns := _columns(header)):
        raise InputError(
            f"{path} has no pairs: it needs PAN's field pair, or rows with the columns first and "
            f"second. It has: {listing(header, 20) or 'no rows'}."
        )
    ids = [row.get("id") or str(number) for number, row in enumerate(rows, 1)]
    first, second = (
        [
            own_words(row.get(column, ""), f"{path}, pair {pair}", Ledger())
            for pair, row in zip(ids, rows, strict=True)
        ]
        for column in columns
    )
    if "same" in header:
        return Pairs(ids, first, second, _truth(path, ids, rows))
    beside = path.with_name("truth.jsonl"), path.with_name(f"{path.stem}-truth.jsonl")
    if not (truth := next((file for file in beside if file.is_file()), None)):
        return Pairs(ids, first, second, None)
    answers = {row.get("id", ""): row for row in _rows(truth)}
    return Pairs(ids, first, second, _truth(truth, ids, [answers.get(pair, {}) for pair in ids]))


def _columns(header: list[str]) -> tuple[str, str] | None:
    return next((names for names in _COLUMNS if set(names) <= set(header)), None)


def _rows(path: Path) -> list[dict[str, str]]:
    if path.suffix.lower() in RECORDS:
        records, _ = read_with(read_records, path)
        check_rows(len(records), path)
        return [{fold_case(key): value for key, value in row.items()} for row in records]

    def merit(cells: list[str]) -> tuple[int, ...]:
        return bool(_columns(column_names(cells))), len(cells)

    lines, _, _ = read_cells(path, merit)
    # A title may stand above the header.
    top = next((i for i, (_, cells) in enumerate(lines[:TOP]) if merit(cells)[0]), 0)
    header = column_names(lines[top][1]) if lines else []
    return [row for _, row in under_header(header, lines[top + 1 :], path)]


def _truth(path: Path, ids: list[str], rows: list[dict[str, str]]) -> list[bool]:
    said = [fold_case(row.get("same", "")) for row in rows]
    if lacking := [pair for pair, value in zip(ids, said, strict=True) if value not in _TRUTHS]:
        raise InputError(
            f"{path} does not say of these pairs whether they are the same: {listing(lacking)}. "
            "Give true or false for each, or take the answers away."
        )
    return [_TRUTHS[value] for value in said]
