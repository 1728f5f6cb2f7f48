"""What pretraining keeps of a population of writers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from stylonet.corpus.names import same_person
from stylonet.reference.space import Bytes, Space

# Stretches of one work share its subject, and stand this much further above a stranger's score
# than another work by their author does. Measured on English novels.
FLATTERY = 2.5


@dataclass(frozen=True)
class Norms:
    """How writers scored whom the space had never seen, as curves over length.

    Per reading: a stranger's usual similarity, the true author's lead over that, and the standard
    deviation of a stranger's for a centroid of unit length. All are [readings, GRID].
    """

    stranger: np.ndarray
    gap: np.ndarray
    stranger_spread: np.ndarray

    def reading(self, i: int) -> "Norms":
        return Norms(self.stranger[i], self.gap[i], self.stranger_spread[i])


@dataclass(frozen=True)
class Cohort:
    """A sample by each of some writers, as the roots of its tally: no order of words survives.

    `unseen` marks the writers whom the space did not learn from, and who can be tried as strangers.
    """

    writers: tuple[str, ...]
    roots: Bytes
    words: np.ndarray
    unseen: np.ndarray

    @property
    def used(self) -> np.ndarray:
        return np.square(self.roots.values).round()

    def folds(self, n: int) -> np.ndarray:
        """The fold in which each sample is tried as a stranger's, or -1."""
        return np.where(self.unseen, np.unique(self.writers, return_inverse=True)[1] % n, -1)

    def without(self, authors: Sequence[str]) -> "Cohort":
        """A candidate may be among a shipped reference's writers, and is no stranger to himself."""
        kept = np.array([not any(same_person(a, w) for a in authors) for w in self.writers])
        writers = tuple(compress(self.writers, kept))
        roots = Bytes(self.roots.codes[kept], self.roots.scales[kept])
        return Cohort(writers, roots, self.words[kept], self.unseen[kept])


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
    """Learned from `writers` other writers. `common` gives their commonest words' rates, by which
    their language is known. Without `across_works`, too few had a second work to test on."""

    name: str
    writers: int
    common: dict[str, float]
    space: Space
    norms: Norms
    cohort: Cohort
    accuracy: list[Accuracy]
    across_works: bool
    notes: list[str]

    def __repr__(self) -> str:
        return f"<Reference: {self.name}, {self.writers} writers>"
