"""Draw a case with known answers, of one of the shapes that real disputes have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from stylonet.features.counts import SEGMENT
from stylonet.simulation.shelves import Shelf, Writer, is_typed

T = TypeVar("T")

# How often each is drawn.
SHAPES = {
    "plain": 0.36,
    "chapters": 0.08,  # each known work is filed as several, so they seem more alike than they are
    "neighbourhood": 0.2,  # everyone is of one school, of which the reference may have no one
    "colleagues": 0.08,  # a few of a school that the reference lacks, and all that they wrote
    "alone": 0.2,  # the rivals and the reference are of another genre, but not the strangers
    "other genre": 0.08,  # the texts in question are, whoever wrote them
}
_CANDIDATES = {1: 0.22, 2: 0.42, 3: 0.12, 4: 0.09, 6: 0.05, 10: 0.08, 20: 0.02}
_OUTSIDERS = {0: 0.62, 1: 0.1, 2: 0.06, 4: 0.06, 8: 0.1, 12: 0.06}
_WORKS = {1: 0.14, 2: 0.32, 3: 0.1, 4: 0.08, 7: 0.1, 30: 0.26}
_MANY_WORKS = {5: 0.2, 14: 0.3, 50: 0.5}
_KNOWN_WORDS = {400: 0.06, 1000: 0.12, 2000: 0.17, 4000: 0.15, 6000: 0.2, 16_000: 0.3}
_WORDS = {100: 0.04, 250: 0.07, 500: 0.12, 1000: 0.2, 2000: 0.33, 4000: 0.1, 16_000: 0.14}
_SPLICED = {1200: 0.15, 2000: 0.55, 4000: 0.2, 6000: 0.1}
_REFERENCES = {"own": 0.58, "other": 0.22, "none": 0.2}
_STRANGERS = ("random", "subject", "style", "random", "subject", "random", "random", "style")
_EDITED = 0.15  # of the cases: a candidate is in an edition of his own, and so are some of the rest
_OWN, _NEAREST, _SCHOOL = 8, 3, 6  # texts by the candidates; and writers or works


class Question(NamedTuple):
    """A text, with the number of its `author` among the candidates, or -1 for a stranger."""

    segments: np.ndarray
    author: int
    kind: str


@dataclass(frozen=True)
class Draw:
    """`known` has the works of each of the `writers`, of whom the first are `candidates`.

    The `reference` is a pool and its half. It lacks the writers who are `absent`, and has the works
    `unrecognised` of the first candidate. If he is `alone`, no one of his kind is known.
    `splices` are long texts, each of the kind "one hand", "two candidates" or "with a stranger".
    """

    shape: str
    pools: set[str]
    writers: list[Writer]
    candidates: int
    known: list[list[np.ndarray]]
    questions: list[Question]
    reference: tuple[str, int | None] | None
    absent: list[Writer]
    unrecognised: list[np.ndarray]
    alone: bool
    edited: bool
    splices: list[Question]


def pick(rng: np.random.Generator, odds: dict[T, float]) -> T:
    return list(odds)[rng.choice(len(odds), p=np.array([*odds.values()]) / sum(odds.values()))]


def _shuffled(rng: np.random.Generator, items: Sequence[T]) -> list[T]:
    return [items[i] for i in rng.permutation(len(items))]


def draw(shelf: Shelf, pool: str, shape: str, rng: np.random.Generator) -> Draw | None:
    """None if the pool cannot furnish the case that was drawn."""
    half, n = int(rng.integers(2)), pick(rng, _CANDIDATES)
    outsiders, referred = pick(rng, _OUTSIDERS), pick(rng, _REFERENCES)
    if colleagues := shape == "colleagues":
        n, outsiders = pick(rng, {1: 0.3, 2: 0.4, 3: 0.2, 4: 0.1}), 0
    genres = [name for name in shelf.pools if name != pool and is_typed(name) == is_typed(pool)]
    other = genres[rng.integers(len(genres))] if genres else None
    people = _shuffled(rng, [w for w in shelf.pools[pool] if w.half == half])
    twins = {}
    if shape == "other genre":
        persons = {w.person for w in people}
        twins = {w.person: w for g in genres for w in shelf.pools[g] if w.person in persons}
    able = [w for w in people if (w.person in twins if shape == "other genre" else w.works[1:])]
    if not able:
        return None
    first, alike = able[0], shelf.resemblance(pool)
    if colleagues:  # of a few, the one who has the nearest look-alike
        first = max(able[:_SCHOOL], key=lambda w: sorted(alike[w][o] for o in people)[-2:][0])
    people.remove(first)

    absent: list[Writer] = []
    if shape == "neighbourhood" or colleagues:
        school = sorted(people, key=alike[first].__getitem__, reverse=True)
        people = school[: n + outsiders + _NEAREST]
        if not colleagues or rng.random() < 0.5:  # or else the rivals are the very nearest
            people = _shuffled(rng, people)
        if colleagues or rng.random() < 0.5:
            nearest = sorted(shelf.pools[pool], key=alike[first].__getitem__, reverse=True)
            absent = nearest[: 4 * _SCHOOL]
    if shape == "alone":
        referred = "other" if rng.random() < 0.65 else "none"
        n, persons = min(n, 4), {w.person for w in shelf.pools[pool]}
        rivals = [w for w in shelf.pools[other] if w.half == half] if other else []
        company = _shuffled(rng, [w for w in rivals if w.person not in persons])
    else:  # the most prolific first, as users' candidates have several works
        company = sorted(people, key=lambda w: not w.works[1:])[: max(len(people) - _NEAREST, 0)]
    writers = [first, *company[: n - 1 + outsiders]]
    n, strangers = min(n, len(writers)), [w for w in people if w not in writers]
    if shape == "other genre":
        other, persons = twins[first.person].pool, {w.person for w in writers}
        strangers = [w for w in shelf.pools[other] if w.half == half and w.person not in persons]
    reference = {"own": (pool, 1 - half), "other": other and (other, 1 - half)}.get(
        referred
    ) or None
    if not strangers or (not reference and len(writers) == 1 and rng.random() < 0.8):
        return None

    most, words = pick(rng, _WORKS), pick(rng, _KNOWN_WORDS)
    if colleagues:
        most, words = pick(rng, _MANY_WORKS), 4000
    uneven, known, spare = rng.random() < 0.3, [], []
    for writer in writers:
        works = _shuffled(rng, writer.works)
        wanted = pick(rng, _MANY_WORKS if colleagues else _WORKS) if uneven else most
        taken = max(min(wanted, len(works) - 1 - colleagues * len(works) // 4), 1)
        known.append(works[:taken])
        spare.append(works[taken:] if writer.pool == pool else [])
    if shape == "other genre":
        spare = [list(twins[first.person].works)]

    edited = not is_typed(pool) and rng.random() < _EDITED

    def passage(work: int, words: int, reprinted: bool = False) -> np.ndarray:
        return shelf.segments(shelf.reprints[work] if edited and reprinted else work, words, rng)

    def asked(work: int, unseen: Sequence[int], words: int, reprinted: bool) -> np.ndarray:
        """Writers of many works write short ones, so a colleague's long text is made of several."""
        more = _shuffled(rng, [other for other in unseen if other != work]) if colleagues else []
        joined = np.concatenate([passage(each, words, reprinted) for each in (work, *more)])
        return joined[: words // SEGMENT]

    authors = [a for a, works in enumerate(spare[:n]) if works]
    lengths = [pick(rng, _WORDS) for _ in range(_OWN)]
    questions = []
    for i, (length, kind) in enumerate(zip(lengths, _STRANGERS, strict=True)):
        author = authors[i % len(authors)]
        anew = rng.random() < 0.5
        works = spare[author]
        if kind == "subject":  # while strangers keep to his subject, he leaves it
            works = shelf.by_subject(works, known[author])[:1]
        own = asked(rng.choice(works), spare[author], length, anew)
        questions.append(Question(own, author, "own"))
        works = [work for w in strangers for work in w.works]
        if kind == "style" and shape != "other genre":
            nearest = sorted(strangers, key=alike[writers[author]].__getitem__)[-_NEAREST:]
            works = [work for w in nearest for work in w.works]
        elif kind == "subject":
            works = shelf.by_subject(works, known[author])[-_NEAREST:]
        work = rng.choice(works)
        his = next(w.works for w in strangers if work in w.works)
        questions.append(Question(asked(work, his, length, anew), -1, kind))

    theirs = [work for w in strangers for work in w.works]
    ours = [spare[author] for author in authors[:2]]
    hands = [("one hand", [works]) for works in (*ours, theirs)]
    hands += [("with a stranger", [ours[0], theirs]), *[("two candidates", ours)] * (len(ours) > 1)]
    splices = []
    for kind, parts in hands:
        length = pick(rng, _SPLICED) // len(parts)
        joined = np.concatenate([passage(rng.choice(p), length) for p in _shuffled(rng, parts)])
        splices.append(Question(joined, -1, kind))

    unrecognised = []
    if reference and referred == "own" and rng.random() < 0.1:
        unrecognised = [passage(work, 4000) for work in _shuffled(rng, known[0])[:3]]
        if len(known[0]) > 2:  # the reference has works of his that the case has not
            unrecognised = [passage(known[0].pop(), 12_000)]
    texts = [[passage(work, words, i == 0) for work in works] for i, works in enumerate(known)]
    if shape == "chapters":
        texts = [[part for t in own[:4] for part in np.array_split(t, 3)] for own in texts]
    return Draw(
        shape,
        {pool, *(w.pool for w in (*writers, *strangers)), *(reference[:1] if reference else ())},
        writers,
        n,
        texts,
        questions,
        reference,
        absent,
        unrecognised,
        (referred != "own" or not reference) and all(w.pool != pool for w in writers[1:]),
        edited,
        splices,
    )
