"""A corpus given as a table, or as JGAAP's manifest."""

import re
from collections import defaultdict
from dataclasses import replace
from html import unescape
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

from stylonet.errors import InputError, listing, not_a_choice, user_path
from stylonet.notes import note
from stylonet.reading.cells import RECORDS, TOP, WORKBOOKS, read_cells
from stylonet.reading.documents import Corpus, Document, fold_case, in_question
from stylonet.reading.files import Gathering
from stylonet.reading.formats import readable
from stylonet.reading.formats.apparatus import mended
from stylonet.reading.formats.limits import check_sizes
from stylonet.reading.frequencies import NEEDS_TEXTS, read_frequencies

SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *RECORDS)
_SYNONYMS = {
    **dict.fromkeys(["filename", "file name", "file_name", "path"], "file"),
    **dict.fromkeys(["author-name", "author_name", "author name"], "author"),
    "year": "date",
    "doc_id": "id",
}
_JGAAP = ["author", "file", "title"]
# How R, pandas, databases and spreadsheets write an empty cell.
_NULL = re.compile(r"NA|nan|NaN|\\N|#[A-Z/0]+[!?]?|(?i:<NA>|null|none|n/a|n\.a|-|)\.*")
# In text that was taken from a web page.
_ENTITY, _TAG = re.compile(r"&#?\w+;"), re.compile(r"(?i)</(?:[abip]|em|strong|div|span)>|<br ?/?>")

Row = tuple[int, dict[str, str]]  # its line in the file, and its cells by column


def read_table(path: Path, label: str | None, need_label: bool) -> Corpus:
    column = fold_case(label or "author")
    header, rows, checksum, unread = _rows(path, column)
    # speaker+novel keeps apart the Marys of two novels.
    parts = [column] if column in header else column.split("+")
    columns = [
        name if name in header else _SYNONYMS.get(name, name) for name in map(str.strip, parts)
    ]
    for name in columns:
        if name not in header and (label or need_label):
            fault = not_a_choice("column", name, filter(None, header))
            raise InputError(f"{path}: {fault} Name the one to learn with label=COLUMN.")
    if not rows:
        raise InputError(f"{path} has a header but no rows. Add a row for each text.")
    files, notes = _locate(
        path, {line: r["file"] for line, r in rows if r.get("file") and not r.get("text")}
    )
    check_sizes(files.values(), path)

    documents: list[Document] = []
    gathering = Gathering(path, [*notes, *note("other_sheets", file=path.name, names=unread)])
    for line, row in rows:
        first, *more = (row.get(name, "") for name in columns)
        author = None if _blank(first) or in_question(first) else ", ".join([first, *more])
        if line in files:
            # The table says who wrote it, even where it is mail.
            found = gathering.read(files[line], row["file"].replace("\\", "/"))
        else:
            name = Path(row.get("file", "")).stem or row.get("id") or f"row_{len(documents) + 1}"
            source = f"{path.name}, line {line}"
            text = mended(_without_markup(row.get("text", "")))
            found = [Document(name, text, author, source=source, sha256=checksum)]
        work, date, genre = (
            None if _blank(row.get(name, "")) or (name in columns and name != "work") else row[name]
            for name in ("work", "date", "genre")
        )
        # Two authors may each have a "Letters", but one novel has many speakers.
        work = work and fold_case(f"{row.get('author', '')}/{work}")
        if len(found) > 1 and author:
            raise InputError(
                f"{path}, line {line}: {row['file']} has messages by several senders. Give it as a "
                "corpus of its own."
            )
        facts: dict[str, Any] = {
            "author": author,
            "work": work,
            "genre": genre and fold_case(genre),
        }
        facts |= {"sender": None} | ({"layout": None} if author and len(rows) > 1000 else {})
        documents += [
            replace(d, name=row.get("name") or d.name, date=date or d.date, **facts) for d in found
        ]
    return gathering.corpus(documents)


def _without_markup(text: str) -> str:
    if _TAG.search(text):
        from stylonet.reading.formats.html import text_of

        return text_of(text).text
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def _blank(cell: str) -> bool:
    return bool(_NULL.fullmatch(cell))


def _header(cells: list[str]) -> list[str]:
    """A synonym stands in only for a column that is not there under its own name."""
    names = [fold_case(cell[:40]) for cell in cells]
    return [name if _SYNONYMS.get(name) in names else _SYNONYMS.get(name, name) for name in names]


def _is_header(cells: list[str]) -> bool:
    return bool({"text", "file"} & set(_header(cells)))


def _is_jgaap(cells: list[str]) -> bool:
    file = PurePosixPath(cells[1].strip()[-200:] if len(cells) in (2, 3) else "")
    return bool(file.suffix) and readable(Path(file))


def _rows(path: Path, label: str) -> tuple[list[str], list[Row], str, list[str]]:
    """The header is the first row to name a text or file column; a title may stand above it."""
    lines, checksum, unread = read_cells(
        path, lambda c: (_is_header(c), label in _header(c), _is_jgaap(c), len(c) * _is_header(c))
    )
    top = next((i for i, (_, c) in enumerate(lines[:TOP]) if _is_header(c) or _is_jgaap(c)), None)
    if top is None:
        advice = "has no 'text' or 'file' column. Give it a header row such as: author,file"
        raise InputError(f"{path} {NEEDS_TEXTS if read_frequencies(path) else advice}")
    header = _header(lines[top][1]) if _is_header(lines[top][1]) else _JGAAP
    if header is _JGAAP:  # a row whose file cannot be read is no title
        paths = [bool(re.search(r"\w[./\\]\w", "".join(c[1:2]))) for _, c in lines[:top]]
        top = [*paths, True].index(True)
    for name in (label, "text", "file"):
        if header.count(name) > 1:
            raise InputError(f"{path} has two '{name}' columns. Rename one.")
    # Nor is the fence of a pasted table a row.
    body = [(n, c) for n, c in lines[top:] if any(x.strip("`") for x in c) and _header(c) != header]
    if all(len(c) == len(header) + 1 and c[0].isdigit() for _, c in body):  # R's names of rows
        body = [(n, c[1:]) for n, c in body]
    for line, cells in body:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: the row has more cells than the header. "
                "Put double quotes around a text that contains the separator."
            )
    return header, [(n, dict(zip(header, c, strict=False))) for n, c in body], checksum, unread


def _locate(table: Path, cells: dict[int, str]) -> tuple[dict[int, Path], list[str]]:
    """Each file by its path or, failing that, by its name anywhere under the table's folder."""
    files = {
        line: table.parent / user_path(cell.replace("\\", "/")) for line, cell in cells.items()
    }
    lost = [line for line, path in files.items() if not path.is_file()]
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
        files[line], taken[found[0].resolve()] = found[0], cell
    moved = [files[line].relative_to(table.parent).as_posix() for line in lost]
    return files, [*note("moved", names=moved)]
