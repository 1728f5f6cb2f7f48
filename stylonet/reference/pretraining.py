"""Learn a reference from many writers, and measure it on writers that it has not seen."""

from collections.abc import Callable
from itertools import zip_longest

import numpy as np

from stylonet.corpus.audit import LEAST_WORDS
from stylonet.corpus.case import Case
from stylonet.errors import InputError
from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.passages import Passages, at_length, cut_passages
from stylonet.features.samples import Samples, cut_samples
from stylonet.reference.comparison import Comparison
from stylonet.reference.population import FLATTERY, Accuracy, Cohort, Norms, Reference
from stylonet.reference.space import SAMPLE_WORDS, Bytes, Space

_TERMS, _COHORT = 10_000, 36  # with the space's axes, these keep a reference under 1.5 MB
_FOLDS = 4
_COMMON = 50
_ENOUGH = 4  # writers with a second work, to measure across works alone


def pretrain(
    case: Case, name: str, seed: int = 0, progress: Callable[[float], None] = lambda _: None
) -> Reference:
    """Every writer is held out once. The first fold's space is the one kept, so that the writers
    it held out can later be tried as strangers."""
    if len(case.authors) < 4:
        raise InputError(
            f"A reference needs at least 4 writers with {LEAST_WORDS} words each (20 is better), "
            f"and this has {len(case.authors)}. Put fewer in the corpus itself, and name the "
            "candidates with authors=[A,B]."
        )
    counts, labels, works = Counts([d.text for d in case.known]), case.labels, case.works
    folds = min(_FOLDS, len(case.authors) // 2)
    fold = np.random.default_rng(seed).permutation(len(case.authors)) % folds
    passages = cut_passages(counts, np.arange(len(labels)), labels, works)
    # Each writer's works fall into two halves, and each half is tested against the other.
    half = np.zeros(len(labels), bool)
    for own in (labels == writer for writer in range(len(fold))):
        rank = np.unique(works[own], return_inverse=True)[1]
        half[own] = 2 * rank > rank.max()

    def samples(texts: np.ndarray) -> Samples:
        return cut_samples(counts, np.flatnonzero(texts), labels, works, SAMPLE_WORDS)

    spaces, trials = [], []
    for held in range(folds):
        spaces.append(Space.fit(counts, samples(fold[labels] != held), _TERMS))
        for side in (half, ~half):
            known, asked = ((fold[labels] == held) & part for part in (side, ~side))
            comparison = Comparison.fit(
                spaces[-1], "similarity", counts, samples(known), SAMPLE_WORDS
            )
            trials.append(_Trials.run(comparison, counts, passages[asked[passages.texts]]))
        progress((held + 1) / folds)

    single = np.isin(case.authors, case.stretched)
    across = int((~single).sum()) >= _ENOUGH
    norms, accuracy = _measure(trials, single, across)
    words = counts.words_by_text
    common = words.commonest(_COMMON, 1 / words.totals)
    rates = (words.select(common) / words.totals[:, None]).mean(axis=0).round(6).tolist()
    return Reference(
        name,
        len(case.authors),
        dict(zip(common, rates, strict=True)),
        spaces[0],
        norms,
        _cohort(case, counts, spaces[0], samples(labels >= 0), fold == 0),
        accuracy,
        across,
        case.notes,
    )


class _Trials:
    """Passages against centroids. `own` is [passages, readings], and `others` and their centroids'
    `sizes` have an axis of writers more."""

    def __init__(self, passages: Passages, scores: np.ndarray, sizes: np.ndarray) -> None:
        writers = np.unique(passages.labels, return_inverse=True)[1]
        own = (writers[:, None] == np.arange(scores.shape[-1]))[:, None].repeat(2, axis=1)
        sizes = np.broadcast_to(sizes, scores.shape)
        self.passages = passages
        self.own, self.own_size = (part[own].reshape(-1, 2) for part in (scores, sizes))
        self.others, self.sizes = (part[~own].reshape(len(own), 2, -1) for part in (scores, sizes))

    @classmethod
    def run(cls, comparison: Comparison, counts: Counts, passages: Passages) -> "_Trials":
        scores = comparison.scores(counts, passages.starts, passages.sizes)
        return cls(passages, scores, np.sqrt(np.einsum("rww->rw", comparison.gram)))


def _measure(
    trials: list[_Trials], single: np.ndarray, across: bool
) -> tuple[Norms, list[Accuracy]]:
    from sklearn.metrics import roc_auc_score  # slow, and predict has no need of it

    every = Passages.join([t.passages for t in trials])
    fair = ~single[every.labels] if across else np.ones(len(every), bool)
    flattery = np.where(single[every.labels], FLATTERY, 1)
    curves: list[list[np.ndarray]] = []
    accuracy = []
    for reading in (1, 0):  # all the terms come last, and are what the accuracy is given for
        level = every.curve(np.concatenate([t.others[:, reading].mean(axis=1) for t in trials]))
        strangers = [
            row
            for t in trials
            for row in (t.others[:, reading] - at_length(level, t.passages.words)[:, None])
            / t.sizes[:, reading]
        ]
        lead = np.concatenate([t.own[:, reading] for t in trials]) - at_length(level, every.words)
        size = np.concatenate([t.own_size[:, reading] for t in trials])
        own = lead / size
        curves.insert(
            0,
            [
                level,
                every[fair].curve((lead / flattery)[fair]),
                np.sqrt(every.curve(np.array([np.mean(row**2) for row in strangers]))),
            ],
        )
    for band in every.bands:
        if len(mine := own[band[fair[band]]]):
            theirs = np.concatenate([strangers[i] for i in band])
            auc = roc_auc_score(np.arange(len(mine) + len(theirs)) < len(mine), [*mine, *theirs])
            found = np.mean(mine > np.quantile(theirs, 0.95))
            accuracy.append(
                Accuracy(int(np.median(every.words[band])), float(auc), float(found), len(mine))
            )
    return Norms(*np.array(curves).transpose(1, 0, 2)), accuracy


def _cohort(
    case: Case, counts: Counts, space: Space, samples: Samples, unseen: np.ndarray
) -> Cohort:
    """A sample by every writer, the unseen ones first, and then more by these if there is room."""
    order = np.argsort(~unseen, kind="stable")
    by_writer = [np.flatnonzero(samples.labels == writer) for writer in order]
    spare = zip_longest(*(rows[::2] for rows in by_writer[: unseen.sum()]))
    middle = [rows[(len(rows) - 1) // 2 | (len(rows) > 1)] for rows in by_writer]
    chosen = list(dict.fromkeys([*middle, *(i for turn in spare for i in turn if i is not None)]))
    chosen = chosen[:_COHORT]
    first = np.array([samples.pool[[i]].indices.min() for i in chosen])
    sizes = np.minimum(np.diff(samples.pool.indptr)[chosen], SAMPLE_WORDS // SEGMENT)
    sizes = np.minimum(sizes, counts.first[counts.text[first] + 1] - first)
    writers = samples.labels[chosen]
    return Cohort(
        tuple(case.authors[writer] for writer in writers),
        Bytes.of(np.sqrt(space.tally(counts, counts.passages(first, sizes)))),
        counts.words_in(first, sizes),
        unseen[writers],
    )
