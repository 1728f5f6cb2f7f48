"""A table's rows of cells, from CSV, TSV or a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

lazy from python_calamine import CalamineWorkbook, SheetVisibleEnum

from stylonet.errors import InputError
from stylonet.reading.documents import cell as as_text
from stylonet.reading.documents import fold_case
from stylonet.reading.formats import read_with
from stylonet.reading.formats.limits import FILE_LIMIT, ROW_LIMIT
from stylonet.reading.formats.reading import decode

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
TOP = 30  # rows among which the header is sought

Line = tuple[int, list[str]]  # its number in the file, and its cells
Row = tuple[int, dict[str, str]]  # the same, with its cells by column
_TRUTHS = dict.fromkeys(["true", "1", "yes", "y", "same"], True)
_TRUTHS |= dict.fromkeys(["false", "0", "no", "n", "different"], False)
_QUOTED = re.compile(r'"((?:[^"]|""|\\")*)"')


def read_cells(
    path: Path, merit: Callable[[list[str]], tuple[int, ...]]
) -> tuple[list[Line], str, list[str]]:
    """The lines, the file's checksum, and the sheets that were not read.

    Of the visible sheets, or of the ways to split the lines, that one is taken
    in which some row has most `merit` as a header."""

    def best(rows: Iterator[list[str]]) -> tuple[int, ...]:
        return max(map(merit, islice(rows, TOP)), default=())

    if path.suffix.lower() in WORKBOOKS:
        (sheets, hidden), checksum = read_with(_sheets, path)
        name = max(sheets, key=lambda name: best(iter(sheets[name])), default="")
        lines = _within_limit(enumerate(sheets.pop(name, []), 1), path)
        return lines, checksum, [*(name for name, rows in sheets.items() if rows), *hidden]
    content, checksum = read_with(decode, path)
    csv.field_size_limit(FILE_LIMIT)
    separator = max(",;\t|", key=lambda s: best(csv.reader(io.StringIO(content), delimiter=s)))
    plain = separator == "\t" and _plain_tsv(content, path)
    return plain or _within_limit(_lines(content, separator, path), path), checksum, []


def under_header(header: list[str], lines: list[Line], path: Path) -> list[Row]:
    for line, cells in lines:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: the row has more cells than the header. "
                "Put double quotes around a text that contains the separator."
            )
    return [(line, dict(zip(header, cells, strict=False))) for line, cells in lines]


def truth(cell: str) -> bool | None:
    """None if it says neither yes nor no."""
    return _TRUTHS.get(fold_case(cell))


def column_names(cells: list[str]) -> list[str]:
    """A cell that is tried as a header may hold a whole text."""
    return [fold_case(cell[:40]) for cell in cells]


def check_rows(rows: int, path: Path) -> None:
    if rows >= ROW_LIMIT + TOP:
        raise InputError(f"{path} is past the limit of {ROW_LIMIT:,} rows. Use fewer texts.")


def _within_limit(lines: Iterable[Line], path: Path) -> list[Line]:
    filled = list(islice((line for line in lines if any(line[1])), ROW_LIMIT + TOP))
    check_rows(len(filled), path)
    return filled


def _sheets(data: bytes) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The visible ones' rows, and the names of the hidden ones."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in shown}
    rows = {
        name: [list(map(as_text, r)) for r in s.to_python(skip_empty_area=False)]
        for name, s in sheets.items()
    }
    return rows, [name for name in book.sheet_names if name not in shown]


def _plain_tsv(content: str, path: Path) -> list[Line] | None:
    """TSV has no quoting of its own, though spreadsheets add CSV's. So each line is a row, unless
    quotes join lines that do not look like rows. Quotes are taken off only if all of them could be
    a spreadsheet's."""
    rows = (list(map(str.strip, line.split("\t"))) for line in io.StringIO(content))
    lines = _within_limit(enumerate(rows, 1), path)
    if any(len(cells) == 1 for _, cells in dropwhile(lambda line: len(line[1]) == 1, lines)):
        return None
    with suppress(InputError):
        joined = [c for _, cells in _lines(content, "\t", path) for c in cells if "\n" in c]
        if joined and not any(re.search(r"\n[^\t\n]+\t", cell) for cell in joined):
            return None
    if all(_QUOTED.fullmatch(cell) for _, cells in lines for cell in cells if '"' in cell):
        return [
            (i, [re.sub(r'^"|"$|["\\](")', r"\1", cell) if cell != '""' else "" for cell in cells])
            for i, cells in lines
        ]
    return lines


def _lines(content: str, separator: str, path: Path) -> Iterator[Line]:
    # Strict, because a lenient reader swallows the rows after a stray quotation mark.
    lines = io.StringIO(content)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}, line {line}: a cell starts with a quotation mark but does not end with one. "
            'Put the whole cell in double quotes, and write "" for each one inside it.'
        ) from None
