"""Check a corpus before training, mend what can be mended, and say what was done."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylonet.corpus.confounds import confounds
from stylonet.corpus.documents import Corpus, Document, fold_case
from stylonet.corpus.duplicates import Overlap, overlaps
from stylonet.corpus.names import without_names
from stylonet.corpus.text import WORD, count_words, cut
from stylonet.errors import InputError, listing, not_a_choice

LEAST_WORDS = 200  # per author
_LEAST_TO_VERIFY = 50  # since no network has to learn from it
TEXT_CHARACTERS = 180_000  # the most that is learned from one text: about 30,000 English words
CORPUS_CHARACTERS = 30_000_000  # and from all of them
_POPULATION_CHARACTERS = 120_000, 45_000_000  # the same for other writers, to pretrain on
_RELATED, _COPY, _SAME = 0.25, 0.5, 0.8  # shares of a text that another one holds too


@dataclass(frozen=True, eq=False)
class Case:
    """A corpus fit to learn from. Each known text's `work` is the unit that validation keeps whole.

    `copies` maps the name of an unknown text to that of the known text which it repeats.
    `stretched` are the candidates with one work, whose stretches stand in for works.
    """

    authors: tuple[str, ...]
    known: list[Document]
    outsiders: list[Document]
    unknown: list[Document]
    copies: dict[str, str]
    notes: list[str]
    markers: str | None
    stretched: tuple[str, ...]

    def with_outsiders(self, others: "Case") -> "Case":
        """For other writers who are too few to pretrain on."""
        single = [d.author in others.stretched for d in others.known]
        added = [
            replace(d, work=f"other {d.author if whole else d.work}")
            for d, whole in zip(others.known, single, strict=True)
        ]
        names = listing(others.authors) or "none"
        note = f"Too few writers for a reference, so they count as outsiders: {names}."
        return replace(
            self, outsiders=_ordered([*self.outsiders, *added]), notes=[*self.notes, note]
        )

    @property
    def writers(self) -> tuple[str, ...]:
        """The candidates, and then the outsiders."""
        return (*self.authors, *dict.fromkeys(str(d.author) for d in self.outsiders))

    @property
    def writer_labels(self) -> np.ndarray:
        """For the candidates' texts, and then the outsiders'."""
        index = {writer: i for i, writer in enumerate(self.writers)}
        return np.array([index[str(d.author)] for d in (*self.known, *self.outsiders)])

    @property
    def writer_works(self) -> np.ndarray:
        numbers: dict[str | None, int] = {}
        works = [d.work for d in (*self.known, *self.outsiders)]
        return np.array([numbers.setdefault(work, len(numbers)) for work in works])

    @property
    def labels(self) -> np.ndarray:
        return self.writer_labels[: len(self.known)]

    @property
    def works(self) -> np.ndarray:
        return self.writer_works[: len(self.known)]


def audit(corpus: Corpus, authors: Sequence[str] | None = None) -> Case:
    notes = list(corpus.notes)
    unknown = [d for d in corpus.documents if not d.author]
    labelled = [d for d in corpus.documents if d.author]
    if empty := [d.place for d in labelled if not WORD.search(d.text)]:
        notes.append(f"Left out, as they hold no words: {listing(empty, 100)}.")
    named = authors or corpus.candidates
    candidates = _candidates(labelled, named, notes)
    labelled = [d for d in labelled if WORD.search(d.text)]

    pairs = overlaps([d.text for d in (*labelled, *unknown)], _RELATED)
    copies = {
        unknown[pair.second - len(labelled)].name: labelled[pair.first].name
        for pair in pairs
        if pair.first < len(labelled) <= pair.second and pair.of_shorter >= _COPY
    }
    notes += [f"{copy} is a copy of the known text {known}." for copy, known in copies.items()]
    labelled = _join_related(labelled, [p for p in pairs if p.second < len(labelled)], notes)
    labelled = _anonymise(_excerpts(labelled, notes, TEXT_CHARACTERS, CORPUS_CHARACTERS), candidates, notes)

    known = [d for d in labelled if d.author in candidates]
    notes += confounds(known, unknown)
    outsiders = [d for d in labelled if d.author not in candidates]
    single = _single_work_authors((d.author, d.work) for d in known)
    if single:
        notes.append(
            f"Validated on separate stretches of a single work: {listing(single)}. This flatters "
            "the figure, since the stretches share a subject. Add a second work."
        )
    known, outsiders = _ordered(_stretches(known, single, 10)), _ordered(outsiders)
    return Case(candidates, known, outsiders, unknown, copies, notes, corpus.markers, single)


def audit_population(corpus: Corpus, apart: Case | None = None) -> Case:
    """The other writers to pretrain on, less any writer or text of the case to be judged."""
    notes = list(corpus.notes)
    texts = [d for d in corpus.documents if d.author and WORD.search(d.text)]
    if apart:
        theirs = [d.text for d in (*apart.known, *apart.outsiders, *apart.unknown)]
        pairs = overlaps([*theirs, *(d.text for d in texts)], _RELATED)
        repeats = {p.second - len(theirs) for p in pairs if p.first < len(theirs) <= p.second}
        names = set(map(fold_case, apart.writers))
        repeats |= {i for i, d in enumerate(texts) if fold_case(str(d.author)) in names}
        if repeats:
            shown = listing(texts[i].place for i in sorted(repeats))
            notes.append(
                f"Left out of the reference, as the corpus has the text or its author: {shown}."
            )
        texts = [d for i, d in enumerate(texts) if i not in repeats]
    pairs = overlaps([d.text for d in texts], _RELATED)
    # No other writer is on trial, so a text that stands under two of them is just kept once.
    if twice := {p.second for p in pairs if texts[p.first].author != texts[p.second].author}:
        shown = listing(texts[i].place for i in sorted(twice))
        notes.append(f"Left out of the reference, as another writer has the same text: {shown}.")
        texts = [d for i, d in enumerate(texts) if i not in twice]
        pairs = overlaps([d.text for d in texts], _RELATED)
    texts = _join_related(texts, pairs, notes)
    writers = _long_enough(texts)
    texts = _excerpts([d for d in texts if d.author in writers], notes, *_POPULATION_CHARACTERS)
    single = _single_work_authors((d.author, d.work) for d in texts)
    return Case(writers, _ordered(_stretches(texts, single, 2)), [], [], {}, notes, None, single)


def _groups(links: Sequence[tuple[int, int]], n: int) -> np.ndarray:
    ends = np.array(links, int).reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)), (n, n))
    return connected_components(graph, directed=False)[1]


def _long_enough(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(a for a, words in _words_by_author(documents).items() if words >= LEAST_WORDS)


def _words_by_author(documents: Sequence[Document]) -> dict[str, int]:
    """In the order of their names. Counting stops once an author has enough."""
    words: Counter[str] = Counter()
    for d in documents:
        if words[str(d.author)] < LEAST_WORDS:
            words[str(d.author)] += count_words(d.text[: 100 * LEAST_WORDS])
    return {author: words[author] for author in sorted(words, key=fold_case)}


def _ordered(documents: Iterable[Document]) -> list[Document]:
    """By content, so that no result depends on file names or the order of rows."""
    return sorted(documents, key=lambda d: (fold_case(str(d.author)), d.text))


def _candidates(
    labelled: Sequence[Document], named: Sequence[str] | None, notes: list[str]
) -> tuple[str, ...]:
    words = _words_by_author(labelled)
    spellings = {fold_case(author): author for author in words}
    for name in named or ():
        if spellings and fold_case(name) not in spellings:
            raise not_a_choice("known author", name, spellings.values())
    keys = dict.fromkeys(map(fold_case, named)) if named and spellings else spellings
    asked = [spellings[key] for key in keys]
    least = LEAST_WORDS if len(asked) > 1 else _LEAST_TO_VERIFY
    enough = tuple(author for author in asked if words[author] >= least)
    short = listing(f"{a} ({words[a]} words)" for a in asked if a not in enough)
    if not asked:
        raise InputError(
            "The corpus has no text of known authorship. Put each author's texts in a folder of "
            "their own, or give a table an author column."
        )
    if short and (named or len(enough) < min(len(asked), 2)):
        raise InputError(
            f"There is too little text by {short}. Each candidate needs at least {least} "
            "words, and several thousand for a firm answer."
        )
    if short:
        notes.append(f"Not candidates, as they have under {LEAST_WORDS} words: {short}.")
    return enough


def _join_related(known: list[Document], pairs: list[Overlap], notes: list[str]) -> list[Document]:
    """Make one work of texts that repeat each other, so that none is tested on its own copy."""
    links = []
    for pair in pairs:
        a, b = known[pair.first], known[pair.second]
        if a.author != b.author:
            words = count_words(min(a.text, b.text, key=len))
            if words < 30:  # anyone may write "Yes, indeed."
                continue
            if min(pair.of_first, pair.of_second) >= _SAME or (
                pair.of_shorter > 0.95 and words > 999
            ):
                raise InputError(
                    f"{a.place} ({a.author}) and {b.place} ({b.author}) hold the same text. "
                    "Remove the one that is filed under the wrong author."
                )
        links.append((pair.first, pair.second))
    if links:
        names = listing((f"{known[a].name} and {known[b].name}" for a, b in links), 4)
        notes.append(f"Duplicates and near-duplicates were held out together: {names}.")
    first: dict[str, int] = {}
    chapters = [(first.setdefault(d.work, i), i) for i, d in enumerate(known) if d.work]
    works = _groups([*links, *chapters], len(known))

    # An author's only work is cut up later, and must then hold no passage twice.
    single = _single_work_authors(zip((d.author for d in known), works, strict=True))
    repeats = {
        min(b, a, key=lambda i: len(known[i].text))
        for a, b in links
        if known[a].author == known[b].author and known[a].author in single
    }
    if repeats:
        names = listing(known[i].place for i in sorted(repeats))
        notes.append(f"Left out, as they repeat their author's only work: {names}.")
    return [replace(d, work=str(works[i])) for i, d in enumerate(known) if i not in repeats]


def _single_work_authors(pairs: Iterable[tuple[str | None, object]]) -> tuple[str, ...]:
    works = Counter(author for author, _ in dict.fromkeys(pairs))
    return tuple(str(author) for author, n in works.items() if n == 1)


def _excerpts(known: list[Document], notes: list[str], most: int, in_all: int) -> list[Document]:
    """Of a long text, twenty evenly spaced excerpts: more adds time and little else."""
    while most > 2000 and sum(min(len(d.text), most) for d in known) > in_all:
        most //= 2
    if long := sum(len(d.text) > most for d in known):
        notes.append(f"{long} long texts were each sampled down to {most:,} characters.")

    def excerpt(text: str) -> str:
        return " ".join(cut(part, [0, most // 20])[0] for part in _equal_parts(text, 20))

    return [replace(d, text=excerpt(d.text)) if len(d.text) > most else d for d in known]


def _anonymise(known: list[Document], authors: Sequence[str], notes: list[str]) -> list[Document]:
    texts = [without_names(d.text, authors) for d in known]
    if named := sum(text != d.text for text, d in zip(texts, known, strict=True)):
        notes.append(f"Candidates' names were taken out of {named} known texts.")
    return [
        d if text == d.text else replace(d, text=text)
        for text, d in zip(texts, known, strict=True)
        if WORD.search(text)
    ]


def _stretches(known: list[Document], single: Sequence[str], most: int) -> list[Document]:
    """With one work there is no other to hold out, so up to `most` stretches stand in for works."""
    texts = defaultdict(list)
    for d in known:
        texts[d.author].append(d)
    result = [d for d in known if d.author not in single]
    for author in single:
        stretches = np.clip(sum(count_words(d.text) for d in texts[author]) // 250, 2, most)
        size, done = sum(len(d.text) for d in texts[author]) / stretches, 0
        for d in texts[author]:
            parts = _equal_parts(d.text, max(1, round(len(d.text) / size)))
            for i, part in enumerate(parts, 1):
                name = f"{d.name} ({i}/{len(parts)})" if len(parts) > 1 else d.name
                work = f"{author} {int((done + len(part) / 2) / size)}"
                result.append(replace(d, name=name, text=part, work=work))
                done += len(part)
    return [d for d in result if WORD.search(d.text)]


def _equal_parts(text: str, n: int) -> list[str]:
    return cut(text, [len(text) * i // n for i in range(n + 1)])
