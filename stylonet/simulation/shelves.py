"""The pools of one language, counted once, from which any case is cut."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from stylonet.audit.audit import audit_population
from stylonet.audit.names import full_name
from stylonet.audit.spelling import Speller
from stylonet.baselines.delta import unit_length
from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.families import table
from stylonet.features.ngrams import Table
from stylonet.features.samples import cut_samples
from stylonet.features.tokens import ranges
from stylonet.reading.layouts import read_corpus
from stylonet.reference.comparison import Comparison
from stylonet.reference.library import sources
from stylonet.reference.space import Space
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, choose_terms, tally
from stylonet.settings import FamilyName
from stylonet.simulation.editors import editor

_FAMILIES: tuple[FamilyName, ...] = (
    *("phrases", "stems", "word_pairs", "words"),
    *("characters", "shapes", "punctuation", "letter_pairs"),
)
_KEPT = 60_000  # terms of a family; no case reaches rarer ones
_PER_WRITER, _PER_WORK = 180_000, 75_000  # characters
_REPRINTED, _LEXICON = 14_000, 3_000_000  # characters
_FUNCTION_WORDS = 300  # the commonest, which say nothing of a subject


def is_typed(pool: str) -> bool:
    return pool in sources() and sources()[pool].typed


class Excerpts(Counts):
    """Texts made of another's segments, so that nothing is counted again."""

    def __init__(self, source: Counts, texts: Sequence[np.ndarray]) -> None:
        self._source, self._segments = source, np.concatenate(texts)
        self.sizes, self.words = np.array(list(map(len, texts))), source.words[self._segments]
        self.first = np.concatenate([[0], np.cumsum(self.sizes)])
        self.text = np.repeat(np.arange(len(texts)), self.sizes)
        self.lengths = np.bincount(self.text, self.words).astype(int)
        self._kept = {}

    def once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._kept:
            whole = self._source._kept.get(key)
            self._kept[key] = make() if whole is None else whole.rows(self._segments)
        return self._kept[key]


@dataclass(frozen=True, eq=False)
class Writer:
    """`works` number the shelf's texts. One `person` may stand in several pools."""

    pool: str
    person: Hashable
    works: tuple[int, ...]
    half: int


class Shelf:
    """Each pool's writers fall into two halves, and one is the reference for the other's cases.

    A pool that is not typed is brought to one spelling, and each work has its `reprints` number:
    that of its opening, as printed by an editor of its half's.
    """

    def __init__(self, folders: Sequence[Path], rng: np.random.Generator) -> None:
        texts: list[str] = []
        self.pools: dict[str, list[Writer]] = defaultdict(list)
        self.reprints: dict[int, int] = {}
        halves: dict[Hashable, int] = {}
        for folder in folders:
            by_writer: defaultdict[str, dict[str | None, str]] = defaultdict(dict)
            for d in audit_population(read_corpus(folder)).known:
                by_writer[str(d.author)].setdefault(d.work, d.text)
            first, pool = len(texts), self.pools[folder.name]
            for i, (name, works) in enumerate(by_writer.items()):
                most = min(_PER_WORK, _PER_WRITER // len(works))
                half = halves.setdefault(person := full_name(name) or (folder.name, name), i % 2)
                numbers = tuple(range(len(texts), len(texts) + len(works)))
                pool.append(Writer(folder.name, person, numbers, half))
                texts += [text[:most] for text in works.values()]
            if not is_typed(folder.name):
                speller = Speller.fit(texts[first:], read=_LEXICON)
                edits = [editor(texts[first], rng) for _ in range(2)]
                for work, half in [(work, w.half) for w in pool for work in w.works]:
                    self.reprints[work] = len(texts)
                    texts.append(edits[half](texts[work][:_REPRINTED]))
                texts[first:] = [speller.even(text)[0] for text in texts[first:]]
        self.counts = counts = Counts(texts)
        for family in _FAMILIES:
            table(counts, family)
        counts._kept = {k: _pruned(v) for k, v in counts._kept.items() if isinstance(v, Table)}
        words = counts.words_by_text
        subjects = words.commonest(20_000)[_FUNCTION_WORDS:]
        counted = words.counts[:, [words.index[word] for word in subjects]]
        self._subjects = TfidfTransformer(sublinear_tf=True).fit_transform(counted)
        self.cohort, self.resemblance = cache(self._cohort), cache(self._resemblance)

    def segments(self, work: int, words: int, rng: np.random.Generator) -> np.ndarray:
        """A passage from anywhere in a work."""
        size = int(np.clip(words // SEGMENT, 1, self.counts.sizes[work]))
        start = self.counts.first[work] + rng.integers(self.counts.sizes[work] - size + 1)
        return np.arange(start, start + size)

    def by_subject(self, works: list[int], known: list[int]) -> list[int]:
        """From the furthest from the `known` works' subjects to the nearest."""
        shared = (self._subjects[works] @ self._subjects[known].T).sum(axis=1)
        return [works[i] for i in np.argsort(np.ravel(shared))]

    def _cohort(self, pool: str, half: int | None) -> tuple[Comparison, list[Writer]]:
        """A reference of half a pool or all of it, with as much of a writer as `pretrain` reads."""
        writers = [w for w in self.pools[pool] if half in (None, w.half)]
        works = np.array([work for w in writers for work in w.works[:12]])
        many = np.array([len(w.works[:12]) for w in writers])
        labels = np.repeat(np.arange(len(writers)), many)
        sizes = np.minimum(self.counts.sizes[works], 6 * SAMPLE_WORDS // SEGMENT // many[labels])
        segments = np.split(ranges(self.counts.first[works], sizes), np.cumsum(sizes)[:-1])
        counts, each = Excerpts(self.counts, segments), np.arange(len(works))
        samples = cut_samples(counts, each, labels, each, SAMPLE_WORDS)
        tallies = Tallies.of(counts, samples, choose_terms(counts, samples))
        return Comparison.fit(Space.fit(tallies), tallies), writers

    def _resemblance(self, pool: str) -> dict[Writer, dict[Writer, float]]:
        """Between a pool's writers, in the rates of all its terms. Genre and period are left in."""
        cohort, writers = self.cohort(pool, None)
        terms, whole = cohort.space.terms, self.counts.whole
        used = np.array(
            [tally(self.counts, whole(np.array(w.works)), terms).sum(axis=0) for w in writers]
        )
        words = np.array([self.counts.lengths[list(w.works)].sum() for w in writers])
        points = unit_length(cohort.space.weighted(used, words))
        rows = zip(writers, (points @ points.T).tolist(), strict=True)
        return {writer: dict(zip(writers, row, strict=True)) for writer, row in rows}


def _pruned(counted: Table) -> Table:
    columns = np.sort(np.argsort(-counted.counts.sum(axis=0), kind="stable")[:_KEPT])
    return Table(counted.counts[:, columns], [counted.terms[i] for i in columns])
