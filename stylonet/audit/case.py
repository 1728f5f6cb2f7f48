"""A corpus that is fit to learn from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from stylonet.audit.cleaning import Cleaner
from stylonet.audit.duplicates import Originals
from stylonet.audit.language import language_of
from stylonet.notes import note
from stylonet.reading.documents import Document, fold_case
from stylonet.reading.taken import Taken


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    """Each known text's `work` is the unit that validation keeps whole.

    `single_work` are the candidates with one work, whose stretches stand in for works.
    `taken` is what reading and the audit took from each known text, by its name.
    """

    authors: tuple[str, ...]
    known: list[Document]
    notes: list[str]
    single_work: tuple[str, ...]
    outsiders: list[Document] = field(default_factory=list)
    unknown: list[Document] = field(default_factory=list)
    originals: Originals = field(default_factory=Originals)
    taken: Sequence[tuple[str, Taken]] = ()
    markers: str | None = None
    cleaner: Cleaner = field(default_factory=Cleaner)

    def with_outsiders(self, others: Case) -> Case:
        """For other writers who are too few to pretrain on."""
        added = [replace(d, work=f"other {d.work}") for d in others.known]
        notes = [*self.notes, *note("few_writers", names=list(others.authors) or ["none"])]
        return replace(self, outsiders=ordered([*self.outsiders, *added]), notes=notes)

    @cached_property
    def language(self) -> str:
        return language_of([d.text for d in self.known])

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
    def typed(self) -> bool:
        """Whether it is plain that no editor has touched the texts, as of mail and chat."""
        return all(d.sender for d in self.known)

    @property
    def has_single_work(self) -> np.ndarray:
        return np.isin(self.authors, self.single_work)

    @property
    def labels(self) -> np.ndarray:
        return self.writer_labels[: len(self.known)]

    @property
    def works(self) -> np.ndarray:
        return self.writer_works[: len(self.known)]


def ordered(documents: Iterable[Document]) -> list[Document]:
    """By content, so that no result depends on file names or the order of rows."""
    return sorted(documents, key=lambda d: (fold_case(str(d.author)), d.text))
