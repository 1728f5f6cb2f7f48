"""Take out of a text what is not its author's style."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stylonet.corpus.boilerplate import Boilerplate
from stylonet.corpus.documents import Document
from stylonet.corpus.names import without_names
from stylonet.corpus.oddities import Oddity, Usual
from stylonet.corpus.quotations import Quotation, Sources
from stylonet.corpus.spelling import Changes, Speller
from stylonet.corpus.text import excerpt
from stylonet.errors import listing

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
    A model of an earlier format has only what it was trained with."""

    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    usual: Usual | None = None
    sources: Sources | None = None
    speller: Speller | None = None

    def clean(self, text: str, authors: Sequence[str]) -> tuple[str, Cleaning]:
        text, removed = self.boilerplate.remove(excerpt(text, LONGEST))
        oddity = self.usual.oddity(text) if self.usual else None
        text, quotations = self.sources.set_aside(text) if self.sources else (text, [])
        text = without_names(text, authors)
        text, changes = self.speller.even(text) if self.speller else (text, Counter())
        return text, Cleaning(
            removed, quotations, Counter(dict(changes.most_common(_CHANGES))), oddity
        )


def too_long(unknown: Sequence[Document]) -> list[str]:
    names = [d.name for d in unknown if len(d.text) > LONGEST]
    note = f"Judged on {LONGEST:,} characters in evenly spaced excerpts, for their length"
    return [f"{note}: {listing(names, 100)}."] if names else []


def respelt(changes: Changes, texts: str) -> list[str]:
    common = ", ".join(f"{old} → {new} ({n:,})" for (old, new), n in changes.most_common(12))
    return [f"The {texts} were brought to one spelling. The commonest changes: {common}."] * bool(
        common
    )
