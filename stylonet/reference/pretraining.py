"""Count many writers as a reference, and measure it on writers whom it has not seen."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stylonet.audit.audit import LEAST_WORDS
from stylonet.audit.case import Case, ordered
from stylonet.audit.duplicates import Prints
from stylonet.audit.language import commonest_words
from stylonet.audit.spelling import Speller
from stylonet.audit.works import cut_single_works, single_work_authors
from stylonet.baselines.lambda_g import LambdaG, Sentences, function_words
from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.passages import Passages, cut_passages
from stylonet.features.samples import cut_samples
from stylonet.reading.documents import Document
from stylonet.reading.text import count_words, excerpt
from stylonet.reference.comparison import Comparison
from stylonet.reference.lookup import Suggesting, look_up
from stylonet.reference.population import Accuracy, Reference
from stylonet.reference.space import Space
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, choose_terms, tally

_WORDS, _WORKS = 6 * SAMPLE_WORDS, 12  # the most that is counted of one writer
_IN_ALL = 4_000_000  # words
_FOLDS, _SENTENCES = 4, 2000
_ENOUGH = 4  # writers with a second work, to measure across works alone


def pretrain(
    case: Case,
    name: str,
    seed: int = 0,
    typed: bool | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Reference:
    """`typed` says that the texts are as their writers typed them, and no editor's. By default,
    mail and chat are."""
    typed = all(d.sender for d in case.known) if typed is None else typed
    if len(case.authors) < 4:
        raise InputError(
            f"A reference needs at least 4 writers with {LEAST_WORDS} words each (20 is better), "
            f"and this has {len(case.authors)}. Put fewer in the corpus itself, and name the "
            "candidates with authors=[A,B]."
        )
    numbers = dict(zip((d.work for d in case.known), case.works.tolist(), strict=True))
    texts = _excerpts(case.known, min(_WORDS, _IN_ALL // len(case.authors)))
    common = commonest_words([d.text for d in texts])
    speller = None if typed else Speller.fit([d.text for d in texts], read=10 * _IN_ALL)
    texts = [d.with_text(speller.even(d.text)[0]) for d in texts] if speller else texts
    single = single_work_authors((d.author, d.work) for d in texts)
    read = replace(case, known=ordered(cut_single_works(texts, single, 2)))
    counts, labels, each = (
        Counts([d.text for d in read.known]),
        read.labels,
        np.arange(len(read.known)),
    )
    samples = cut_samples(counts, each, labels, read.works, SAMPLE_WORDS)
    tallies = Tallies.of(counts, samples, choose_terms(counts, samples))

    folds = min(_FOLDS, len(case.authors) // 2)
    fold = np.random.default_rng(seed).permutation(len(case.authors)) % folds
    fair = ~np.isin(case.authors, single)
    fair |= not (across := int(fair.sum()) >= _ENOUGH)
    passages = cut_passages(counts, each, labels, read.works)
    accuracy, suggesting = _measure(
        counts, tallies, passages[fair[passages.labels]], fold, fair, progress
    )

    only: dict[str | None, str | None] = {d.author: d.work for d in texts if d.author in single}
    works = np.array([numbers[only.get(d.author, d.work)] for d in read.known])[samples.texts]
    return Reference(
        name=name,
        writers=len(case.authors),
        names=case.authors,
        common=common,
        tallies=replace(tallies, works=works),
        trials=fold[tallies.writers] == 0,
        prints=_prints(case),
        accuracy=accuracy,
        across_works=across,
        notes=case.notes,
        typed=typed,
        speller=speller,
        grammar=_grammar(counts, labels),
        suggesting=suggesting,
    )


def _excerpts(known: list[Document], words: int) -> list[Document]:
    """So many words of each writer, spread over his works. Short works are run together."""
    shelves: defaultdict[str | None, dict[str | None, list[Document]]] = defaultdict(dict)
    for d in known:
        shelves[d.author].setdefault(d.work, []).append(d)
    texts = []
    for shelf in shelves.values():
        works = list(shelf.values())
        groups = [[d for work in works[i::_WORKS] for d in work] for i in range(_WORKS)]
        for group in filter(None, groups):
            text = " ".join(d.text for d in group)
            per_word = len(text[:20_000]) / max(count_words(text[:20_000]), 1)
            most = int(per_word * words / min(len(works), _WORKS))
            texts.append(group[0].with_text(excerpt(text, most)))
    return texts


def _grammar(counts: Counts, labels: np.ndarray) -> LambdaG:
    terms = function_words(counts.tokens)
    every = Sentences.of(counts.tokens, terms).owned(labels.astype(np.uint16))
    return LambdaG(terms, every.some(_SENTENCES, np.random.default_rng(0)), 0)


def _prints(case: Case) -> np.ndarray:
    rows = [
        np.column_stack(np.broadcast_arrays(Prints.of(d.text).sparse, work, writer))
        for d, work, writer in zip(case.known, case.works, case.labels, strict=True)
    ]
    every = np.unique(np.vstack(rows).astype(np.uint32), axis=0)
    return every[np.argsort(every[:, 1], kind="stable")]


def _measure(
    counts: Counts,
    tallies: Tallies,
    passages: Passages,
    fold: np.ndarray,
    fair: np.ndarray,
    progress: Callable[[float], None],
) -> tuple[list[Accuracy], Suggesting | None]:
    """Every writer is held out once, and each half of his works is tested against the other.

    Meanwhile the others lack a work each, which is looked up among them as his works are.
    """
    from sklearn.metrics import roc_auc_score  # slow, and predict has no need of it

    half = np.zeros(tallies.works.max() + 1, bool)
    shelves = [np.unique(tallies.works[tallies.writers == writer]) for writer in range(len(fold))]
    half[np.concatenate([works[::2] for works in shelves])], lookups = True, []
    passages = passages[passages.words < 1.5 * SAMPLE_WORDS]
    own, others = np.full(len(passages), np.nan), [np.zeros(0)] * len(passages)
    for held in range(fold.max() + 1):
        present = fold[tallies.writers] != held
        lacking = np.isin(
            tallies.works, [works[held % len(works)] for works in shelves if len(works) > 1]
        )
        rest, asked_up = (
            tallies[present & ~lacking],
            tallies[(lacking & fair[tallies.writers]) | ~present],
        )
        cohort = Comparison.fit(space := Space.fit(rest), rest)
        scores, leads = look_up(cohort, cohort.likeness(asked_up.counts, asked_up.words))
        found = np.unique(rest.writers)[scores.argmax(axis=1)]
        lookups.append((leads, found == asked_up.writers, fold[asked_up.writers] != held))
        for side in (half, ~half):
            known = tallies[(fold[tallies.writers] == held) & side[tallies.works]]
            asked = (fold[passages.labels] == held) & ~side[passages.works]
            if not len(rows := np.flatnonzero(asked & np.isin(passages.labels, known.writers))):
                continue
            comparison, some = Comparison.fit(space, known), passages[rows]
            used = tally(counts, counts.passages(some.starts, some.sizes), space.terms)
            cosines = comparison.cosines(comparison.likeness(used, some.words))
            his = some.labels[:, None] == np.unique(known.writers)
            own[rows] = cosines[his]
            for row, theirs in zip(rows, cosines[~his].reshape(len(rows), -1), strict=True):
                others[row] = theirs
        progress((held + 1) / (fold.max() + 1))

    accuracy = []
    for band in passages.bands:
        mine, theirs = own[band][~np.isnan(own[band])], np.concatenate([others[i] for i in band])
        if len(mine) and len(theirs):
            auc = roc_auc_score(np.arange(len(mine) + len(theirs)) < len(mine), [*mine, *theirs])
            share, words = (
                np.mean(mine > np.quantile(theirs, 0.95)),
                np.median(passages.words[band]),
            )
            accuracy.append(Accuracy(int(words), float(auc), float(share), len(mine)))
    return accuracy, Suggesting.fit(*map(np.concatenate, zip(*lookups, strict=True)))
