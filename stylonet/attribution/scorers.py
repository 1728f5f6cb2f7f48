"""Fit a scorer for each fold, and one on all the texts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylonet.attribution.networks import fit_ensembles
from stylonet.audit.case import Case
from stylonet.features.counts import Counts
from stylonet.features.samples import cut_samples
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.reference.comparison import Comparison
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, Terms, choose_terms
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings


def fit_scorers(
    case: Case,
    counts: Counts,
    folds: np.ndarray,
    likenesses: Sequence[Likeness],
    settings: Settings,
    watcher: Watcher = UNWATCHED,
) -> tuple[list[Scorer], np.ndarray]:
    """With the networks' curves."""
    splits = [folds[: len(case.known)] != fold for fold in range(len(likenesses))]
    ensembles, curves = fit_ensembles(case, counts, splits, settings, watcher)
    n, referred = len(case.authors), len(likenesses[-1].comparisons) > 1
    pretrained = referred and settings.feature.pretrained and n > 1
    pairs = zip(ensembles, likenesses, strict=True)
    return [Scorer(n, ensemble, likeness, pretrained) for ensemble, likeness in pairs], curves


def known_tallies(
    case: Case, counts: Counts, folds: np.ndarray, terms: Terms | None
) -> tuple[Tallies, np.ndarray]:
    """The known writers' samples, on a reference's terms or else their own, and each one's fold."""
    labels, texts = case.writer_labels, np.arange(len(folds))
    groups = labels * (folds.max() + 1) + folds  # so that no sample lies in two folds
    samples = cut_samples(counts, texts, groups, case.writer_works, SAMPLE_WORDS)
    samples = replace(samples, labels=labels[samples.texts])
    return Tallies.of(counts, samples, terms or choose_terms(counts, samples)), folds[samples.texts]


def fit_likenesses(
    case: Case, known: Tallies, folds: np.ndarray, cohorts: Sequence[Comparison | None], typed: bool
) -> list[Likeness]:
    """`folds` are the samples'. Each has its cohort, and the last of these is for all the texts."""
    spaces = {id(cohort.space): cohort.space for cohort in cohorts if cohort}
    placed = {key: space.place(known.counts, known.words) for key, space in spaces.items()}
    single_work = np.isin(case.authors, case.single_work)

    def fit(fold: int) -> Likeness:
        rows, cohort = (folds != fold) | (fold == len(cohorts) - 1), cohorts[fold]
        points = placed[id(cohort.space)].rows(rows) if cohort else None
        return Likeness.fit(known[rows], single_work, cohort, points, typed)

    return side_by_side(fit, range(len(cohorts)))
