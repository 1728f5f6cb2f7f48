"""From a file to the words that its author wrote. Each format has a module with a `read`."""

import hashlib
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from stylonet.errors import InputError
from stylonet.reading.formats.apparatus import without_apparatus
from stylonet.reading.formats.limits import check_sizes
from stylonet.reading.formats.reading import NotProseError, Reading

FORMATS = {
    **dict.fromkeys([".txt", ".text", ".tess", "", "."], "formats.plain"),
    **dict.fromkeys([".md", ".markdown"], "formats.markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "formats.page"),
    **dict.fromkeys([".xml", ".tei"], "formats.xml"),
    ".docx": "formats.docx",
    ".pdf": "formats.pdf",
    ".epub": "formats.epub",
    ".odt": "formats.odt",
    ".rtf": "formats.rtf",
    ".tex": "formats.latex",
    **dict.fromkeys([".srt", ".vtt"], "formats.subtitles"),
    ".conllu": "formats.treebank",
    **dict.fromkeys([".eml", ".emlx", ".mbox", ".mbx"], "messages.mail"),
    **dict.fromkeys([".json", ".js"], "messages.exports"),
}
NAMED = (
    "plain text, Markdown, HTML, TEI, ALTO, PAGE, DOCX, ODT, RTF, LaTeX, EPUB, PDF, CoNLL-U, "
    "subtitles, mail or chat"
)


def format_of(path: Path) -> str | None:
    """The module that reads it."""
    in_maildir = path.parent.name in ("cur", "new") and path.name[:8].isdigit()
    return "messages.mail" if in_maildir else FORMATS.get(path.suffix.lower())


def readable(path: Path) -> bool:
    return bool(format_of(path))


def read_text(path: Path) -> tuple[Reading, str]:
    """A file's text, and the checksum of its bytes."""
    if not readable(path):
        raise InputError(f"{path}: {path.suffix} files cannot be read. Save it as {NAMED}.")
    # Each format's library is loaded only when a file needs it.
    reader = import_module(f"stylonet.reading.{format_of(path)}")
    reading, checksum = read_with(reader.read, path)
    return reading if reading.messages else without_apparatus(reading), checksum


def read_with[T](reader: Callable[[bytes], T], path: Path) -> tuple[T, str]:
    check_sizes([path], path)
    try:
        data = path.read_bytes()
        return reader(data), hashlib.sha256(data).hexdigest()
    except Exception as error:  # each format's library has its own
        raise InputError(
            f"{path} cannot be read: {error}. Save it again, as UTF-8 text if you can, "
            "or take it out of the corpus."
        ) from error


def is_not_prose(path: Path, error: InputError) -> bool:
    """A file without an extension that is not text never claimed to be."""
    return isinstance(error.__cause__, NotProseError if path.suffix else ValueError)
