"""What pretraining keeps of a population of writers."""

from dataclasses import dataclass

import numpy as np

from stylonet.reference.space import Bytes, Space

# Stretches of one work share its subject, and stand this much further above a stranger's score
# than another work by their author does. Measured on English novels.
FLATTERY = 1.8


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
