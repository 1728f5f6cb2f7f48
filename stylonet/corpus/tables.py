"""A corpus given as a CSV or TSV table, or as JGAAP's manifest."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from stylonet.corpus.documents import Corpus, Document, fold_case, in_question, tidy
from stylonet.corpus.formats import FILE_LIMIT, check_sizes, decode, read_text, read_with, readable
from stylonet.errors import InputError, not_a_choice

SUFFIXES = (".csv", ".tsv")
_SYNONYMS = {"filename": "file", "file name": "file", "path": "file", "year": "date"}
_JGAAP = ["author", "file", "title"]

Row = tuple[int, dict[str, str]]  # its line in the file, and its cells by column


def read_table(path: Path, label: str | None, need_label: bool) -> Corpus:
    content, checksum = read_with(decode, path)
    column = _column(label or "author")
    header, rows = _rows(content, path, column)
    # speaker+novel keeps apart the Marys of two novels.
    columns = [column] if column in header else [_column(part) for part in column.split("+")]
    for name in columns:
        if name not in header and (label or need_label):
            fault = not_a_choice("column", name, filter(None, header))
            raise InputError(f"{path}: {fault} Name the one to learn with label=COLUMN.")
    files = {
        line: _locate(path, line, row["file"])
        for line, row in rows
        if row.get("file") and not row.get("text")
    }
    check_sizes(list(files.values()), path)

    documents: list[Document] = []
    for line, row in rows:
        if line in files:
            name, source = files[line].stem, row["file"].replace("\\", "/")
            text, digest = read_text(files[line])
        else:
            name = Path(row.get("file", "")).stem or f"row_{len(documents) + 1}"
            source, text, digest = f"{path.name}, line {line}", row.get("text", ""), checksum
        author, *more = (row.get(name, "") for name in columns)
        # Two authors may each have a "Letters", but one novel has many speakers.
        work = row.get("work") and fold_case(f"{row.get('author', '')}/{row['work']}")
        documents.append(
            Document(
                row.get("name") or name,
                text,
                None if _blank(author) or in_question(author) else ", ".join([author, *more]),
                work or None,
                date=("date" not in columns and row.get("date")) or None,
                genre=("genre" not in columns and fold_case(row.get("genre", ""))) or None,
                source=source,
                sha256=digest,
            )
        )
    return Corpus(tidy(documents))


def _blank(cell: str) -> bool:
    """NA is how R writes an empty cell."""
    return cell == "NA" or cell.lower().rstrip(".") in ("", "n/a", "-")


def _column(heading: str) -> str:
    name = fold_case(heading)
    return _SYNONYMS.get(name, name)


def _rows(content: str, path: Path, label: str) -> tuple[list[str], list[Row]]:
    """The header is the first row to name a text or file column; a title may stand above it."""
    csv.field_size_limit(FILE_LIMIT)
    layouts = []
    for separator in ",;\t|":
        top = csv.reader(io.StringIO(content, newline=None), delimiter=separator)
        for cells in islice(top, 30):
            header = [_column(cell) for cell in cells]
            if {"text", "file"} & set(header):
                layouts.append((label in header, len(header), separator, header, top.line_num))
                break
            if len(cells) in (2, 3) and Path(cells[1]).suffix and readable(Path(cells[1].strip())):
                layouts.append((False, 0, separator, _JGAAP, top.line_num - 1))
                break
    if not layouts:
        raise InputError(
            f"{path} has no 'text' or 'file' column. Give it a header row such as: author,file"
        )
    *_, separator, header, skip = max(layouts)
    for name in (label, "text", "file"):
        if header.count(name) > 1:
            raise InputError(f"{path} has two '{name}' columns. Rename one.")

    rows = []
    for line, cells in _cells(content, separator, path):
        filled = any(cell.strip("`") for cell in cells)  # nor is the fence of a pasted table a row
        if line > skip and filled and [_column(cell[:40]) for cell in cells] != header:
            if any(cells[len(header) :]):
                raise InputError(
                    f"{path}, line {line}: the row has more cells than the header. "
                    f'Put double quotes around a text that contains "{separator}".'
                )
            rows.append((line, dict(zip(header, cells, strict=False))))
    return header, rows


def _cells(content: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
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


def _locate(table: Path, line: int, cell: str) -> Path:
    path = table.parent / Path(cell.replace("\\", "/")).expanduser()
    if not path.is_file():
        raise InputError(
            f"{table}, line {line}: there is no file {path}. Give its path from the table's folder."
        )
    return path
