"""Read a corpus from whatever holds it: a folder, an archive, a table or a file."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from stylonet.corpus import federalist, folders, tables
from stylonet.corpus.archives import unzipped
from stylonet.corpus.documents import Corpus, Document
from stylonet.corpus.files import read_document
from stylonet.corpus.formats import is_not_prose, readable
from stylonet.corpus.formats.limits import check_memory, check_sizes
from stylonet.corpus.frequencies import NEEDS_TEXTS, read_frequencies
from stylonet.errors import InputError, listing, user_path

_SYSTEM = {"thumbs.db", "desktop.ini", "__macosx", "icon\r", "$recycle.bin"}


def read_corpus(
    corpus: str | os.PathLike[str] = "federalist",
    label: str | None = None,
    *,
    unlabelled: bool = False,
) -> Corpus:
    """Read ``"federalist"``, a folder, a zip archive, a table or an ebook of the Federalist.

    `label` names the table's column to learn. With `unlabelled`, files that belong to no author
    are read as well, and a single file is a corpus.
    """
    path = user_path(corpus)
    if path.suffix.lower() == ".txt" and read_frequencies(path):
        raise InputError(f"{path} {NEEDS_TEXTS}")
    if path.suffix.lower() in tables.SUFFIXES and not path.is_dir():
        return tables.read_table(path, label, need_label=not unlabelled)
    if label:
        raise InputError(f"label={label} names a column, but {path} is not a table.")
    if corpus == "federalist":
        return federalist.read_federalist()
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    if _is_folder(path):
        return _opened(path, lambda folder: _read_folder(folder, unlabelled))
    document, reading = read_document(path, path.name)
    if papers := federalist.from_ebook(reading.text, path.name, document.sha256):
        return papers
    if not unlabelled:
        raise InputError(
            f"{path} is a single text. Give a folder with a subfolder per author, or a CSV table."
        )
    return Corpus([document], tuple(f"{path.name}: {note}." for note in reading.notes))


def read_texts(texts: str | os.PathLike[str]) -> Corpus:
    """Every text of a file, table, archive or folder, as unknown."""
    path = user_path(texts)
    if _is_folder(path):
        return _opened(
            path, lambda root: _read_files(root, dict.fromkeys(_walk(root), folders.NOBODY), [])
        )
    corpus = read_corpus(path, unlabelled=True)
    return Corpus([replace(d, author=None) for d in corpus.documents], corpus.notes)


def _is_folder(path: Path) -> bool:
    return path.is_dir() or (path.suffix.lower() == ".zip" and path.is_file())


def _opened(path: Path, read: Callable[[Path], Corpus]) -> Corpus:
    if path.is_dir():
        return read(path)
    with unzipped(path) as root:
        inside = [p for p in root.iterdir() if not _is_hidden(p)]
        if len(inside) == 1 and inside[0].suffix.lower() in tables.SUFFIXES:
            raise InputError(f"{path} holds only a table. Unzip it, and give {inside[0].name}.")
        return read(inside[0] if len(inside) == 1 and inside[0].is_dir() else root)


def _read_folder(root: Path, unlabelled: bool) -> Corpus:
    labels, notes = folders.label_files(root, list(_walk(root)))
    corpus = _read_files(root, labels, notes, unlabelled)
    # Left with one author, the run would turn into a verification that nobody asked for.
    read = {d.author for d in corpus.documents if d.author}
    lost = {
        label.author for path, label in labels.items() if label.author and not readable(path)
    } - read
    if lost and len(read) < 2 and not unlabelled:
        raise InputError(
            f"No text by {listing(sorted(lost))} could be read. {' '.join(corpus.notes)} Save "
            "them as .txt files."
        )
    return corpus


def _read_files(
    root: Path, labels: dict[Path, folders.Label], notes: list[str], unlabelled: bool = True
) -> Corpus:
    def place(path: Path) -> str:
        return path.relative_to(root).as_posix()

    files = [path for path in labels if readable(path)]
    others = [place(path) for path in labels if not readable(path)]
    check_sizes(files, root)
    documents: list[Document] = []
    strays, faults, held = [], [], 0
    for path in files:
        author, work, stray = labels[path]
        if stray and not author and not unlabelled and path.suffix.lower() not in (".xml", ".tei"):
            strays.append(place(path))
            continue
        try:
            document, reading = read_document(path, place(path), author, work, stray)
        except InputError as error:
            if not is_not_prose(error):
                raise
            others.append(f"{place(path)} (not TEI)")
            continue
        held = check_memory(held, document.text, root)
        faults += [f"{document.source}: {note}." for note in reading.notes]
        if stray and not document.author and not unlabelled:
            strays.append(place(path))
        else:
            documents.append(document)

    if strays:
        why = "neither in an author's folder nor named Author_Title"
        notes = [*notes, f"Not read, as {why}: {', '.join(strays)}."]
    if others:
        notes = [*notes, f"Not read, as not in a format for texts: {', '.join(others)}."]
    authors = Counter(d.author for d in documents if d.author)
    if len(authors) < 2 and len(strays) > 2 * authors.total():
        raise InputError(
            f"{root}: nothing says who wrote {listing(strays, 3)}. Put each author's texts in a "
            "folder, name them Author_Title.txt (a number is no author), or give the path of a "
            "table as corpus."
        )
    if not documents:
        found = f" It holds {listing(others)}." if others else ""
        raise InputError(f"{root} holds no text, Markdown, HTML, TEI, DOCX or PDF files.{found}")
    return Corpus(documents, tuple(n.encode(errors="replace").decode() for n in [*notes, *faults]))


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link back up
        return
    for path in sorted(folder.iterdir()):
        if _is_hidden(path):
            continue
        if not path.is_dir():
            yield path
        elif not _holds_results(path):
            yield from _walk(path, above | {real})


def _holds_results(folder: Path) -> bool:
    """An earlier run's report quotes the texts in question, and must never be learned from."""
    run = (folder / "config.yaml").exists() and (folder / "report.html").exists()
    return run or (folder / "multirun.yaml").exists()
