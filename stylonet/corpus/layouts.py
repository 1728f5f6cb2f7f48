"""Tell from a folder's shape who wrote each file."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from stylonet.corpus import federalist, tables
from stylonet.corpus.documents import Corpus, Document, in_question, tidy
from stylonet.corpus.formats import check_sizes, read_text, readable
from stylonet.errors import InputError, listing

_SYSTEM = {"thumbs.db", "desktop.ini", "__macosx", "icon\r", "$recycle.bin"}
_STYLO_KNOWN, _STYLO_UNKNOWN = ("primary_set", "corpus", "known"), "secondary_set"
_PAN_KNOWN, _PAN_AUTHOR = re.compile(r"known[ _-]?\d*", re.IGNORECASE), "the author"

Label = tuple[str | None, str | None]  # author and work


def read_corpus(
    corpus: str | os.PathLike[str] = "federalist",
    label: str | None = None,
    *,
    unlabelled: bool = False,
) -> Corpus:
    """Read ``"federalist"``, a folder, a table or an ebook of the Federalist.

    `label` names the table's column to learn. With `unlabelled`, files that belong to no author
    are read as well, and a single file is a corpus.
    """
    path = Path(corpus).expanduser()
    if path.suffix.lower() in tables.SUFFIXES and not path.is_dir():
        return tables.read_table(path, label, need_label=not unlabelled)
    if label:
        raise InputError(f"label={label} names a column, but {path} is not a CSV or TSV table.")
    if corpus == "federalist":
        return federalist.read_federalist()
    if path.is_dir():
        return _read_folder(path, unlabelled)
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    text, checksum = read_text(path)
    if papers := federalist.from_ebook(text, path.name, checksum):
        return papers
    if not unlabelled:
        raise InputError(
            f"{path} is a single text. Give a folder with a subfolder per author, or a CSV table."
        )
    return Corpus([Document(path.stem, text, source=path.name, sha256=checksum)])


def read_texts(texts: str | os.PathLike[str]) -> Corpus:
    """Every text of a file, table or folder, as unknown."""
    path = Path(texts).expanduser()
    if path.is_dir():
        return _read_files(path, dict.fromkeys(_walk(path), (None, None)), [])
    corpus = read_corpus(path, unlabelled=True)
    return Corpus(tidy(replace(d, author=None) for d in corpus.documents), corpus.notes)


def _read_folder(root: Path, unlabelled: bool) -> Corpus:
    files = {path: path.relative_to(root).parts for path in _walk(root)}
    for path, parts in files.items():
        if len(parts) > 2 and parts[0].lower() == "known":  # known/Austen/ beside unknown/
            files[path] = parts[1:]
    folders = {parts[0].lower() for parts in files.values() if len(parts) > 1}
    if folders == {"corpus"}:  # stylo's working folder, with its reports lying beside the texts
        inner = next(root / parts[0] for parts in files.values() if len(parts) > 1)
        return _read_folder(inner, unlabelled)
    unknown = {_STYLO_UNKNOWN, *filter(in_question, folders)}
    by_prefix = folders <= {*_STYLO_KNOWN, *unknown}

    pan = any(len(parts) == 1 and _PAN_KNOWN.fullmatch(path.stem) for path, parts in files.items())
    labels: dict[Path, Label] = {}
    strays = []
    for path, parts in files.items():
        top = parts[0].lower() if len(parts) > 1 else None
        prefix, underscore, _ = path.stem.partition("_")
        if top in unknown or (not top and pan and in_question(path.stem)):
            labels[path] = None, None
        elif not top and _PAN_KNOWN.fullmatch(path.stem):
            labels[path] = _PAN_AUTHOR, None
        elif top and not by_prefix:
            labels[path] = parts[0], "/".join(parts[:2]) if len(parts) > 2 else None
        elif by_prefix and prefix and underscore and (top or not folders & {*_STYLO_KNOWN}):
            labels[path] = None if in_question(prefix) else prefix, None
        elif unlabelled or not readable(path):
            labels[path] = None, None
        else:
            strays.append("/".join(parts))
    if strays and not any(author for author, _ in labels.values()):
        raise InputError(
            f"{root}: nothing says who wrote {listing(strays, 3)}. Put each author's texts in a "
            "folder, name them Author_Title.txt, or give the path of a CSV table as corpus."
        )
    cause = "Not read, as neither in an author's folder nor named Author_Title"
    notes = [f"{cause}: {', '.join(strays)}."] if strays else []
    if unlabelled and by_prefix and any(author for author, _ in labels.values()):
        notes.append("File names were read as Author_Title. by=text keeps the files apart.")
    return _read_files(root, labels, notes)


def _read_files(root: Path, labels: dict[Path, Label], notes: list[str]) -> Corpus:
    files = [path for path in labels if readable(path)]
    if not files:
        raise InputError(f"{root} holds no text, Markdown, HTML, TEI, DOCX or PDF files.")
    if others := [path.relative_to(root).as_posix() for path in labels if not readable(path)]:
        notes = [*notes, f"Not read, as not in a format for texts: {', '.join(others)}."]
    check_sizes(files, root)

    def document(path: Path) -> Document:
        text, checksum = read_text(path)
        source = _printable(path.relative_to(root).as_posix())
        author, work = labels[path]
        author = author and _printable(author)
        return Document(_printable(path.stem), text, author, work, source=source, sha256=checksum)

    return Corpus(tidy(map(document, files)), tuple(map(_printable, notes)))


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, but the results must be."""
    return name.encode(errors="replace").decode()


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link back up
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM:
            continue
        if not path.is_dir():
            yield path
        elif not _holds_results(path):
            yield from _walk(path, above | {real})


def _holds_results(folder: Path) -> bool:
    """An earlier run's report quotes the texts in question, and must never be learned from."""
    run = (folder / "config.yaml").exists() and (folder / "report.html").exists()
    return run or (folder / "multirun.yaml").exists()
