"""From what a case was given, to one corpus that the commands can read.

That is the user's own folder or table wherever it can be. Where she has corrected an author, or
given texts that no one path holds, it is a table that is written for her.
"""

import csv
import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from stylonet.app.cases import CaseFolder, Choices
from stylonet.app.uploads import files_in
from stylonet.audit.messages import pool_messages
from stylonet.errors import InputError, user_path
from stylonet.notes import Note, note
from stylonet.reading.documents import Corpus, Document
from stylonet.reading.formats import readable
from stylonet.reading.layouts import is_table, read_corpus

_COLUMNS = ("name", "author", "work", "date", "genre", "sent_by", "file", "text", "as_is")


class Given(NamedTuple):
    """`path` is where train would read just this corpus, if there is such a place."""

    corpus: Corpus
    path: str | None


def key_of(d: Document) -> str:
    """A name may change when another text is added."""
    return hashlib.sha256(f"{d.source}\0{d.text}".encode(errors="replace")).hexdigest()[:16]


def path_of(folder: Path) -> Path:
    """What to give a command, for the files in a folder. It reads a table only by its own path."""
    files = files_in(folder)
    if len(files) != 1 or files[0].parent != folder or not is_table(files[0]):
        return folder
    _read(files[0], folder)
    return files[0]


def gather(case: CaseFolder, choices: Choices) -> Given:
    """With the user's corrections."""
    parts = [Given(read_corpus(), "federalist")] if choices.federalist else []
    parts += _uploaded(case.texts)
    if not parts:
        raise InputError("There are no texts yet. Add some.")
    documents = [d for part in parts for d in part.corpus.documents]
    corrected = [_corrected(d, choices) for d in documents]
    if len(parts) == 1 and corrected == documents:
        return parts[0]
    notes = tuple(said for part in parts for said in part.corpus.notes)
    return Given(Corpus(corrected, notes, parts[0].corpus.candidates), None)


def _corrected(d: Document, choices: Choices) -> Document:
    author = choices.authors.get(key_of(d), choices.renamed.get(d.author or "", d.author))
    return d if author == d.author else replace(d, author=author)


def _uploaded(folder: Path) -> list[Given]:
    """Each table, and the files that no table names."""
    files = files_in(folder)
    if len(files) == 1 and files[0].parent == folder:  # which may be the Federalist's ebook
        return [_read(files[0], folder)]
    tables = [path for path in files if path.parent == folder and is_table(path)]
    texts = [path for path in files if readable(path) and path not in tables]
    parts = []
    faults = []
    for table in tables:
        try:
            parts.append(_read(table, folder))
        except InputError as error:
            if not texts:
                raise
            faults.append(f"Not read as a table: {error}")
    named = {d.sha256 for part in parts for d in part.corpus.documents}
    unnamed = (p for p in texts if hashlib.sha256(p.read_bytes()).hexdigest() not in named)
    if not files or (parts and not any(unnamed) and not faults):
        return parts
    rest, path = _read(folder, folder)
    documents = [d for d in rest.documents if d.sha256 not in named]
    notes = [*faults, *(own for n in rest.notes for own in _without(n, tables))]
    return [*parts, Given(replace(rest, documents=documents, notes=(*notes,)), path)]


def _without(said: str, tables: list[Path]) -> Sequence[str]:
    """A folder's note on the files that it passed over, less its tables."""
    if not isinstance(said, Note) or said.kind != "other_formats":
        return [said]
    names = {table.name for table in tables}
    return note(said.kind, names=[name for name in said.facts["names"] if name not in names])


def _read(path: Path, folder: Path) -> Given:
    """train passes over a file whose place names no author. Here the user can still name one."""
    try:
        given = Given(read_corpus(path), str(path))
        complete = not any(isinstance(n, Note) and n.kind == "strays" for n in given.corpus.notes)
    except InputError:
        complete = False
    if not complete:
        given = Given(read_corpus(path, unlabelled=True), None)
    # A table may come from anyone, and could name any file on this machine.
    for source in {d.source for d in given.corpus.documents}:
        file = user_path(source or ".")
        if (folder / file).is_file() and not (folder / file).resolve().is_relative_to(folder):
            raise InputError(
                f"{path} names {source}, which is not among the files that you added. Give each "
                "file's path from the table's folder, and add that folder."
            )
    return given


def write_table(corpus: Corpus, named: list[str], folder: Path, path: Path) -> list[str]:
    """A row points to its file in the `folder` if it is the whole of that. Messages are pooled as
    a run would pool them, or they might be too many rows. Gives the notes on that."""
    notes: list[str] = []
    documents = pool_messages(corpus, named, notes)
    documents += [d for d in corpus.documents if not d.author]
    files = {file.relative_to(folder).as_posix() for file in files_in(folder)}
    uses = Counter(d.source for d in documents)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(_COLUMNS)
        for d in documents:
            whole = d.source in files and uses[d.source] == 1 and not d.sender
            # A text that has been read once must not lose more to a second reading.
            content = (f"{folder.name}/{d.source}", "", "") if whole else ("", d.text, "yes")
            table.writerow([d.name, d.author, d.work, d.date, d.genre, d.sender, *content])
    return notes
