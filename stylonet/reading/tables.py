"""A corpus given as a table, or as JGAAP's manifest."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

from stylonet.errors import InputError, listing, not_a_choice, user_path
from stylonet.notes import note
from stylonet.reading.cells import (
    TOP,
    WORKBOOKS,
    Row,
    check_rows,
    column_names,
    read_cells,
    truth,
    under_header,
)
from stylonet.reading.documents import Corpus, Document, Layout, fold_case, in_question
from stylonet.reading.files import Gathering, without_emptied
from stylonet.reading.formats import plain, read_with, readable
from stylonet.reading.formats.apparatus import without_apparatus
from stylonet.reading.formats.limits import check_sizes
from stylonet.reading.formats.reading import even_line_ends
from stylonet.reading.frequencies import NEEDS_TEXTS, read_frequencies
from stylonet.reading.messages.replies import in_post
from stylonet.reading.records import RECORDS, read_records
from stylonet.reading.taken import Ledger
lazy from stylonet.reading.formats.html import text_of, with_strays_escaped

SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *RECORDS)
_SYNONYMS = {
    **dict.fromkeys(["filename", "file name", "file_name", "path"], "file"),
    **dict.fromkeys(["author-name", "author_name", "author name"], "author"),
    "year": "date",
    "doc_id": "id",
}
# What stands in for a text column, where there is no file column either. The likeliest comes first.
_TEXTS = """texts full_text fulltext body content contents selftext tweet tweet_text message post
    essay review review_text comment comment_text transcript speech document sentence texte texto
    testo tekst текст""".split()  # noqa: SIM905
_LAID_OUT = 1000  # rows; the layouts of more would fill the memory
_JGAAP = ["author", "file", "title"]
# How R, pandas, databases and spreadsheets write an empty cell.
_NULL = re.compile(r"NA|nan|NaN|\\N|#[A-Z/0]+[!?]?|(?i:<NA>|null|none|n/a|n\.a|-|)\.*")
_NOBODY = re.compile(r"(?i)\[(?:deleted|removed)\]")  # a forum's name for all who have left it
# In text that was taken from a web page.
_TAG = re.compile(r"(?i)</(?:[abip]|em|strong|div|span|blockquote)>|<br ?/?>")


def read_table(path: Path, label: str | None, need_label: bool) -> Corpus:
    column = fold_case(label or "author")
    header, rows, checksum, notes = _rows(path, column)
    # speaker+novel keeps apart the Marys of two novels.
    parts = [column] if column in header else column.split("+")
    columns = [
        name if name in header else _SYNONYMS.get(name, name) for name in map(str.strip, parts)
    ]
    for name in columns:
        if name not in header and (label or need_label):
            if inner := [field for field in header if field.startswith(f"{name}.")]:
                raise InputError(
                    f"{path}: {name} is a whole record. Name one of its fields with label=FIELD: "
                    f"{listing(inner, 40)}."
                )
            fault = not_a_choice("column", name, filter(None, header))
            raise InputError(f"{path}: {fault} Name the one to learn with label=COLUMN.")
    if not rows:
        raise InputError(f"{path} has a header but no rows. Add a row for each text.")
    files, moved = _locate(
        path, {line: r["file"] for line, r in rows if r.get("file") and not r.get("text")}
    )
    check_sizes(files.values(), path)

    documents: list[Document] = []
    gathering = Gathering(path, [*moved, *notes])
    in_cells: list[Document] = []
    for line, row in rows:
        first, *more = (row.get(name, "") for name in columns)
        nameless = _blank(first) or in_question(first) or _NOBODY.fullmatch(first)
        author = None if nameless else ", ".join([first, *more])
        if line in files:
            # The table says who wrote it, even where it is mail.
            found = gathering.read(files[line], row["file"].replace("\\", "/"))
        else:
            name = Path(row.get("file", "")).stem or row.get("id") or f"row_{len(documents) + 1}"
            source = f"{path.name}, line {line}"
            taken = Ledger()
            text = own_words(row, "text", source, taken)
            if _NOBODY.fullmatch(first) and need_label:
                taken.add("deleted writer", text)
                text = ""
            # Any row may be put in question later, and then needs its layout.
            layout = Layout.of(text) if len(rows) <= _LAID_OUT else None
            read: dict[str, Any] = {"source": source, "sha256": checksum, "layout": layout}
            found = [Document(name, text, author, taken=(*taken,), **read)]
            in_cells += found
        work, date, genre = (
            None if _blank(row.get(name, "")) or (name in columns and name != "work") else row[name]
            for name in ("work", "date", "genre")
        )
        sender = row.get("sent_by") or None
        # Two authors may each have a "Letters", but a novel or a thread has many voices.
        owner = "" if sender else row.get("author", "")
        work = work and fold_case(f"{owner}/{work}")
        if len(found) > 1 and author:
            raise InputError(
                f"{path}, line {line}: {row['file']} has messages by several senders. Give it as a "
                "corpus of its own."
            )
        facts: dict[str, Any] = {
            "author": author,
            "work": work,
            "genre": genre and fold_case(genre),
            "sender": sender,
        }
        if author and len(rows) > _LAID_OUT:
            facts["layout"] = None
        if row.get("name") and len(found) == 1:  # several senders' texts are named after them
            facts["name"] = row["name"]
        documents += [replace(d, date=date or d.date, **facts) for d in found]
    gathering.count_losses(path.name, in_cells)
    return gathering.corpus(documents if files else without_emptied(documents))


def own_words(row: dict[str, str], column: str, place: str, taken: Ledger) -> str:
    """As a file with this text would be read, and without what a post shows as someone else's."""
    cell = row.get(column, "")
    if truth(row.get("as_is", "")):
        return cell
    if _TAG.search(cell):
        try:
            cell = text_of(with_strays_escaped(cell), taken, quoted="blockquote").text
        except ValueError as error:
            raise InputError(f"{place} cannot be read: {error}. Take out its HTML.") from None
    reading = plain.prose(even_line_ends(cell), taken)
    return without_apparatus(reading.edited(lambda text: in_post(text, taken))).text


def _blank(cell: str) -> bool:
    return bool(_NULL.fullmatch(cell))


def _header(cells: list[str]) -> list[str]:
    """A synonym stands in only for a column that is not there under its own name."""
    names = column_names(cells)
    there = set(names)
    return [name if _SYNONYMS.get(name) in there else _SYNONYMS.get(name, name) for name in names]


def _is_header(cells: list[str]) -> bool:
    return bool({"text", "file"} & set(_header(cells)))


def _text_columns(header: list[str], label: str) -> list[str]:
    """Those that could stand in for a text column."""
    return [] if _is_header(header) else [n for n in _TEXTS if n in header and n != label]


def _is_jgaap(cells: list[str]) -> bool:
    file = PurePosixPath(cells[1].strip()[-200:] if len(cells) in (2, 3) else "")
    return bool(file.suffix[1:]) and readable(Path(file))  # a full stop is no suffix


def _rows(path: Path, label: str) -> tuple[list[str], list[Row], str, list[str]]:
    """The header, the rows, the file's checksum, and notes."""

    def names_texts(cells: list[str]) -> bool:
        return _is_header(cells) or bool(_text_columns(_header(cells), label))

    header, rows, checksum, unread = read_rows(path, label, names_texts)
    _check_unique(header, label, path)
    notes: list[str] = [*note("other_sheets", file=path.name, names=unread)]
    if texts := _text_columns(header, label):
        notes += note("text_column", file=path.name, column=texts[0], names=texts[1:])
        for _, row in rows:
            row["text"] = row.get(texts[0], "")
    elif not _is_header(header):
        if read_frequencies(path):
            raise InputError(f"{path} {NEEDS_TEXTS}")
        raise InputError(
            f"{path} has no 'text' or 'file' column. Its columns are: "
            f"{listing(filter(None, header), 40) or 'none'}. Rename one, or give it a header row "
            "such as: author,file"
        )
    return header, rows, checksum, notes


def read_rows(
    path: Path, label: str, names_texts: Callable[[list[str]], bool]
) -> tuple[list[str], list[Row], str, list[str]]:
    """The header, the rows, the file's checksum, and the sheets that were not read. The header is
    the first row that `names_texts`, and a title may stand above it."""
    if path.suffix.lower() in RECORDS:
        return _records(path)
    return _cells(path, label, names_texts)


def _records(path: Path) -> tuple[list[str], list[Row], str, list[str]]:
    records, checksum = read_with(read_records, path)
    check_rows(len(records), path)
    keys = list(dict.fromkeys(key for record in records for key in record))
    header = _header(keys)
    column = dict(zip(keys, header, strict=True))
    rows = [
        (number, {column[key]: value for key, value in record.items()})
        for number, record in enumerate(records, 1)
        if any(record.values())
    ]
    return header, rows, checksum, []


def _cells(
    path: Path, label: str, names_texts: Callable[[list[str]], bool]
) -> tuple[list[str], list[Row], str, list[str]]:
    def merit(cells: list[str]) -> tuple[int, ...]:
        named = names_texts(cells)
        return named, label in _header(cells), _is_jgaap(cells), len(cells) * named, len(cells)

    lines, checksum, unread = read_cells(path, merit)
    opening = [cells for _, cells in lines[:TOP]]
    tops = [i for i, cells in enumerate(opening) if names_texts(cells) or _is_jgaap(cells)]
    if not tops:
        return _header(max(opening, key=lambda c: sum(map(bool, c)), default=[])), [], checksum, []
    # A title such as "Essay" stands alone in its row.
    top = next((i for i in tops if _is_header(opening[i]) or any(opening[i][1:])), tops[0])
    manifest = _is_jgaap(opening[top]) and not _is_header(opening[top])
    header = _JGAAP if manifest else _header(opening[top])
    if header is _JGAAP:  # a row whose file cannot be read is no title
        paths = [bool(re.search(r"\w[./\\]\w", "".join(c[1:2]))) for _, c in lines[:top]]
        top = [*paths, True].index(True)
    # Nor is the fence of a pasted table a row.
    body = [(n, c) for n, c in lines[top:] if any(x.strip("`") for x in c) and _header(c) != header]
    if all(len(c) == len(header) + 1 and c[0].isdigit() for _, c in body):  # R's names of rows
        body = [(n, c[1:]) for n, c in body]
    return header, under_header(header, body, path), checksum, unread


def _check_unique(header: list[str], label: str, path: Path) -> None:
    for name in (label, "text", "file", *_text_columns(header, label)[:1]):
        if header.count(name) > 1:
            raise InputError(f"{path} has two '{name}' columns. Rename one.")


def _locate(table: Path, cells: dict[int, str]) -> tuple[dict[int, Path], list[str]]:
    """Each file by its path or, failing that, by its name anywhere under the table's folder."""
    files = {
        line: table.parent / user_path(cell.replace("\\", "/")) for line, cell in cells.items()
    }
    # Unlike pathlib's, this does not fail on a cell that is too long for a name.
    lost = [line for line, path in files.items() if not os.path.isfile(path)]  # noqa: PTH113
    by_name = defaultdict(list)
    for path in sorted(table.parent.rglob("*")) if lost else []:
        if readable(path) and path.is_file():
            for name in {path.name, path.stem}:
                by_name[normalize("NFC", name)].append(path)
    taken = {path.resolve(): cells[line] for line, path in files.items()} if lost else {}
    for line in lost:
        cell = cells[line]  # another row's file may have the same name
        named = by_name[normalize("NFC", files[line].name)]  # macOS decomposes accents
        found = [p for p in named if taken.get(p.resolve(), cell) == cell]
        found = [p for p in found if p.parent.name == "level1"] or found  # of ELTeC's levels
        found = [p for p in found if p.parent.name == files[line].parent.name] or found
        if len(found) > 1:
            raise InputError(
                f"{table}, line {line}: {cells[line]} could be {listing(found, 3)}. Give its path."
            )
        if not found:
            raise InputError(
                f"{table}, line {line}: there is no file {files[line]}. Give its path from the "
                "table's folder."
            )
        files[line] = found[0]
        taken[found[0].resolve()] = cell
    moved = [files[line].relative_to(table.parent).as_posix() for line in lost]
    return files, [*note("moved", names=moved)]
