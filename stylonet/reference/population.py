"""What is kept of a population of writers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylonet.audit.case import Case
from stylonet.audit.duplicates import RELATED, Prints, overlaps
from stylonet.audit.names import full_name
from stylonet.audit.spelling import Speller
from stylonet.baselines.lambda_g import LambdaG
from stylonet.notes import note
from stylonet.reading.text import excerpt
from stylonet.reference.comparison import Comparison
from stylonet.reference.lookup import Suggesting
from stylonet.reference.space import Space
from stylonet.reference.tallies import Tallies

_SEARCHED = 200_000  # characters of a text in question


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
    """Counts of samples by other writers, whose `tallies` number them by their `names`.

       `common` gives the rates of their commonest words, which tell their language and genre.
    `prints` has a row for each fingerprint, with its work and its writer. `trials` marks the
    samples that a verification tries as strangers'. Without `across_works`, too few writers had a
    second work to test on. Unless they were `typed` by their writers, the texts were brought to one
    spelling by the `speller`. `grammar` has some of their sentences for LambdaG, shuffled and with
    all but the commonest words masked. A reference of format 1 has a
    `fitted` space, and few samples.
    """

    name: str
    writers: int
    names: tuple[str, ...]
    common: dict[str, float]
    tallies: Tallies
    trials: np.ndarray
    prints: np.ndarray
    accuracy: list[Accuracy]
    across_works: bool
    notes: list[str]
    typed: bool = False
    speller: Speller | None = None
    grammar: LambdaG | None = None
    suggesting: Suggesting | None = None
    fitted: Space | None = None

    def __repr__(self) -> str:
        return f"<Reference: {self.name}, {self.writers} writers>"

    @cached_property
    def cohort(self) -> Comparison:
        """Its writers, in the space that they teach."""
        return Comparison.fit(self.fitted or Space.fit(self.tallies), self.tallies)

    @property
    def present(self) -> tuple[str, ...]:
        """The cohort's names."""
        return tuple(self.names[i] for i in np.unique(self.tallies.writers))

    @property
    def impostors(self) -> Tallies:
        """Two samples by each writer who is on trial."""
        trials = self.tallies[self.trials]
        firsts = np.unique(trials.writers, return_index=True)[1]
        lasts = len(trials.writers) - 1 - np.unique(trials.writers[::-1], return_index=True)[1]
        return trials[np.union1d(firsts, lasts)]

    def among(self, samples: np.ndarray) -> "Reference":
        if samples.all():
            return self
        gone = len(self.present) - len(np.unique(self.tallies.writers[samples]))
        tallies, trials = self.tallies[samples], self.trials[samples]
        return replace(self, writers=self.writers - gone, tallies=tallies, trials=trials)

    def apart_from(self, case: Case) -> tuple["Reference", list[str]]:
        """Without the case's own writers, who are no strangers to themselves, or any of its texts.

        A writer is known by a shared text or by his full name. To know him by a surname or by his
        style would drop the hardest strangers.
        """
        asked = [Prints.of(excerpt(d.text, _SEARCHED)) for d in case.unknown]
        known, questioned = self._works_in(case.originals.prints), self._works_in(asked)
        named = set(map(full_name, case.writers)) - {None}
        own = {i for i, name in enumerate(self.names) if full_name(name) in named}
        own |= set(self.prints[np.isin(self.prints[:, 1], known), 2].tolist())
        theirs = np.isin(self.tallies.writers, list(own))
        in_question = np.isin(self.tallies.works, questioned) & ~theirs
        notes: list[str] = []
        for kind, samples in (("known_writers", theirs), ("asked_works", in_question)):
            notes += note(
                kind, names=[self.names[i] for i in np.unique(self.tallies.writers[samples])]
            )
        return self.among(~theirs & ~in_question), notes

    def _works_in(self, texts: Sequence[Prints]) -> list[int]:
        works, starts = np.unique(self.prints[:, 1], return_index=True)
        ours = [Prints(runs, None) for runs in np.split(self.prints[:, 0], starts)[1:]]
        theirs = [Prints(text.sparse, None) for text in texts]
        pairs = overlaps([*ours, *theirs], RELATED)
        return [works[p.first] for p in pairs if p.first < len(ours) <= p.second]
