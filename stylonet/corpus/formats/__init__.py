"""From a file to the words that its author wrote. Each format has a module with a `read`."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from stylonet.corpus.formats import gutenberg
from stylonet.corpus.formats.limits import check_sizes
from stylonet.corpus.formats.reading import NotProseError, Reading
from stylonet.errors import InputError

T = TypeVar("T")

FORMATS = {
    **dict.fromkeys([".txt", ".text", ""], "plain"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".xml", ".tei"], "tei"),
    ".docx": "docx",
    ".pdf": "pdf",
}


def readable(path: Path) -> bool:
    return path.suffix.lower() in FORMATS


def read_text(path: Path) -> tuple[Reading, str]:
    """A file's text, and the checksum of its bytes."""
    if not readable(path):
        raise InputError(
            f"{path}: {path.suffix} files cannot be read. Save it as plain text, Markdown, HTML, "
            "TEI, DOCX or PDF."
        )
    # Each format's library is loaded only when a file needs it.
    reader = import_module(f"stylonet.corpus.formats.{FORMATS[path.suffix.lower()]}")
    reading, checksum = read_with(reader.read, path)
    text, book = reading.text, gutenberg.body(reading.text)
    if book.start:  # blanked and not cut, so that lines and pages keep their places
        head = "\n".join(" " * len(line) for line in text[: book.start].split("\n"))
        text = head + text[book.start :]
    return replace(reading, text=text[: book.stop]), checksum


def read_with(reader: Callable[[bytes], T], path: Path) -> tuple[T, str]:
    check_sizes([path], path)
    try:
        data = path.read_bytes()
        return reader(data), hashlib.sha256(data).hexdigest()
    except Exception as error:  # each format's library has its own
        raise InputError(
            f"{path} cannot be read: {error}. Save it again, as UTF-8 text if you can, "
            "or take it out of the corpus."
        ) from error


def is_not_prose(error: InputError) -> bool:
    return isinstance(error.__cause__, NotProseError)
