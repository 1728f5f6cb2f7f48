"""Count pools of writers as a library, or one more pool into it as a user's reference."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from stylonet.audit.audit import LEAST_WORDS
from stylonet.audit.case import Case, ordered
from stylonet.audit.duplicates import Prints
from stylonet.audit.works import cut_single_works, single_work_authors
from stylonet.baselines.lambda_g import LambdaG, sentences_of
from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.folding import Folding, Spelling
from stylonet.features.passages import cut_passages
from stylonet.features.samples import cut_samples
from stylonet.library.library import NO_KIND, Accuracy, Holdings, Kind, Library, Reference
from stylonet.library.measuring import measure
from stylonet.library.recognition import recognised
from stylonet.library.space import Bytes, Space
from stylonet.library.tallies import SAMPLE_WORDS, Tallies, Terms, choose_terms
from stylonet.reading.documents import Document
from stylonet.reading.text import count_words, excerpt

WRITER_WORDS = 6 * SAMPLE_WORDS  # the most that is counted of one writer
WRITER_WORKS = 12
_IN_ALL = 4_000_000  # words of one pool
_SENTENCES = 2000
_ENOUGH = 4  # writers with a second work, to measure across works alone


class Pool(NamedTuple):
    """The audited `writers` of one kind. Those of a pool of `strangers` are never listed."""

    name: str
    writers: Case
    typed: bool = False
    strangers: bool = False


@dataclass(frozen=True)
class _Counted:
    """Excerpts of some pools. Per text, its writer and work. Per writer, his kind, and whether he
    has a single work, whose halves stand in for works."""

    counts: Counts
    labels: np.ndarray
    works: np.ndarray
    membership: np.ndarray
    single_work: np.ndarray
    tallies: Tallies


def build(language: str, pools: Sequence[Pool]) -> Library:
    return _built(language, pools, None, 0, lambda _: None)[0]


def pretrain(
    language: str,
    pool: Pool,
    base: Library | None,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> Reference:
    case = pool.writers
    if len(case.authors) < 4:
        raise InputError(
            f"A reference needs at least 4 writers with {LEAST_WORDS} words each (20 is better), "
            f"and this has {len(case.authors)}. Put fewer in the corpus itself, and name the "
            "candidates with authors=[A,B]."
        )
    library, accuracy, across = _built(language, [pool], base, seed, progress)
    cohort = replace(library.cohort(), stated=len(library.kinds) - 1, own=True)
    own = cohort.of_kind(cohort.stated)
    texts = (Prints.of(d.text) for d in case.known)
    twice = recognised(cohort.without(own), case.authors, library.points[own], texts)
    return Reference(cohort.without(twice), accuracy, across, case.notes)


def _built(
    language: str,
    pools: Sequence[Pool],
    base: Library | None,
    seed: int,
    progress: Callable[[float], None],
) -> tuple[Library, list[Accuracy], bool]:
    """With a `base`, the pools are placed in its space, which gains their axes, and stand after its
    writers."""
    pools = sorted(pools, key=lambda pool: pool.strangers)
    counted = _count(language, pools, base)
    tallies = counted.tallies
    membership = counted.membership
    fit = partial(fit_space, counted.counts.spelling, base, membership)
    people = of_people(tallies, membership)
    space = fit(people)

    across = int((~counted.single_work).sum()) >= _ENOUGH
    fair = ~counted.single_work | (not across)
    texts = np.flatnonzero((fair & (membership != NO_KIND))[counted.labels])
    passages = cut_passages(counted.counts, texts, counted.labels, counted.works)
    accuracy, suggesting = measure(fit, counted.counts, people, passages, fair, seed, progress)

    before = base or Library.empty(space)
    first = len(before.names)
    kinds = [
        Kind(pool.name, pool.typed, _grammar(counted, number, first))
        for number, pool in enumerate(pools)
        if not pool.strangers
    ]
    names = [name * (not pool.strangers) for pool in pools for name in pool.writers.authors]
    numbers = np.where(membership == NO_KIND, NO_KIND, membership + len(before.kinds))
    samples = replace(tallies.firsts, writers=first + np.arange(len(names)))
    library = Library(
        space=space,
        kinds=(*before.kinds, *kinds),
        names=(*before.names, *names),
        membership=np.append(before.membership, numbers),
        centroids=before.centroids.followed_by(Bytes.of(space.centroids(tallies).rows)),
        holdings=before.holdings.followed_by(_holdings(pools), first),
        samples=samples,  # only the stated kind's are ever tried
        suggesting=suggesting,
    )
    return library, accuracy, across


def tallies_of(
    counts: Counts, writers: np.ndarray, works: np.ndarray, terms: Terms | None
) -> Tallies:
    """A library's samples, given each text's writer and work. The `terms` may be left to them."""
    samples = cut_samples(counts, np.arange(len(writers)), writers, works, SAMPLE_WORDS, np.inf)
    return Tallies.of(counts, samples, terms or choose_terms(counts, samples))


def of_people(tallies: Tallies, membership: np.ndarray) -> Tallies:
    """Those who serve only as strangers have no say in a space."""
    return tallies[membership[tallies.writers] != NO_KIND]


def fit_space(
    spelling: Spelling | None, base: Library | None, membership: np.ndarray, tallies: Tallies
) -> Space:
    """`membership` has each writer's kind."""
    if base:
        return base.space.extended(tallies)
    kinds = membership[tallies.writers]
    return Space.fit(spelling, tallies, kinds if kinds.any() else None)


def _count(language: str, pools: Sequence[Pool], base: Library | None) -> _Counted:
    texts: list[str] = []
    labels: list[int] = []
    works: list[int] = []
    membership: list[int] = []
    single_work: list[bool] = []
    for number, pool in enumerate(pools):
        case = pool.writers
        excerpts = _excerpts(case.known, min(WRITER_WORDS, _IN_ALL // len(case.authors)))
        single = single_work_authors((d.author, d.work) for d in excerpts)
        read = replace(case, known=ordered(cut_single_works(excerpts, single, 2)))
        works += (len(texts) + read.works).tolist()
        texts += [d.text for d in read.known]
        labels += (len(membership) + read.labels).tolist()
        membership += [NO_KIND if pool.strangers else number] * len(case.authors)
        single_work += [author in single for author in case.authors]
    counts = Counts(texts).under(base.space.spelling if base else Folding.fit(language, texts))
    writer = np.array(labels)
    work = np.array(works)
    tallies = tallies_of(counts, writer, work, base.space.terms if base else None)
    return _Counted(counts, writer, work, np.array(membership), np.array(single_work), tallies)


def _excerpts(known: list[Document], words: int) -> list[Document]:
    """So many words of each writer, spread over his works. Short works are run together."""
    shelves: defaultdict[str | None, dict[str | None, list[Document]]] = defaultdict(dict)
    for d in known:
        shelves[d.author].setdefault(d.work, []).append(d)
    texts = []
    for shelf in shelves.values():
        works = list(shelf.values())
        groups = [[d for work in works[i::WRITER_WORKS] for d in work] for i in range(WRITER_WORKS)]
        for group in filter(None, groups):
            text = " ".join(d.text for d in group)
            per_word = len(text[:20_000]) / max(count_words(text[:20_000]), 1)
            most = int(per_word * words / min(len(works), WRITER_WORKS))
            texts.append(group[0].with_text(excerpt(text, most)))
    return texts


def _grammar(counted: _Counted, kind: int, first: int) -> LambdaG:
    """`first` is the library's number for the first of the counted writers."""
    terms, every = sentences_of(counted.counts)
    theirs = every[counted.membership[counted.labels[every.owners]] == kind]
    some = theirs.some(_SENTENCES, np.random.default_rng(0))
    return LambdaG(terms, some.owned((first + counted.labels).astype(np.uint16)), 0)


def _holdings(pools: Sequence[Pool]) -> Holdings:
    prints: list[np.ndarray] = []
    writers: list[int] = []
    first = 0
    for pool in pools:
        if not pool.strangers:
            prints += [Prints.of(d.text).sparse for d in pool.writers.known]
            writers += (first + pool.writers.labels).tolist()
        first += len(pool.writers.authors)
    works = np.repeat(np.arange(len(prints)), list(map(len, prints)))
    return Holdings.of(np.concatenate(prints), works, np.array(writers))
