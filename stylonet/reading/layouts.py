"""Read a corpus from whatever holds it: a folder, an archive, a table or a file."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from stylonet.errors import InputError, listing, user_path
from stylonet.notes import note
from stylonet.reading import federalist, folders, tables
from stylonet.reading.archives import unzipped
from stylonet.reading.documents import Corpus, Document
from stylonet.reading.files import Gathering
from stylonet.reading.formats import NAMED, is_not_prose, read_text, read_with, readable
from stylonet.reading.formats.limits import check_sizes
from stylonet.reading.frequencies import NEEDS_TEXTS, read_frequencies
from stylonet.reading.messages import exports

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
    if is_table(path) or (label and path.suffix.lower() == ".json" and path.is_file()):
        return tables.read_table(path, label, need_label=not unlabelled)
    if label:
        raise InputError(f"label={label} names a column, but {path} is not a table.")
    if corpus == "federalist":
        return federalist.read_federalist()
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    if _is_folder(path):
        return _opened(path, lambda folder: _read_folder(folder, unlabelled))
    return _read_file(path, unlabelled, stray=True)


def read_texts(texts: str | os.PathLike[str]) -> Corpus:
    """Every text of a file, table, archive or folder, as unknown. In a mailbox or a chat, each
    sender's messages are one text."""
    path = user_path(texts)
    if _is_folder(path):
        return _opened(
            path, lambda root: _read_files(root, dict.fromkeys(walk(root), folders.NOBODY), [])
        )
    if path.is_file() and not is_table(path) and not read_frequencies(path):
        corpus = _read_file(path, unlabelled=True, stray=False)
    else:
        corpus = read_corpus(path, unlabelled=True)
    return Corpus([replace(d, author=None) for d in corpus.documents], corpus.notes)


def _read_file(path: Path, unlabelled: bool, stray: bool) -> Corpus:
    files = Gathering(path)
    corpus = files.corpus(documents := files.read(path, path.name, stray=stray))
    if not documents and not any(d.text for d in corpus.documents):
        raise InputError(f"{path} holds no message with words. Check the export.")
    if documents and "FEDERALIST" in documents[0].text:
        reading, checksum = read_text(path)
        if papers := federalist.from_ebook(reading.text, path.name, checksum):
            return papers
    if documents and not unlabelled:
        raise InputError(
            f"{path} is a single text. Give a folder with a subfolder per author, or a CSV table."
        )
    return corpus


def is_table(path: Path) -> bool:
    """JSON may also be the export of a chat."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return path.suffix.lower() in tables.SUFFIXES and not path.is_dir()
    return not read_with(exports.is_export, path)[0]


def _is_folder(path: Path) -> bool:
    return path.is_dir() or (path.suffix.lower() == ".zip" and path.is_file())


def _opened(path: Path, read: Callable[[Path], Corpus]) -> Corpus:
    if path.is_dir():
        return read(path)
    with unzipped(path) as root:
        inside = [p for p in root.iterdir() if not _is_hidden(p)]
        if len(inside) == 1 and is_table(inside[0]):
            raise InputError(f"{path} holds only a table. Unzip it, and give {inside[0].name}.")
        return read(inside[0] if len(inside) == 1 and inside[0].is_dir() else root)


def _read_folder(root: Path, unlabelled: bool) -> Corpus:
    labels, notes = folders.label_files(root, list(walk(root)))
    corpus = _read_files(root, labels, notes, unlabelled)
    # Left with one author, the run would turn into a verification that nobody asked for.
    read = {d.author for d in corpus.documents if d.author}
    unread = (label for path, label in labels.items() if not (readable(path) and path.suffix))
    lost = {label.author for label in unread if label.author} - read
    is_mail = any(d.sender for d in corpus.documents)  # whose folders are no authors
    if lost and len(read) < 2 and not unlabelled and not is_mail:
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
    gathering = Gathering(root, notes)
    documents = list[Document]()
    strays = []
    for path in files:
        author, work, stray = labels[path]
        loose = stray and not unlabelled
        try:
            found = gathering.read(path, place(path), author, work, stray)
        except InputError as error:
            if is_not_prose(path, error):
                others.append(place(path) + " (not TEI)" * (path.suffix.lower() == ".xml"))
            elif loose and not author:
                strays.append(place(path))
            else:
                raise
            continue
        if loose and found and not found[0].author:
            strays.append(place(path))
        else:
            documents += found
    notes += [*note("strays", names=strays), *note("other_formats", names=others)]
    corpus = gathering.corpus(documents)
    authors = Counter(d.author for d in corpus.documents if d.author)
    if len(authors) < 2 and len(strays) > 2 * authors.total():
        raise InputError(
            f"{root}: nothing says who wrote {listing(strays, 3)}. Put each author's texts in a "
            "folder, name them Author_Title.txt (a number is no author), or give the path of a "
            "table as corpus."
        )
    if not corpus.documents:
        held = f" It holds {listing(others)}." if others else ""
        raise InputError(f"{root} holds no text that can be read: no {NAMED}.{held}")
    return corpus


def _is_hidden(path: Path) -> bool:
    """A Maildir's folders only look so."""
    looks_so = path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM
    return looks_so and not _is_maildir(path)


def _is_maildir(folder: Path) -> bool:
    return (folder / "cur").is_dir()


def walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Its files, less those that a system or a program keeps among them."""
    if (real := folder.resolve()) in above:  # a link back up
        return
    for path in sorted(folder.iterdir()):
        if _is_hidden(path):
            continue
        if not path.is_dir():
            if _is_maildir(folder) and not path.suffix:  # its server's
                continue
            yield path
        elif not _holds_results(path):
            yield from walk(path, above | {real})


def _holds_results(folder: Path) -> bool:
    """An earlier run's report quotes the texts in question, and must never be learned from."""
    run = (folder / "config.yaml").exists() and (folder / "report.html").exists()
    return run or (folder / "multirun.yaml").exists()
