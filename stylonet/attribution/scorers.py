"""Fit a scorer for each fold, and one on all the texts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylonet.attribution.networks import fit_ensembles
from stylonet.audit.case import Case
from stylonet.features.counts import Counts
from stylonet.features.fitted import counted
from stylonet.features.folding import Spelling
from stylonet.features.samples import cut_samples
from stylonet.library.library import Cohort, Library
from stylonet.library.space import Space
from stylonet.library.tallies import SAMPLE_WORDS, Tallies, Terms, choose_terms
from stylonet.library.writers import Writers
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings


def fit_scorers(
    case: Case,
    counts: Counts,
    spelling: Spelling | None,
    folds: np.ndarray,
    likenesses: Sequence[Likeness],
    settings: Settings,
    watcher: Watcher = UNWATCHED,
) -> tuple[list[Scorer], np.ndarray]:
    """With the networks' curves."""
    splits = [folds[: len(case.known)] != fold for fold in range(len(likenesses))]
    folded = counted(counts, spelling, settings.feature)
    ensembles, curves = fit_ensembles(case, folded, splits, settings, watcher)
    pretrained = (
        likenesses[-1].cohort.has_writers and settings.feature.pretrained and len(case.authors) > 1
    )
    pairs = zip(ensembles, likenesses, strict=True)
    return [Scorer(spelling, *pair, pretrained) for pair in pairs], curves


def _known_tallies(
    case: Case, counts: Counts, folds: np.ndarray, terms: Terms | None
) -> tuple[Tallies, np.ndarray]:
    """The known writers' samples, on a library's terms or else their own, and each one's fold."""
    labels = case.writer_labels
    texts = np.arange(len(folds))
    groups = labels * (folds.max() + 1) + folds  # so that no sample lies in two folds
    samples = cut_samples(counts, texts, groups, case.writer_works, SAMPLE_WORDS)
    samples = replace(samples, labels=labels[samples.texts])
    return Tallies.of(counts, samples, terms or choose_terms(counts, samples)), folds[samples.texts]


def fit_likenesses(
    case: Case, counts: Counts, folds: np.ndarray, cohort: Cohort | None, spelling: Spelling | None
) -> tuple[Tallies, list[Likeness]]:
    """The known writers' samples; and a likeness without each fold, if there are several, and then
    one on all. Without a library, each has a space of its own."""
    space = cohort.library.space if cohort else None
    known, their_folds = _known_tallies(case, counts, folds, space.terms if space else None)
    splits = [their_folds != fold for fold in range(folds.max() + 1) if folds.any()]
    placed = space.place(known.counts, known.words) if space else None
    single_work = np.flatnonzero(case.has_single_work)

    def fit(rows: np.ndarray) -> Likeness:
        tallies = known[rows]
        if cohort and placed:
            others = cohort
            points = placed[0][rows]
            sizes = placed[1][rows]
        else:
            others = Library.empty(Space.fit(spelling, tallies)).cohort()
            points, sizes = others.library.space.place(tallies.counts, tallies.words)
        return Likeness(others, Writers.of(tallies, points, sizes, single_work), len(case.authors))

    return known, side_by_side(fit, [*splits, np.ones(len(their_folds), bool)])
