"""A language's other writers, and those of them whom a case is measured against."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylonet.audit.duplicates import RELATED, Prints, enough_shared
from stylonet.baselines.lambda_g import LambdaG
from stylonet.library.lookup import Suggesting
from stylonet.library.space import Bytes, Points, Space
from stylonet.library.tallies import Tallies
from stylonet.reading.prints import Index

NO_KIND = -1  # of a writer who serves only as a stranger


@dataclass(frozen=True)
class Kind:
    """A kind of writing. It is `typed` if no editor has touched its spelling. `grammar` has some of
    its sentences for LambdaG, shuffled and with all but the commonest words masked."""

    name: str
    typed: bool = False
    grammar: LambdaG | None = None


@dataclass(frozen=True, repr=False)
class Holdings:
    """Sparse `prints` of the works, in order; the work that has each; and each work's writer."""

    prints: np.ndarray
    works: np.ndarray
    writers: np.ndarray

    @classmethod
    def of(cls, prints: np.ndarray, works: np.ndarray, writers: np.ndarray) -> Holdings:
        order = np.argsort(prints, kind="stable")
        narrow = np.min_scalar_type(len(writers))
        return cls(prints[order].astype(np.uint32), works[order].astype(narrow), writers)

    @classmethod
    def none(cls) -> Holdings:
        return cls.of(*np.zeros((3, 0), int))

    def followed_by(self, more: Holdings, writers: int) -> Holdings:
        """Where these are the works of so many `writers`."""
        return Holdings.of(
            np.append(self.prints, more.prints),
            np.append(self.works, more.works.astype(int) + len(self.writers)),
            np.append(self.writers, more.writers + writers),
        )

    def writers_of(self, text: Prints) -> np.ndarray:
        """Those who have a work that holds much of the text, or of which it holds much."""
        _, owners = Index(self.prints, self.works).matches(text.sparse)
        works, shared = np.unique(owners, return_counts=True)
        shorter = np.minimum(self._sizes[works], len(text.sparse))
        return np.unique(self.writers[works[enough_shared(shared, shorter, RELATED)]])

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.bincount(self.works)


@dataclass(frozen=True, eq=False, repr=False)
class Library:
    """Per writer: his name, his number among the `kinds`, his centroid in the `space`, and one of
    his `samples`, for a verification to try as a stranger's. It is made before any case, and no run
    changes it."""

    space: Space
    kinds: tuple[Kind, ...]
    names: tuple[str, ...]
    membership: np.ndarray
    centroids: Bytes
    holdings: Holdings
    samples: Tallies | None = None
    suggesting: Suggesting | None = None

    @classmethod
    def empty(cls, space: Space) -> Library:
        """For a case that has only its own writers."""
        centroids = Bytes.of(np.zeros((0, len(space.rates))))
        return cls(space, (), (), np.zeros(0, int), centroids, Holdings.none())

    def __repr__(self) -> str:
        return f"<Library: {len(self.names)} writers of {len(self.kinds)} kinds>"

    @cached_property
    def points(self) -> Points:
        return self.space.points(self.centroids.values)

    def cohort(self, stated: str | None = None) -> Cohort:
        names = [kind.name for kind in self.kinds]
        return Cohort(self, np.arange(len(self.names)), names.index(stated) if stated else None)


@dataclass(frozen=True, repr=False)
class Cohort:
    """The writers of a `library` who are `present` in a case. The user may have `stated` which kind
    the candidates write, and that may be the user's `own`."""

    library: Library
    present: np.ndarray
    stated: int | None = None
    own: bool = False

    @property
    def membership(self) -> np.ndarray:
        return self.library.membership[self.present]

    @property
    def has_writers(self) -> bool:
        return len(self.present) > 0

    @property
    def listed(self) -> np.ndarray:
        """Which of those present a text is looked up among."""
        return self.membership == self.stated if self.own else self.membership != NO_KIND

    def of_kind(self, kind: int | None) -> np.ndarray:
        return self.present[self.membership == kind]

    def without(self, writers: np.ndarray) -> Cohort:
        return replace(self, present=np.setdiff1d(self.present, writers))

    def for_saving(self) -> Cohort:
        """Without what only training needs."""
        kinds = tuple(replace(kind, grammar=None) for kind in self.library.kinds)
        return replace(self, library=replace(self.library, kinds=kinds, samples=None))


@dataclass(frozen=True)
class Accuracy:
    """On held-out writers' passages of about `words` words. `found` is the share of an author's
    own that score above 95% of strangers'."""

    words: int
    auc: float
    found: float
    passages: int


@dataclass(frozen=True, repr=False)
class Reference:
    """A user's own writers, as the stated kind of a `cohort` that has their language's too.

    Without `across_works`, too few of them had a second work to measure the `accuracy` on.
    """

    cohort: Cohort
    accuracy: list[Accuracy]
    across_works: bool
    notes: list[str]

    @property
    def name(self) -> str:
        return self.cohort.library.kinds[-1].name

    @property
    def writers(self) -> int:
        return len(self.cohort.of_kind(self.cohort.stated))

    def __repr__(self) -> str:
        return f"<Reference: {self.name}, {self.writers} writers>"
