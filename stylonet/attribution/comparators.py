"""The classic methods beside the network, on the same folds and the same texts."""

import numpy as np
from scipy import sparse

from stylonet.attribution.scorer import Scorer
from stylonet.baselines import Baseline, fit_baselines
from stylonet.baselines.imposters import Imposters
from stylonet.corpus.case import Case
from stylonet.features.counts import Counts
from stylonet.features.families import table
from stylonet.features.ngrams import Table
from stylonet.features.samples import cut_samples
from stylonet.reference.population import Cohort
from stylonet.reference.space import SAMPLE_WORDS
from stylonet.settings import Settings

_SAMPLES = 20, 60  # the most that the imposters method keeps by the author, and by outsiders


def score_baselines(
    baselines: dict[str, Baseline], counts: Counts, texts: np.ndarray
) -> dict[str, np.ndarray]:
    """[texts, candidates] for each, highest for the likeliest."""
    words = counts.words_by_text.rows(texts)
    return {
        name: baseline.scores(_ngrams(counts, texts) if isinstance(baseline, Imposters) else words)
        for name, baseline in baselines.items()
    }


def _ngrams(counts: Counts, texts: np.ndarray) -> Table:
    return table(counts, "characters").pooled(counts.whole(texts))


def compare(
    case: Case, counts: Counts, folds: np.ndarray, scorers: list[Scorer], settings: Settings
) -> tuple[dict[str, Baseline], dict[str, np.ndarray]]:
    """The baselines on all the texts, and their scores for each text while it was held out.

    `scorers` are the folds' and then the final one. A verification scores the outsiders' texts
    too, and then the samples by the reference's held-out writers.
    """
    verifying, labels = len(case.authors) == 1, case.writer_labels
    tried = np.arange(len(labels) if verifying else len(case.known))
    cohort = scorers[-1].cohort
    visiting = np.flatnonzero(cohort.unseen) if cohort and verifying else np.zeros(0, int)
    visit = cohort.folds(len(scorers) - 1) if cohort else visiting

    def fit(fold: int) -> dict[str, Baseline]:
        rest = tried[folds[tried] != fold]
        if not verifying:
            words = counts.words_by_text.rows(rest)
            return fit_baselines(words, labels[rest], settings.baselines, case.markers)
        return {"imposters": _imposters(case, counts, rest, scorers[fold], visit != fold)}

    held_out: dict[str, np.ndarray] = {}
    for fold in range(len(scorers) - 1):
        fitted, held = fit(fold), tried[folds[tried] == fold]
        for name, scores in score_baselines(fitted, counts, held).items():
            shape = len(tried) + len(visiting), len(case.authors)
            held_out.setdefault(name, np.zeros(shape))[held] = scores
        if cohort and len(now := np.flatnonzero(visit[visiting] == fold)):
            terms, used = _characters(scorers[fold], cohort)
            ngrams = Table(sparse.csr_array(used[visiting[now]]), terms)
            held_out["imposters"][len(tried) + now] = fitted["imposters"].scores(ngrams)
    return fit(len(scorers) - 1), held_out


def _imposters(
    case: Case, counts: Counts, texts: np.ndarray, scorer: Scorer, present: np.ndarray
) -> Imposters:
    terms = scorer.comparison.space.terms["characters"]
    # A writer's works are run together, so that short ones still make samples of full length.
    samples = cut_samples(counts, texts, case.writer_labels, case.writer_labels, SAMPLE_WORDS)
    author, others = (
        table(counts, "characters").select(terms, samples.pool[rows[:: len(rows) // most + 1]])
        for rows, most in zip(
            map(np.flatnonzero, (samples.labels == 0, samples.labels > 0)), _SAMPLES, strict=True
        )
    )
    if scorer.cohort:
        others = np.vstack([others, _characters(scorer, scorer.cohort)[1][present]])
    return Imposters.fit(terms, author, others)


def _characters(scorer: Scorer, cohort: Cohort) -> tuple[list[str], np.ndarray]:
    space = scorer.comparison.space
    return space.terms["characters"], cohort.used[:, space.families == "characters"]
