"""One file as a document."""

from pathlib import Path

from stylonet.corpus.documents import Document, Layout, in_question
from stylonet.corpus.formats import FORMATS, read_text
from stylonet.corpus.formats.reading import Reading


def read_document(
    path: Path, source: str, author: str | None = None, work: str | None = None, stray: bool = False
) -> tuple[Document, Reading]:
    """A `stray` file's place does not settle its author, so the one that it names is taken."""
    reading, checksum = read_text(path)
    author = (stray and reading.author) or author
    layout = None
    if not author or in_question(author):
        layout = Layout.of(reading.text, reading.landmarks, FORMATS[path.suffix.lower()] == "plain")
    name, source, label = (
        text.encode(errors="replace").decode() for text in (path.stem, source, author or "")
    )
    document = Document(
        name, reading.text, label or None, work, source=source, sha256=checksum, layout=layout
    )
    return document, reading
