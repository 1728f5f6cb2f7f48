"""A table's rows of cells, from CSV, TSV or a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from stylonet.corpus.formats import read_with
from stylonet.corpus.formats.limits import FILE_LIMIT, ROW_LIMIT
from stylonet.corpus.formats.reading import decode
from stylonet.errors import InputError

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
TOP = 30  # rows among which the header is sought

Line = tuple[int, list[str]]  # its number in the file, and its cells
_QUOTED = re.compile(r'"((?:[^"]|""|\\")*)"')


def read_cells(path: Path, merit: Callable[[list[str]], tuple[int, ...]]) -> tuple[list[Line], str]:
    """The lines and the file's checksum. Of the sheets, or of the ways to split the lines, that
    one is taken in which some row has most `merit` as a header."""

    def best(rows: Iterator[list[str]]) -> tuple[int, ...]:
        return max(map(merit, islice(rows, TOP)), default=())

    if path.suffix.lower() in WORKBOOKS:
        sheets, checksum = read_with(_sheets, path)
        sheet = max(sheets, key=lambda rows: best(iter(rows)), default=[])
        return _within_limit(enumerate(sheet, 1), path), checksum
    content, checksum = read_with(decode, path)
    csv.field_size_limit(FILE_LIMIT)
    separator = max(
        ",;\t|", key=lambda s: best(csv.reader(io.StringIO(content, newline=None), delimiter=s))
    )
    plain = separator == "\t" and _plain_tsv(content, path)
    return plain or _within_limit(_lines(content, separator, path), path), checksum


def _within_limit(lines: Iterable[Line], path: Path) -> list[Line]:
    filled = list(islice((line for line in lines if any(line[1])), ROW_LIMIT + TOP))
    if len(filled) == ROW_LIMIT + TOP:
        raise InputError(f"{path} is past the limit of {ROW_LIMIT:,} rows. Use fewer texts.")
    return filled


def _sheets(data: bytes) -> list[list[list[str]]]:
    from python_calamine import CalamineWorkbook

    def text(cell: object) -> str:
        return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return [[[text(cell) for cell in row] for row in sheet.to_python()] for sheet in sheets]


def _plain_tsv(content: str, path: Path) -> list[Line] | None:
    """TSV has no quoting of its own, though spreadsheets add CSV's. So each line is a row, unless
    quotes join lines that do not look like rows. Quotes are taken off only if all of them could be
    a spreadsheet's."""
    rows = (list(map(str.strip, line.split("\t"))) for line in io.StringIO(content, newline=None))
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
    lines = io.StringIO(content, newline=None)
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
