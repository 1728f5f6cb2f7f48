"""Take out of a text what is not its author's style."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stylonet.audit.boilerplate import Boilerplate
from stylonet.audit.names import without_names
from stylonet.audit.oddities import Oddity, Usual
from stylonet.audit.quotations import Quotation, Sources
from stylonet.audit.spelling import Changes, Speller
from stylonet.notes import Note, note
from stylonet.reading.documents import Document
from stylonet.reading.text import excerpt

LONGEST = 4_000_000  # characters read of a text in question: more than War and Peace has
_CHANGES = 20  # the commonest, which are kept of each text


class Cleaning(NamedTuple):
    """What was done to a text in question, and what is wrong with it even so."""

    boilerplate: Sequence[str] = ()
    quotations: Sequence[Quotation] = ()
    respelt: Changes = Counter()  # noqa: RUF012  (it is never changed)
    oddity: Oddity | None = None


@dataclass(frozen=True)
class Cleaner:
    """What the known texts taught about that. Texts as their writers typed them need no `speller`.
    A model of an earlier format has only what it was trained with, and takes out
    `names_anywhere`."""

    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    usual: Usual | None = None
    sources: Sources | None = None
    speller: Speller | None = None
    names_anywhere: bool = False

    def clean(self, text: str, authors: Sequence[str]) -> tuple[str, Cleaning]:
        text, removed = self.boilerplate.remove(excerpt(text, LONGEST))
        oddity = self.usual.oddity(text) if self.usual else None
        text, quotations = self.sources.set_aside(text) if self.sources else (text, [])
        text = without_names(text, authors, self.names_anywhere)
        text, changes = self.speller.even(text) if self.speller else (text, Counter())
        return text, Cleaning(
            removed, quotations, Counter(dict(changes.most_common(_CHANGES))), oddity
        )


def too_long(unknown: Sequence[Document]) -> list[Note]:
    return note("too_long", most=LONGEST, names=[d.name for d in unknown if len(d.text) > LONGEST])


def respelt(changes: Changes, texts: str) -> list[Note]:
    common = [f"{old} → {new} ({n:,})" for (old, new), n in changes.most_common(12)]
    return note("respelt", texts=texts, changes=common)
