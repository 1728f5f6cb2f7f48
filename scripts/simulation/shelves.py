"""The pools of one language, folded and counted once, from which any case is cut."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from simulation.editors import editor
from simulation.pools import is_typed, kind_of, of_strangers
from stylonet.arrays import ranges
from stylonet.audit.audit import audit_population
from stylonet.audit.names import full_name
from stylonet.baselines.delta import unit_length
from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.families import table
from stylonet.features.folding import Folding
from stylonet.features.ngrams import Table
from stylonet.library.building import WRITER_WORDS, WRITER_WORKS, fit_space, of_people, tallies_of
from stylonet.library.library import NO_KIND, Holdings, Kind, Library
from stylonet.library.shipped import language_code
from stylonet.library.space import Bytes, Space
from stylonet.library.tallies import Tallies, Terms
from stylonet.reading.layouts import read_corpus
from stylonet.settings import FamilyName

_FAMILIES: tuple[FamilyName, ...] = (
    *("phrases", "stems", "word_pairs", "words"),
    *("characters", "shapes", "punctuation", "letter_pairs"),
)
NEAREST = 3  # writers or works
_KEPT = 40_000  # terms of a family; no case reaches rarer ones
_PER_WRITER = 150_000  # characters
_PER_WORK = 70_000
_REPRINTED = 10_000  # characters
_FUNCTION_WORDS = 300  # the commonest, which say nothing of a subject


class Excerpts(Counts):
    """Texts made of another's segments, so that nothing is counted again."""

    def __init__(self, source: Counts, texts: Sequence[np.ndarray]) -> None:
        self._source = source
        self._segments = np.concatenate(texts)
        self._lay_out(np.array(list(map(len, texts))))
        self._set_words(source.words[self._segments])

    def once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        whole = self._source._kept.get(key)
        return super().once(key, make if whole is None else lambda: whole.rows(self._segments))


@dataclass(frozen=True, eq=False)
class Writer:
    """`works` number the shelf's texts. One `person` may stand in several pools."""

    pool: str
    person: Hashable
    works: tuple[int, ...]
    half: int


class Shelf:
    """Each pool's writers fall into two halves, and one is the library for the other's cases. Only
    the list of terms comes from them all.

    In a pool that is not typed, each work has its `reprints` number: that of its opening, as
    printed by an editor of its half's.
    """

    def __init__(self, folders: Sequence[Path], rng: np.random.Generator) -> None:
        self.writers: list[Writer] = []
        self.reprints: dict[int, int] = {}
        texts: list[str] = []
        halves: dict[Hashable, int] = {}
        for folder in folders:
            self._read(folder, texts, halves, rng)
        folding = Folding.fit(language_code(folders[0].name), texts)
        self.counts = Counts([folding.fold(text) for text in texts])
        del texts
        self._count()

        self.pools: dict[str, list[Writer]] = defaultdict(list)
        for writer in self.writers:
            if not of_strangers(writer.pool):
                self.pools[writer.pool].append(writer)
        self.strangers = [writer for writer in self.writers if of_strangers(writer.pool)]
        self.tallies = self.tally([self._in_library(writer) for writer in self.writers])
        self._made: dict[tuple[object, object], Any] = {}

    def _read(
        self, folder: Path, texts: list[str], halves: dict[Hashable, int], rng: np.random.Generator
    ) -> None:
        by_writer: defaultdict[str, dict[str | None, str]] = defaultdict(dict)
        for d in audit_population(read_corpus(folder)).known:
            by_writer[str(d.author)].setdefault(d.work, d.text)
        first = len(self.writers)
        for i, (name, works) in enumerate(by_writer.items()):
            person = full_name(name) or (folder.name, name)
            numbers = tuple(range(len(texts), len(texts) + len(works)))
            self.writers.append(
                Writer(folder.name, person, numbers, halves.setdefault(person, i % 2))
            )
            texts += [text[: min(_PER_WORK, _PER_WRITER // len(works))] for text in works.values()]
        if not is_typed(folder.name) and not of_strangers(folder.name):
            edits = [editor(texts[-1], rng) for _ in range(2)]
            for writer in self.writers[first:]:
                for work in writer.works:
                    self.reprints[work] = len(texts)
                    texts.append(edits[writer.half](texts[work][:_REPRINTED]))

    def _count(self) -> None:
        """Each table is cut down as soon as it is made, and all else is let go."""
        counts = self.counts
        tables = {}
        for family in _FAMILIES:
            table(counts, family)
            key, counted = counts._kept.popitem()
            tables[key] = _pruned(counted)
        words = counts.words_by_text
        subjects = [words.index[word] for word in words.commonest(20_000)[_FUNCTION_WORDS:]]
        self._subjects = TfidfTransformer(sublinear_tf=True).fit_transform(
            words.counts[:, subjects]
        )
        counts._kept = tables | {"letter_pairs": tables[key]}
        counts._locks = {}
        del counts.texts, counts.tokens, counts.words_by_text

    def _in_library(self, writer: Writer) -> list[np.ndarray]:
        """The openings of his works, to as many words as a library would read."""
        works = np.array(writer.works[:WRITER_WORKS])
        sizes = np.minimum(self.counts.sizes[works], WRITER_WORDS // SEGMENT // len(works))
        return np.split(ranges(self.counts.first[works], sizes), np.cumsum(sizes)[:-1])

    def tally(self, writers: Sequence[Sequence[np.ndarray]], terms: Terms | None = None) -> Tallies:
        """From the segments of each one's works."""
        counts = Excerpts(self.counts, [work for works in writers for work in works])
        labels = np.repeat(np.arange(len(writers)), list(map(len, writers)))
        return tallies_of(counts, labels, np.arange(len(labels)), terms)

    def segments(self, work: int, words: int, rng: np.random.Generator) -> np.ndarray:
        """A passage from anywhere in a work."""
        size = int(np.clip(words // SEGMENT, 1, self.counts.sizes[work]))
        start = self.counts.first[work] + rng.integers(self.counts.sizes[work] - size + 1)
        return np.arange(start, start + size)

    def by_subject(self, works: list[int], known: list[int]) -> list[int]:
        """From the furthest from the `known` works' subjects to the nearest."""
        shared = (self._subjects[works] @ self._subjects[known].T).sum(axis=1)
        return [works[i] for i in np.argsort(np.ravel(shared))]

    def same_kind(self, pool: str) -> frozenset[str]:
        return frozenset(name for name in self.pools if kind_of(name) == kind_of(pool))

    def other_genres(self, pool: str) -> list[str]:
        return [name for name in self.pools if name not in self.same_kind(pool)]

    def people(self, pool: str, half: int) -> list[Writer]:
        return [writer for writer in self.pools[pool] if writer.half == half]

    def nearest_in_style(self, others: list[Writer], writer: Writer) -> list[Writer]:
        """Of his pool."""
        return sorted(others, key=self.resemblance(writer.pool)[writer].__getitem__)[-NEAREST:]

    def nearest_in_subject(self, works: list[int], known: list[int]) -> list[int]:
        return self.by_subject(works, known)[-NEAREST:]

    def library(self, half: int, without: frozenset[str]) -> tuple[Library, list[Writer]]:
        """Of one half of every pool but some, with its writers."""
        if (half, without) not in self._made:
            if len(self._made) > 8:  # each is large, and wanted for one pool only
                self._made = {key: made for key, made in self._made.items() if not key[1]}
            self._made[half, without] = self._library(half, without)
        return self._made[half, without]

    def _library(self, half: int, without: frozenset[str]) -> tuple[Library, list[Writer]]:
        kinds = [pool for pool in self.pools if pool not in without]
        numbers = [
            i for i, w in enumerate(self.writers) if w.half == half and w.pool not in without
        ]
        membership = np.array(
            [kinds.index(w.pool) if w.pool in kinds else NO_KIND for w in self.writers]
        )
        tallies = self.tallies[np.isin(self.tallies.writers, numbers)]
        space = fit_space(None, None, membership, of_people(tallies, membership))
        library = Library(
            space,
            tuple(map(Kind, kinds)),
            ("",) * len(numbers),
            membership[numbers],
            Bytes.of(space.centroids(tallies).rows),
            Holdings.none(),
        )
        return library, [self.writers[i] for i in numbers]

    def with_writer(self, library: Library, works: Sequence[np.ndarray], pool: str) -> Library:
        """As one who goes unrecognised would stand in it."""
        his = library.space.centroids(self.tally([works], library.space.terms))
        return replace(
            library,
            names=(*library.names, ""),
            membership=np.append(library.membership, library.kinds.index(Kind(pool))),
            centroids=library.centroids.followed_by(Bytes.of(his.rows)),
        )

    def resemblance(self, pool: str) -> dict[Writer, dict[Writer, float]]:
        """Between a pool's writers, in the rates of all the terms. Genre and period are left in."""
        if (key := ("resemblance", pool)) not in self._made:
            writers = self.pools[pool]
            numbers = [i for i, writer in enumerate(self.writers) if writer.pool == pool]
            tallies = self.tallies[np.isin(self.tallies.writers, numbers)]
            points = unit_length(Space.fit(None, tallies).centroids(tallies).rows)
            rows = zip(writers, (points @ points.T).tolist(), strict=True)
            self._made[key] = {w: dict(zip(writers, row, strict=True)) for w, row in rows}
        return self._made[key]


def _pruned(counted: Table) -> Table:
    columns = np.sort(np.argsort(-counted.counts.sum(axis=0), kind="stable")[:_KEPT])
    return Table(counted.counts[:, columns], [counted.terms[i] for i in columns])
