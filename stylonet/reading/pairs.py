"""Pairs of texts, as PAN's verification tasks give them or in a table."""

from pathlib import Path
from typing import NamedTuple

from stylonet.errors import InputError, listing
from stylonet.notes import note
from stylonet.reading.cells import column_names, truth
from stylonet.reading.tables import own_words, read_rows
from stylonet.reading.taken import Ledger, much_taken
from stylonet.reading.text import count_words

_COLUMNS = (
    ("pair.0", "pair.1"),
    ("first", "second"),
    ("text1", "text2"),
    ("text_1", "text_2"),
    ("text_a", "text_b"),
)


class Pairs(NamedTuple):
    """`same` has the truth, if that is known."""

    ids: list[str]
    first: list[str]
    second: list[str]
    same: list[bool] | None
    notes: list[str]


def read_pairs(path: Path) -> Pairs:
    path = path / "pairs.jsonl" if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Give pairs.jsonl, or a table of pairs.")
    header, rows = _rows(path)
    if not (columns := _columns(header)):
        raise InputError(
            f"{path} has no pairs: it needs PAN's field pair, or rows with the columns first and "
            f"second. It has: {listing(header, 20) or 'no rows'}."
        )
    if not rows:
        raise InputError(f"{path} has no pairs, but only a header. Add a row for each pair.")
    ids = [row.get("id") or str(number) for number, row in enumerate(rows, 1)]
    first: list[str] = []
    second: list[str] = []
    losses = []
    for pair, row in zip(ids, rows, strict=True):
        for column, side in zip(columns, (first, second), strict=True):
            taken = Ledger()
            side.append(own_words(row, column, f"{path}, pair {pair}", taken))
            if any(taken):
                losses += much_taken(f"pair {pair}, {column}", count_words(side[-1]), taken)
    notes: list[str] = [*note("much_taken_from_pairs", texts=losses)]
    return Pairs(ids, first, second, _answers(path, header, ids, rows), notes)


def _answers(
    path: Path, header: list[str], ids: list[str], rows: list[dict[str, str]]
) -> list[bool] | None:
    """From the table, or else from a file beside it."""
    if "same" in header:
        return _truth(path, ids, rows)
    beside = path.with_name("truth.jsonl"), path.with_name(f"{path.stem}-truth.jsonl")
    if not (found := next((file for file in beside if file.is_file()), None)):
        return None
    answers = {row.get("id", ""): row for row in _rows(found)[1]}
    return _truth(found, ids, [answers.get(pair, {}) for pair in ids])


def _columns(header: list[str]) -> tuple[str, str] | None:
    return next((names for names in _COLUMNS if set(names) <= set(header)), None)


def _rows(path: Path) -> tuple[list[str], list[dict[str, str]]]:
    """With the header."""
    header, rows, *_ = read_rows(path, "same", lambda cells: bool(_columns(column_names(cells))))
    return header, [row for _, row in rows]


def _truth(path: Path, ids: list[str], rows: list[dict[str, str]]) -> list[bool]:
    said = [truth(row.get("same", "")) for row in rows]
    if lacking := [pair for pair, value in zip(ids, said, strict=True) if value is None]:
        raise InputError(
            f"{path} does not say of these pairs whether they are the same: {listing(lacking)}. "
            "Give true or false for each, or take the answers away."
        )
    return list(map(bool, said))
