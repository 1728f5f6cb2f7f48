"""Files as documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path

from stylonet.notes import note
from stylonet.reading.documents import Corpus, Document, Layout, in_question
from stylonet.reading.formats import format_of, read_text, read_with
from stylonet.reading.formats.limits import check_memory
from stylonet.reading.formats.reading import Message
from stylonet.reading.messages import exports
from stylonet.reading.messages.threads import Sent, by_sender, in_threads
from stylonet.reading.taken import Ledger, enough_left, much_taken
from stylonet.reading.text import WORD

_LAID_OUT = 20_000_000  # bytes
_OTHERS = ("quotation", "earlier message", "signature", "repost", "deleted writer")


@dataclass
class Gathering:
    """The files of the corpus at `root`, as they are read one by one."""

    root: Path
    notes: list[str] = field(default_factory=list)
    _sent: list[Sent] = field(default_factory=list)
    _directories: dict[Path, dict[str, str]] = field(default_factory=dict)
    _left_out: Counter[str] = field(default_factory=Counter)
    _losses: list[str] = field(default_factory=list)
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
        name, source, label = (
            text.encode(errors="replace").decode()
            for text in (path.stem, source, (stray and reading.author) or author or "")
        )
        for kind, facts in reading.faults.items():
            self.notes += note(kind, file=source, **facts)
        asked = in_question(label) if label else not stray
        messages = self._named(reading.messages, path, "" if asked else label)
        self._left_out["headers and time stamps"] += len(messages)
        if messages and not asked:
            self._sent += [Sent(m, name, source, checksum, label or None) for m in messages]
            return []
        numbered = format_of(path) == "formats.plain" and not messages
        # Any text may be put in question later, but a large corpus's layouts would fill the memory.
        keeps = not label or asked or self._held < _LAID_OUT
        parts = by_sender(messages) if messages else {None: reading}
        several = sum(bool(part.text) for part in parts.values()) > 1
        documents = [
            Document(
                f"{name}: {sender}" if several else name,
                part.text,
                label or None,
                work,
                date=next((m.date for m in messages if m.date), None),
                source=source,
                sha256=checksum,
                layout=Layout.of(part.text, part.landmarks, numbered) if keeps else None,
                sender=sender,
                taken=tuple(part.taken),
            )
            for sender, part in parts.items()
        ]
        self.count_losses(source, documents)
        return without_emptied(documents)

    def count_losses(self, file: str, documents: Sequence[Document]) -> None:
        taken = [record for d in documents for record in d.taken]
        # Counting stops once it is plain that enough is left.
        words = chain.from_iterable(WORD.finditer(d.text) for d in documents)
        left = sum(1 for _ in islice(words, enough_left(sum(record.words for record in taken))))
        self._losses += much_taken(file, left, taken)
        sent = any(d.sender for d in documents)
        for record in taken:
            if sent or record.cause in _OTHERS:
                self._left_out[record.cause] += record.passages

    def corpus(self, documents: list[Document]) -> Corpus:
        texts = Counter(d.author for d in documents if d.author)
        messages, mail_folders = in_threads(self._sent, texts)
        for file, own in groupby(messages, lambda d: d.source):
            self.count_losses(file, list(own))
        counts = [f"{cause} ({n:,})" for cause, n in (+self._left_out).items()]
        notes = (
            *self.notes,
            *note("beside_mail", names=[d.source for d in documents if d.author in mail_folders]),
            *note("not_their_words", counts=counts),
            *note("much_taken", files=self._losses),
        )
        documents = [d for d in documents if d.author not in mail_folders]
        return Corpus([*documents, *without_emptied(messages)], notes)

    def _named(self, messages: list[Message], path: Path, label: str) -> list[Message]:
        """An export may keep its senders' names in another file, or name no one. Then its owner is
        the author whose folder it lies in."""
        if format_of(path) != "messages.exports":
            return messages
        if (directory := exports.directory_of(path)) not in self._directories:
            found = read_with(exports.names, directory)[0] if directory.is_file() else {}
            self._directories[directory] = found
        names = {"": label} | self._directories[directory]
        return [m._replace(name=m.name or names.get(m.address, "")) for m in messages]


def without_emptied(documents: Sequence[Document]) -> list[Document]:
    """Less the messages and rows of which nothing is left, such as notices and forwards. What was
    taken from one is listed with a text that stays: of the same file and writer, if any is."""

    def is_emptied(d: Document) -> bool:
        return not d.text and bool(d.sender or d.taken)

    kept = [d for d in documents if not is_emptied(d)]
    emptied = [d for d in documents if is_emptied(d)]
    if not kept:
        kept = emptied[:1]
        emptied = emptied[1:]
    homes: dict[object, int] = {}
    for i, d in enumerate(kept if emptied else []):
        homes.setdefault((d.sha256, d.author, d.sender), i)
        homes.setdefault(d.sha256, i)
    moved: dict[int, Ledger] = {}
    for d in emptied:
        i = homes.get((d.sha256, d.author, d.sender), homes.get(d.sha256, 0))
        if i not in moved:
            moved[i] = Ledger(kept[i].taken)
        moved[i].extend(d.taken)
    return [replace(d, taken=tuple(moved[i])) if i in moved else d for i, d in enumerate(kept)]
