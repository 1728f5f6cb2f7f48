"""Draw a case with known answers, of one of the shapes that real disputes have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulation.pools import is_typed
from simulation.shelves import NEAREST, Shelf, Writer
from stylonet.features.counts import SEGMENT

# How often each is drawn.
SHAPES = {
    "plain": 0.48,
    "chapters": 0.07,  # each known work is filed as several, so they seem more alike than they are
    "neighbourhood": 0.17,  # everyone is of one school, of which the library may have no one
    "colleagues": 0.08,  # a few of a school that the library lacks, and all that they wrote
    "alone": 0.14,  # the rivals are of another kind, but not the strangers
    "other genre": 0.06,  # the texts in question are, whoever wrote them
}
ONLY_ONE = "only one of his school"  # a shape of which every pool adds some to those
_CANDIDATES = {1: 0.34, 2: 0.38, 3: 0.1, 4: 0.07, 6: 0.04, 10: 0.06, 20: 0.01}
_WITH_ONLY_ONE = {1: 0.15, 2: 0.4, 3: 0.25, 4: 0.2}  # candidates, in that shape
_OUTSIDERS = {0: 0.66, 1: 0.1, 2: 0.06, 4: 0.06, 8: 0.08, 12: 0.04}
_WITHOUT_LIBRARY = {0: 0.3, 2: 0.1, 4: 0.2, 8: 0.25, 12: 0.15}  # outsiders, whom a report asks for
_WORKS = {1: 0.14, 2: 0.32, 3: 0.1, 4: 0.1, 7: 0.1, 30: 0.24}
_MANY_WORKS = {5: 0.2, 14: 0.3, 50: 0.5}
_KNOWN_WORDS = {400: 0.08, 1000: 0.14, 2000: 0.17, 4000: 0.15, 6000: 0.18, 16_000: 0.28}
_WORDS = {50: 0.03, 100: 0.04, 250: 0.07, 500: 0.16, 1000: 0.2, 2000: 0.3, 4000: 0.08, 16_000: 0.12}
_SPLICED = {1200: 0.15, 2000: 0.55, 4000: 0.2, 6000: 0.1}
_LIBRARIES = {"has his kind": 0.5, "lacks his kind": 0.35, "none": 0.15}
_STRANGERS = ("random", "subject", "style", "random", "random") * 2
_EDITED = 0.15  # of the cases: a candidate is in an edition of his own, and so are some of the rest
_UNRECOGNISED = 0.08  # of those whose library has his kind: it has him too
_SCHOOL = 6  # writers


class Question(NamedTuple):
    """A text, with the number of its `author` among the candidates, or -1 for a stranger."""

    segments: np.ndarray
    author: int
    kind: str
    pool: str


class Cast(NamedTuple):
    """The known `writers`, of whom the first are `candidates`; the `strangers`; and the school
    that is `absent` from the library. The first candidate may have a `twin` in another pool."""

    writers: list[Writer]
    candidates: int
    strangers: list[Writer]
    absent: list[Writer]
    twin: Writer | None = None


@dataclass(frozen=True)
class Draw:
    """`known` has the works of each of the cast's writers, who are all of one `half`.

    The `library` is of the other half, and has the works `unrecognised` of the first candidate.
    `splices` are long texts, each of the kind "one hand", "two candidates" or "with a stranger".
    """

    shape: str
    cast: Cast
    half: int
    library: str
    known: list[list[np.ndarray]]
    questions: list[Question]
    unrecognised: list[np.ndarray]
    edited: bool
    splices: list[Question]


def pick[T](rng: np.random.Generator, odds: dict[T, float]) -> T:
    return list(odds)[rng.choice(len(odds), p=np.array([*odds.values()]) / sum(odds.values()))]


def one_of(rng: np.random.Generator, works: Sequence[int]) -> int:
    return int(rng.choice(works))


def draw(shelf: Shelf, pool: str, shape: str, rng: np.random.Generator) -> Draw | None:
    """None if the pool cannot furnish the case that was drawn."""
    return _Drawing(shelf, pool, shape, rng).draw()


def _prolific_first(writers: list[Writer]) -> list[Writer]:
    """Users' candidates have several works."""
    return sorted(writers, key=lambda w: not w.works[1:])


class _Drawing:
    def __init__(self, shelf: Shelf, pool: str, shape: str, rng: np.random.Generator) -> None:
        self.shelf = shelf
        self.pool = pool
        self.shape = shape
        self.rng = rng
        self.half = int(rng.integers(2))
        self.edited = not is_typed(pool) and rng.random() < _EDITED
        self.colleagues = shape == "colleagues"
        self.genres = shelf.other_genres(pool)

    def draw(self) -> Draw | None:
        library = pick(self.rng, _LIBRARIES)
        if library == "lacks his kind" and not self.genres:
            library = "has his kind"
        casts = {"other genre": self._twins, ONLY_ONE: self._only_one}
        cast = casts[self.shape]() if self.shape in casts else self._cast(library)
        if not cast or not cast.strangers or (library == "none" and len(cast.writers) == 1):
            return None
        known, spare = self._divide(cast)
        questions = self._questions(cast, known, spare)

        unrecognised = []
        if library == "has his kind" and self.rng.random() < _UNRECOGNISED:
            unrecognised = [self._passage(work, 4000) for work in known[0][:3]]
            if len(known[0]) > 2:  # the library has works of his that the case has not
                unrecognised = [self._passage(known[0].pop(), 12_000)]
        words = 4000 if self.colleagues else pick(self.rng, _KNOWN_WORDS)
        texts = [[self._passage(w, words, i == 0) for w in works] for i, works in enumerate(known)]
        if self.shape == "chapters":
            texts = [[part for t in own[:4] for part in np.array_split(t, 3)] for own in texts]
        splices = self._splices(cast, spare)
        return Draw(
            self.shape,
            cast,
            self.half,
            library,
            texts,
            questions,
            unrecognised,
            self.edited,
            splices,
        )

    def _shuffled[T](self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in self.rng.permutation(len(items)).tolist()]

    def _people(self, pool: str) -> list[Writer]:
        return self._shuffled(self.shelf.people(pool, self.half))

    def _cast(self, library: str) -> Cast | None:
        rng = self.rng
        alike = self.shelf.resemblance(self.pool)
        n = pick(rng, _CANDIDATES)
        outsiders = pick(rng, _WITHOUT_LIBRARY if library == "none" else _OUTSIDERS)
        people = self._people(self.pool)
        if not (able := [w for w in people if w.works[1:]]):
            return None
        first = able[0]
        if self.colleagues:
            n = pick(rng, {1: 0.4, 2: 0.35, 3: 0.15, 4: 0.1})
            outsiders = 0
            first = self._with_a_look_alike(able, people)
        people.remove(first)

        absent: list[Writer] = []
        if self.shape == "neighbourhood" or self.colleagues:
            people = sorted(people, key=alike[first].__getitem__, reverse=True)
            people = people[: n + outsiders + NEAREST]
            if not self.colleagues or rng.random() < 0.5:  # or else the rivals are the very nearest
                people = self._shuffled(people)
            if self.colleagues or rng.random() < 0.5:
                absent = self._school(first)
        if self.shape == "alone":
            if not self.genres:
                return None
            persons = {w.person for w in self.shelf.pools[self.pool]}
            company = [w for w in self._people(self._other_genre()) if w.person not in persons]
            n = int(np.clip(n, 2, 4))
        else:
            company = _prolific_first(people)[:-NEAREST]
        writers = [first, *company[: n - 1 + outsiders]]
        return Cast(writers, min(n, len(writers)), [w for w in people if w not in writers], absent)

    def _with_a_look_alike(self, able: list[Writer], people: list[Writer]) -> Writer:
        """Of a few, the one who has the nearest."""
        alike = self.shelf.resemblance(self.pool)
        return max(able[:_SCHOOL], key=lambda w: sorted(alike[w][o] for o in people)[-2:][0])

    def _school(self, writer: Writer) -> list[Writer]:
        alike = self.shelf.resemblance(self.pool)[writer]
        nearest = sorted(alike, key=alike.__getitem__, reverse=True)
        return nearest[: min(4 * _SCHOOL, len(nearest) // 2)]

    def _only_one(self) -> Cast | None:
        """The rivals are of the first candidate's kind, but only the strangers of his school."""
        people = self._people(self.pool)
        if not (able := [w for w in people if w.works[1:]]):
            return None
        first = self._with_a_look_alike(able, people)
        school = self._school(first)
        strangers = [w for w in school if w in people and w is not first][:NEAREST]
        company = _prolific_first([w for w in people if w not in school])
        n = pick(self.rng, _WITH_ONLY_ONE)
        writers = [first, *company[: n - 1 + pick(self.rng, _OUTSIDERS)]]
        return Cast(writers, min(n, len(writers)), strangers, school)

    def _twins(self) -> Cast | None:
        """The first candidate is questioned in another genre, and the strangers write that."""
        twins = {w.person: w for genre in self.genres for w in self.shelf.pools[genre]}
        people = self._people(self.pool)
        if not (first := next((w for w in people if w.person in twins), None)):
            return None
        n = pick(self.rng, _CANDIDATES)
        writers = [first, *(w for w in people if w is not first)][:n]
        persons = {w.person for w in writers}
        twin = twins[first.person]
        strangers = [w for w in self._people(twin.pool) if w.person not in persons]
        return Cast(writers, len(writers), strangers, [], twin)

    def _other_genre(self) -> str:
        return self.genres[self.rng.integers(len(self.genres))]

    def _divide(self, cast: Cast) -> tuple[list[list[int]], list[list[int]]]:
        """Each writer's known works, and each candidate's that are left to be questioned."""
        odds = _MANY_WORKS if self.colleagues else _WORKS
        most = pick(self.rng, odds)
        uneven = self.rng.random() < 0.3
        known = []
        spare = []
        for writer in cast.writers:
            works = self._shuffled(writer.works)
            wanted = pick(self.rng, odds) if uneven else most
            taken = max(min(wanted, len(works) - 1 - self.colleagues * len(works) // 4), 1)
            known.append(works[:taken])
            spare.append(works[taken:] if writer.pool == self.pool else [])
        return known, [list(cast.twin.works)] if cast.twin else spare[: cast.candidates]

    def _passage(self, work: int, words: int, reprinted: bool = False) -> np.ndarray:
        if self.edited and reprinted:
            work = self.shelf.reprints.get(work, work)
        return self.shelf.segments(work, words, self.rng)

    def _text(self, work: int, unseen: Sequence[int], words: int, reprinted: bool) -> np.ndarray:
        """Writers of many works write short ones, so a colleague's long text is made of several."""
        more = self._shuffled([other for other in unseen if other != work]) * self.colleagues
        joined = np.concatenate([self._passage(each, words, reprinted) for each in (work, *more)])
        return joined[: words // SEGMENT]

    def _questions(
        self, cast: Cast, known: list[list[int]], spare: list[list[int]]
    ) -> list[Question]:
        """Texts by the candidates and by strangers, in pairs of one length. Then some that no
        candidate's is paired with: a language model's, and those of another kind."""
        shelf = self.shelf
        rng = self.rng
        pool = cast.strangers[0].pool
        authors = [a for a, works in enumerate(spare) if works]
        questions = []
        for i, kind in enumerate(_STRANGERS):
            author = authors[i % len(authors)]
            words = pick(rng, _WORDS)
            anew = rng.random() < 0.5
            his = spare[author]
            theirs = [work for w in cast.strangers for work in w.works]
            if kind == "subject":  # while strangers keep to his subject, he leaves it
                his = shelf.by_subject(his, known[author])[:1]
                theirs = shelf.nearest_in_subject(theirs, known[author])
            elif kind == "style" and not cast.twin:
                nearest = shelf.nearest_in_style(cast.strangers, cast.writers[author])
                theirs = [work for w in nearest for work in w.works]
            own = self._text(one_of(rng, his), spare[author], words, anew)
            work = one_of(rng, theirs)
            unseen = next(w.works for w in cast.strangers if work in w.works)
            strange = self._text(work, unseen, words, anew)
            questions += [Question(own, author, "own", pool), Question(strange, -1, kind, pool)]

        if made := [work for w in shelf.strangers if w.half == self.half for work in w.works]:
            work = one_of(rng, shelf.by_subject(made, known[0])[-2 * NEAREST :])
            questions.append(Question(self._passage(work, pick(rng, _WORDS)), -1, "model", pool))
        for _ in range(NEAREST):
            if writer := self._stranger_elsewhere(cast):
                text = self._passage(one_of(rng, writer.works), pick(rng, _WORDS))
                questions.append(Question(text, -1, "elsewhere", writer.pool))
        return questions

    def _stranger_elsewhere(self, cast: Cast) -> Writer | None:
        persons = {w.person for w in cast.writers}
        people = (w for genre in self._shuffled(self.genres) for w in self._people(genre))
        return next((w for w in people if w.person not in persons), None)

    def _splices(self, cast: Cast, spare: list[list[int]]) -> list[Question]:
        theirs = [work for w in cast.strangers for work in w.works]
        ours = [works for works in spare if works][:2]
        hands = [("one hand", [works]) for works in (*ours, theirs)]
        hands.append(("with a stranger", [ours[0], theirs]))
        if len(ours) > 1:
            hands.append(("two candidates", ours))
        if not cast.twin and (writer := self._stranger_elsewhere(cast)):
            hands.append(("with a stranger", [ours[0], list(writer.works)]))
        splices = []
        for kind, parts in hands:
            words = pick(self.rng, _SPLICED) // len(parts)
            pieces = [
                self._passage(one_of(self.rng, works), words) for works in self._shuffled(parts)
            ]
            splices.append(Question(np.concatenate(pieces), -1, kind, self.pool))
        return splices
