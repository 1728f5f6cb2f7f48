"""Take out of a text what is not its author's style."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from stylonet.corpus.boilerplate import Boilerplate
from stylonet.corpus.documents import Document
from stylonet.corpus.names import without_names
from stylonet.corpus.oddities import Oddity, Usual
from stylonet.corpus.text import excerpt
from stylonet.errors import listing

LONGEST = 4_000_000  # characters read of a text in question: more than War and Peace has


@dataclass(frozen=True)
class Cleaner:
    """What the known texts taught about that. A model of format 1 knows nothing of the `usual`."""

    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    usual: Usual | None = None

    def clean(self, text: str, authors: Sequence[str]) -> tuple[str, list[str]]:
        """With the boilerplate that was taken out."""
        text, removed = self.boilerplate.remove(excerpt(text, LONGEST))
        return without_names(text, authors), removed

    def oddity(self, text: str) -> Oddity | None:
        return self.usual.oddity(text) if self.usual else None


def too_long(unknown: Sequence[Document]) -> list[str]:
    names = [d.name for d in unknown if len(d.text) > LONGEST]
    note = f"Judged on {LONGEST:,} characters in evenly spaced excerpts, for their length"
    return [f"{note}: {listing(names, 100)}."] if names else []
