"""How like each writer a passage is, in two spaces: the reference's, and the case's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.tokens import ranges
from stylonet.reference.comparison import CONDITIONS, SCORES, Comparison
from stylonet.reference.space import READINGS, Placed, Space
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, Terms, columns, tally

_OWN_TERMS = 3000  # in the case's own space, where rarer terms are too thin
_MOST_WINDOWS = 20
_CELLS = 1_000_000  # numbers placed at a time

# For each space: [passages, readings, writers + 1], as `Comparison.likeness` has it.
Alike = list[np.ndarray]


@dataclass(frozen=True, repr=False)
class Likeness:
    """`comparisons` are that in the reference's space, if there is one, and that in the case's.

    `amounts` has each known writer's words, works and samples. A long passage is read in windows of
    `window` words. `typed` says that spelling and punctuation are the writers' own.
    """

    comparisons: tuple[Comparison, ...]
    amounts: np.ndarray
    window: int = SAMPLE_WORDS
    typed: bool = False

    @classmethod
    def fit(
        cls,
        known: Tallies,
        single_work: np.ndarray,
        cohort: Comparison | None = None,
        placed: Placed | None = None,
        typed: bool = False,
    ) -> "Likeness":
        """The works of the `single_work` writers are stretches of one. The `cohort` are the
        reference's writers, and `placed` the known samples in their space."""
        own, labels = known.commonest(_OWN_TERMS), known.labels
        comparisons = [Comparison.fit(Space.fit(own), own)]
        if cohort:
            comparisons.insert(0, Comparison.fit(cohort.space, known, placed).beside(cohort))
        works = np.bincount(np.unique(known.works * len(labels) + labels) % len(labels))
        works[np.flatnonzero(single_work)] = 1
        amounts = np.column_stack([np.bincount(labels, known.words), works, np.bincount(labels)])
        return cls(tuple(comparisons), amounts, typed=typed)

    @cached_property
    def terms(self) -> Terms:
        """Those of both spaces, which are counted together."""
        terms: Terms = {}
        for comparison in self.comparisons:
            for family, own in comparison.space.terms.items():
                terms[family] = list(dict.fromkeys([*terms.get(family, ()), *own]))
        return terms

    @cached_property
    def _columns(self) -> list[np.ndarray]:
        return [columns(self.terms, c.space.terms) for c in self.comparisons]

    def windows(
        self, counts: Counts, starts: np.ndarray, sizes: np.ndarray
    ) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Windows that cover each run of segments, and the matrix that averages over them."""
        width = np.minimum(sizes, self.window // SEGMENT)
        # A passage a little over the width is not worth a second window.
        many = np.clip(np.ceil(sizes / width - 0.15), 1, _MOST_WINDOWS).astype(int)
        owner, step = np.repeat(np.arange(len(sizes)), many), ranges(np.zeros_like(many), many)
        begins = starts[owner] + step * (sizes - width)[owner] // np.maximum(many - 1, 1)[owner]
        mean = sparse.csr_array((1 / many[owner], (owner, np.arange(len(owner)))))
        return counts.passages(begins, width[owner]), mean

    def score(self, counts: Counts, starts: np.ndarray, sizes: np.ndarray) -> Alike:
        windows, mean = self.windows(counts, starts, sizes)
        step = max(_CELLS // sum(map(len, self.terms.values())), 1)
        parts = [
            self.score_tally(tally(counts, part, self.terms), part @ counts.words)
            for part in (windows[at : at + step] for at in range(0, windows.shape[0], step))
        ]
        spaces = map(np.concatenate, zip(*parts, strict=True))
        return [(mean @ s.reshape(len(s), -1)).reshape(-1, *s.shape[1:]) for s in spaces]

    def score_tally(self, used: np.ndarray, words: np.ndarray) -> Alike:
        pairs = zip(self.comparisons, self._columns, strict=True)
        return [c.likeness(used.take(own, axis=1), words) for c, own in pairs]

    def cosines(self, alike: Alike) -> np.ndarray:
        """[passages, known writers], on all the terms and averaged over the spaces."""
        pairs, n = zip(alike, self.comparisons, strict=True), len(self.amounts)
        return np.mean([c.cosines(a)[:, :n] for a, c in pairs], axis=0)

    def inputs(
        self, alike: Alike, words: np.ndarray, who: np.ndarray
    ) -> tuple[Sequence[np.ndarray], Sequence[np.ndarray]]:
        """Blocks of the judge's scores and conditions. Without a reference, its are NaN."""
        read = np.minimum(words, self.window)
        found = [c.inputs(a, read, who) for c, a in zip(self.comparisons, alike, strict=True)]
        absent = tuple(
            np.full((len(who), READINGS * len(names)), np.nan) for names in (SCORES, CONDITIONS)
        )
        scores, conditions = zip(*[absent, *found][-2:], strict=True)
        first, last = self.comparisons[0], self.comparisons[-1]
        sizes = [len(self.amounts), first.lengths.shape[1] - first.known + 1, len(last.space.rates)]
        case = np.tile([*np.log(sizes), self.typed], (len(who), 1))
        amounts = np.log(np.column_stack([words, read, self.amounts[who]]).clip(min=1))
        return scores, [*conditions, amounts, self.amounts[who, 1:2] == 1, case]
