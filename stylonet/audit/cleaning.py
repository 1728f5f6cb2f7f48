"""Take out of a text what is not its author's style."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from stylonet.audit.boilerplate import Boilerplate
from stylonet.audit.borrowing import Borrowing, Phrases
from stylonet.audit.names import names_in, without_names
from stylonet.audit.oddities import Oddity, Usual
from stylonet.audit.quotations import Quotation, Sources
from stylonet.notes import Note, note
from stylonet.reading.documents import Document
from stylonet.reading.taken import Ledger, Taken, much_taken
from stylonet.reading.text import count_words, excerpt

LONGEST = 4_000_000  # characters read of a text in question: more than War and Peace has


class Cause(StrEnum):
    """Why the audit takes words out. Reading has causes of its own."""

    RECURRING = "recurring passage"
    SHARED = "shared passage"
    REPETITION = "repetition"
    BORROWED = "borrowed phrases"
    NAME = "candidate's name"
    ADDRESS = "address"
    SENDER = "left-out sender"


class Cleaning(NamedTuple):
    """What was done to a text, and what is wrong with it even so."""

    boilerplate: Sequence[str] = ()
    quotations: Sequence[Quotation] = ()
    borrowings: Sequence[Borrowing] = ()
    names: Sequence[Taken] = ()
    oddity: Oddity | None = None

    def borrows_from(self, authors: Sequence[str]) -> list[bool]:
        lenders = {borrowing.author for borrowing in self.borrowings}
        return [author in lenders for author in authors]

    @property
    def taken(self) -> list[Taken]:
        ledger = Ledger(self.names)
        for passage in self.boilerplate:
            ledger.add(Cause.RECURRING, passage)
        for q in self.quotations:
            if q.aside:
                ledger.add(Cause.SHARED if q.source else Cause.REPETITION, q.opening, q.words)
        for b in self.borrowings:
            ledger.add(Cause.BORROWED, f"(from {b.author})", b.words)
        return list(ledger)


@dataclass(frozen=True)
class Cleaner:
    """What the known texts taught about that. A model of an earlier format has only what it was
    trained with, and may take out `names_anywhere`."""

    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    usual: Usual | None = None
    sources: Sources | None = None
    phrases: Phrases | None = None
    names_anywhere: bool = False

    def clean(self, text: str, authors: Sequence[str]) -> tuple[str, Cleaning]:
        text, removed = self.boilerplate.remove(excerpt(text, LONGEST))
        oddity = self.usual.oddity(text) if self.usual else None
        text, quotations = self.sources.set_aside(text) if self.sources else (text, [])
        copy = any(not quotation.aside for quotation in quotations)
        text, borrowings = self.phrases.set_aside(text) if self.phrases and not copy else (text, [])
        unsigned = without_names(text, authors, self.names_anywhere)
        names = names_taken(text, unsigned, authors)
        return unsigned, Cleaning(removed, quotations, borrowings, names, oddity)


def names_taken(before: str, after: str, authors: Sequence[str]) -> list[Taken]:
    if before == after:
        return []
    names = ", ".join(sorted(names_in(before, authors))) or "(initials)"
    return [Taken(Cause.NAME, count_words(before) - count_words(after), names)]


def much_cleaned(texts: Iterable[tuple[str, int, Iterable[Taken]]]) -> list[Note]:
    """From each one's file, the words left of it, and what was taken. Reading has its own note."""
    losses = [
        loss
        for file, left, taken in texts
        for loss in much_taken(file, left, (t for t in taken if t.cause in Cause))
    ]
    return note("much_cleaned", files=losses)


def too_long(unknown: Sequence[Document]) -> list[Note]:
    return note("too_long", most=LONGEST, names=[d.name for d in unknown if len(d.text) > LONGEST])
