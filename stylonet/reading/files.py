"""Files as documents."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stylonet.notes import note
from stylonet.reading.documents import Corpus, Document, Layout, in_question
from stylonet.reading.formats import format_of, read_text
from stylonet.reading.formats.limits import check_memory
from stylonet.reading.threads import Sent, by_sender, in_threads

_LAID_OUT = 20_000_000  # bytes


@dataclass
class Gathering:
    """The files of the corpus at `root`, as they are read one by one."""

    root: Path
    notes: list[str] = field(default_factory=list)
    _sent: list[Sent] = field(default_factory=list)
    _left_out: Counter[str] = field(default_factory=Counter)
    _held: int = 0

    def read(
        self,
        path: Path,
        source: str,
        author: str | None = None,
        work: str | None = None,
        stray: bool = False,
    ) -> list[Document]:
        """A `stray` file's place does not settle its author, so the one that it names is taken.

        Known messages are kept for `corpus`, since their threads may run through many files.
        """
        reading, checksum = read_text(path)
        self._held = check_memory(self._held, reading.text, self.root)
        self._left_out += reading.left_out
        name, source, label = (
            text.encode(errors="replace").decode()
            for text in (path.stem, source, (stray and reading.author) or author or "")
        )
        for kind, facts in reading.faults.items():
            self.notes += note(kind, file=source, **facts)
        asked = in_question(label) if label else not stray
        if reading.messages and not asked:
            # A prefix such as the IMG of IMG_01.eml names no one, but a folder or a table may.
            folder = label if label and not name.startswith(f"{label}_") else None
            self._sent += [Sent(m, name, source, checksum, folder) for m in reading.messages]
            return []
        numbered = format_of(path) == "plain" and not reading.messages
        # Any text may be put in question later, but a large corpus's layouts would fill the memory.
        keeps = not label or asked or self._held < _LAID_OUT
        parts = by_sender(reading.messages) if reading.messages else {None: reading}
        return [
            Document(
                f"{name}: {sender}" if len(parts) > 1 else name,
                part.text,
                label or None,
                work,
                date=reading.messages[0].date if reading.messages else None,
                source=source,
                sha256=checksum,
                layout=Layout.of(part.text, part.landmarks, numbered) if keeps else None,
                sender=sender,
            )
            for sender, part in parts.items()
        ]

    def corpus(self, documents: list[Document]) -> Corpus:
        counts = [f"{what} ({n:,})" for what, n in self._left_out.items()]
        notes = (*self.notes, *note("not_their_words", counts=counts))
        return Corpus([*documents, *in_threads(self._sent)], notes)
