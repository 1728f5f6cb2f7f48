"""Check a corpus before training, mend what can be mended, and say what was done."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from stylonet.arrays import numbered
from stylonet.audit.allowance import allow, check_questions, check_writers
from stylonet.audit.boilerplate import Boilerplate, quote
from stylonet.audit.case import Case, ordered
from stylonet.audit.cleaning import LONGEST, Cleaner, Cleaning, much_cleaned, names_taken
from stylonet.audit.confounds import confounds
from stylonet.audit.duplicates import RELATED, Originals, Prints, overlaps
from stylonet.audit.messages import pool_messages
from stylonet.audit.names import names_in, without_names
from stylonet.audit.oddities import Usual, mostly_damaged
from stylonet.audit.quotations import Sources, Words
from stylonet.audit.works import cut_single_works, join_related, single_work_authors
from stylonet.errors import InputError, listing
from stylonet.notes import Note, note
from stylonet.reading.documents import Corpus, Document, among_authors, fold_case
from stylonet.reading.text import WORD, count_words, excerpt

LEAST_WORDS = 200  # per author
_LEAST_TO_VERIFY = 50  # since no network has to learn from it
_CORPUS_CHARACTERS = 30_000_000  # the most that is learned from all the texts
_LEFT_OUT = {"strays", "other_formats", "programs_files", "other_sheets", "empty", "odd"}
_LEFT_OUT |= {"beside_corpus", "quiet_senders", "repeats_only_work"}
_QUOTABLE = 60_000_000  # characters, in all, of which a quotation is recognised


def audit(
    corpus: Corpus, authors: Sequence[str] | None = None, characters: int | None = None
) -> Case:
    """`characters` is the most to learn from one text."""
    notes = list(corpus.notes)
    try:
        return _audit(corpus, authors or corpus.candidates, characters or _CORPUS_CHARACTERS, notes)
    except InputError as error:  # what was left out may be the very cause
        left_out = [n[:400] for n in notes if isinstance(n, Note) and n.kind in _LEFT_OUT]
        raise InputError(" ".join([str(error), *left_out[:5]])) from None


def _audit(corpus: Corpus, named: Sequence[str] | None, characters: int, notes: list[str]) -> Case:
    unknown = [d for d in corpus.documents if not d.author]
    labelled = pool_messages(corpus, named or (), notes)
    # A mistyped name, or too many texts, should not wait for the rest.
    writers = _words_by_author(labelled)
    asked = len(_candidates(writers, named, []))
    check_writers(asked, len(writers))
    check_questions(len(unknown), asked)
    labelled, most = allow(labelled, characters, _CORPUS_CHARACTERS, notes)
    boilerplate = Boilerplate.find(labelled)
    among = sum(len(d.text) for d in (*labelled, *unknown))
    labelled, prints, runs = _read_through(labelled, among, boilerplate, most, notes)
    sound, usual = _sound(labelled, notes)
    kept = [labelled[i] for i in sound]
    candidates = _candidates(_words_by_author(kept, writers), named, notes)

    originals = Originals([d.name for d in kept], [prints[i] for i in sound], among)
    joined = join_related(kept, overlaps(originals.prints, RELATED), notes)
    kept = list(joined.values())
    sources = Sources.of([d.name for d in kept], [runs[sound[i]] for i in joined])
    parts = numbered([f"{d.author}/{d.work}" for d in kept])
    kept = _own_words(kept, sources.shared(parts), notes)
    kept = _anonymise(kept, candidates, notes)
    notes += much_cleaned((d.place, count_words(d.text), d.taken) for d in kept if d.taken)

    known = [d for d in kept if d.author in candidates]
    notes += confounds(known, unknown)
    single = single_work_authors((d.author, d.work) for d in known)
    notes += note("single_work", names=list(single))
    return Case(
        authors=candidates,
        known=ordered(cut_single_works(known, single)),
        outsiders=ordered(d for d in kept if d.author not in candidates),
        unknown=unknown,
        originals=originals,
        taken=[(d.name, record) for d in kept for record in d.taken],
        notes=notes,
        markers=corpus.markers,
        single_work=single,
        cleaner=Cleaner(boilerplate, usual, sources),
    )


def _read_through(
    labelled: list[Document],
    among: int,
    boilerplate: Boilerplate,
    most: int,
    notes: list[str],
) -> tuple[list[Document], list[Prints], list[np.ndarray]]:
    """The known texts cleaned and shortened, and the fingerprints of every whole text. They are
    taken one at a time, since a second copy of a large corpus would not fit in memory."""
    known = []
    prints = []
    runs = []
    removed = []
    for d in labelled:
        text, passages = boilerplate.remove(d.text)
        prints.append(Prints.of(text, among))
        words = Words(excerpt(text, max(most, min(LONGEST, _QUOTABLE // len(labelled)))))
        runs.append(np.unique(words.prints[words.sampled]))
        removed.append(passages)
        known.append(_cleaned(d, excerpt(text, most), Cleaning(passages)))
    notes += quote(removed)
    return known, prints, runs


def _own_words(known: list[Document], shared: Sources, notes: list[str]) -> list[Document]:
    """A passage that two writers share may be either's or neither's, and one that two works share
    would stand on both sides of a fold. A repeated one counts once."""
    found = [shared.set_aside(d.text) for d in known]
    pairs = list(zip(known, found, strict=True))
    quoting = [d.name for d, (_, passages) in pairs if any(p.source for p in passages)]
    notes += note("shared_passages", names=quoting)
    return [_cleaned(d, text, Cleaning(quotations=passages)) for d, (text, passages) in pairs]


def _cleaned(known: Document, text: str, cleaning: Cleaning) -> Document:
    return replace(known.with_text(text), taken=(*known.taken, *cleaning.taken))


def _sound(labelled: list[Document], notes: list[str]) -> tuple[list[int], Usual | None]:
    """Which texts have words, and are set like the rest. Where most of an author's are misspelt,
    that is his edition, and they stay."""
    notes += note("empty", names=[d.place for d in labelled if not WORD.search(d.text)])
    if not (worded := [i for i, d in enumerate(labelled) if WORD.search(d.text)]):
        return [], None
    known = [labelled[i] for i in worded]
    usual, odd = Usual.fit(known)
    for author in mostly_damaged(known, odd):
        words = usual.misspellings([d.text for d in known if d.author == author])
        notes += note("damaged_author", author=author, words=words)
        odd = [
            None if d.author == author and o == "damage" else o
            for d, o in zip(known, odd, strict=True)
        ]
    for oddity in dict.fromkeys(filter(None, odd)):
        places = [d.place for d, o in zip(known, odd, strict=True) if o == oddity]
        notes += note("odd", cause=note(oddity)[0], names=places)
    return [i for i, oddity in zip(worded, odd, strict=True) if not oddity], usual


def audit_population(corpus: Corpus, apart: Case | None = None) -> Case:
    """The other writers to pretrain on, less any writer or text of the case to be judged."""
    notes = list(corpus.notes)
    texts = [d for d in pool_messages(corpus, (), notes) if WORD.search(d.text)]
    theirs = [*apart.known, *apart.outsiders, *apart.unknown] if apart else []
    among = sum(len(d.text) for d in (*texts, *theirs))
    n = len(texts)
    prints = [Prints.of(d.text, among) for d in (*texts, *theirs)]
    pairs = overlaps(prints, RELATED)
    names = set(map(fold_case, apart.writers if apart else ()))
    in_case = {p.first for p in pairs if p.first < n <= p.second}
    in_case |= {i for i, d in enumerate(texts) if fold_case(str(d.author)) in names}
    # No other writer is on trial, so a text that stands under two of them is just kept once.
    twice = {b for a, b, *_ in pairs if b < n and texts[a].author != texts[b].author} - in_case
    for kind, unwanted in (("in_the_case", in_case), ("under_two_writers", twice)):
        notes += note(kind, names=[texts[i].place for i in sorted(unwanted)])
    rest = sorted(set(range(n)) - in_case - twice)
    if len(rest) < len(prints):
        pairs = overlaps([prints[i] for i in rest], RELATED)
    texts = list(join_related([texts[i] for i in rest], pairs, notes).values())
    writers = _long_enough(texts)
    check_writers(0, len(writers))
    texts = [d for d in texts if d.author in writers]
    return Case(
        authors=writers,
        known=ordered(texts),
        notes=notes,
        single_work=(),
    )


def _long_enough(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(a for a, words in _words_by_author(documents).items() if words >= LEAST_WORDS)


def _words_by_author(documents: Sequence[Document], also: Iterable[str] = ()) -> dict[str, int]:
    """In the order of their names, `also` with those of whom nothing is left. Counting stops once
    an author has enough."""
    words = Counter(dict.fromkeys(also, 0))
    for d in documents:
        if words[str(d.author)] < LEAST_WORDS:
            words[str(d.author)] += count_words(d.text[: 100 * LEAST_WORDS])
    return {author: words[author] for author in sorted(words, key=fold_case)}


def least_words(writers: int) -> int:
    """That a candidate needs, among so many."""
    return LEAST_WORDS if writers > 1 else _LEAST_TO_VERIFY


def _candidates(
    words: dict[str, int], named: Sequence[str] | None, notes: list[str]
) -> tuple[str, ...]:
    asked = among_authors(named, words) if named and words else list(words)
    least = least_words(len(asked))
    enough = tuple(author for author in asked if words[author] >= least)
    short = [f"{a} ({words[a]} words)" for a in asked if a not in enough]
    if not asked:
        raise InputError(
            "The corpus has no text of known authorship. Put each author's texts in a folder of "
            "their own, or give a table an author column."
        )
    if short and (named or len(enough) < min(len(asked), 2)):
        raise InputError(
            f"There is too little text by {listing(short)}. Each candidate needs at least {least} "
            "words, and several thousand for a firm answer."
        )
    notes += note("too_few_words", least=LEAST_WORDS, names=short)
    return enough


def _anonymise(known: list[Document], authors: Sequence[str], notes: list[str]) -> list[Document]:
    texts = [without_names(d.text, authors) for d in known]
    changed = [d for text, d in zip(texts, known, strict=True) if text != d.text]
    words = sorted({name for d in changed for name in names_in(d.text, authors)}) or ["initials"]
    notes += note("signed", words=words, texts=len(changed), names=[d.name for d in changed])
    return [
        _cleaned(d, text, Cleaning(names=names_taken(d.text, text, authors)))
        for text, d in zip(texts, known, strict=True)
        if WORD.search(text)
    ]
