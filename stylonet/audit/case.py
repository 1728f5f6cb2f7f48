"""A corpus that is fit to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from stylonet.audit.cleaning import Cleaner, respelt
from stylonet.audit.duplicates import Originals
from stylonet.audit.spelling import Changes, Speller
from stylonet.notes import note
from stylonet.reading.documents import Document, fold_case


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    """Each known text's `work` is the unit that validation keeps whole.

    `single_work` are the candidates with one work, whose stretches stand in for works.
    """

    authors: tuple[str, ...]
    known: list[Document]
    notes: list[str]
    single_work: tuple[str, ...]
    outsiders: list[Document] = field(default_factory=list)
    unknown: list[Document] = field(default_factory=list)
    originals: Originals = field(default_factory=Originals)
    markers: str | None = None
    cleaner: Cleaner = field(default_factory=Cleaner)

    def with_outsiders(self, others: "Case") -> "Case":
        """For other writers who are too few to pretrain on."""
        added = [replace(d, work=f"other {d.work}") for d in others.known]
        notes = [*self.notes, *note("few_writers", names=list(others.authors) or ["none"])]
        return replace(self, outsiders=ordered([*self.outsiders, *added]), notes=notes)

    def evened(self, base: Speller | None) -> "Case":
        """In one spelling: that of the `base`, or else of the most typical known text."""
        speller, changes = (
            Speller.fit([d.text for d in (*self.known, *self.outsiders)], base),
            Changes(),
        )

        def even(d: Document) -> Document:
            text, made = speller.even(d.text)
            changes.update(made)
            return d.with_text(text)

        known, outsiders = list(map(even, self.known)), list(map(even, self.outsiders))
        notes, cleaner = (
            [*self.notes, *respelt(changes, "known texts")],
            replace(self.cleaner, speller=speller),
        )
        return replace(self, known=known, outsiders=outsiders, notes=notes, cleaner=cleaner)

    @cached_property
    def writers(self) -> tuple[str, ...]:
        """The candidates, and then the outsiders."""
        return (*self.authors, *dict.fromkeys(str(d.author) for d in self.outsiders))

    @cached_property
    def writer_labels(self) -> np.ndarray:
        """For the candidates' texts, and then the outsiders'."""
        index = {writer: i for i, writer in enumerate(self.writers)}
        return np.array([index[str(d.author)] for d in (*self.known, *self.outsiders)])

    @cached_property
    def writer_works(self) -> np.ndarray:
        numbers: dict[str | None, int] = {}
        works = [d.work for d in (*self.known, *self.outsiders)]
        return np.array([numbers.setdefault(work, len(numbers)) for work in works])

    @property
    def labels(self) -> np.ndarray:
        return self.writer_labels[: len(self.known)]

    @property
    def works(self) -> np.ndarray:
        return self.writer_works[: len(self.known)]


def ordered(documents: Iterable[Document]) -> list[Document]:
    """By content, so that no result depends on file names or the order of rows."""
    return sorted(documents, key=lambda d: (fold_case(str(d.author)), d.text))
