"""The classic methods beside the network, on the same folds and the same texts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylonet.audit.case import Case
from stylonet.baselines import Baseline, fit_baselines
from stylonet.baselines.imposters import Imposters
from stylonet.baselines.lambda_g import LambdaG, Sentences, sentences_of
from stylonet.evaluation.folds import gather
from stylonet.features.counts import Counts
from stylonet.features.families import keys_of, table
from stylonet.features.ngrams import Table
from stylonet.features.samples import cut_samples
from stylonet.features.wordlists import LISTS
from stylonet.library.library import NO_KIND, Cohort
from stylonet.library.tallies import SAMPLE_WORDS, Tallies
from stylonet.network.threads import side_by_side
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings

_SAMPLES = 20, 60, 40  # that the imposters method keeps: of the author, outsiders, the library
_ON_TRIAL = 4  # of so many writers, one


class Others(NamedTuple):
    """For a verification, the library's `samples` and `grammar` of the candidate's kind. The
    writers `on_trial` are kept from the folds, and tried on them as strangers."""

    samples: Tallies | None
    grammar: LambdaG | None
    on_trial: np.ndarray

    @classmethod
    def of(cls, cohort: Cohort, kind: int) -> Others:
        library = cohort.library
        if kind == NO_KIND or not library.samples:
            return cls(None, None, np.zeros(0, int))
        writers = cohort.of_kind(kind)
        samples = library.samples[np.isin(library.samples.writers, writers)]
        return cls(samples, library.kinds[kind].grammar, writers[::_ON_TRIAL])

    @property
    def impostors(self) -> Tallies | None:
        return self.samples and self.samples[np.isin(self.samples.writers, self.on_trial)]

    def visits(self, folds: int) -> np.ndarray:
        """The fold on which each of the impostors' samples is tried."""
        return self.impostors.labels % folds if self.impostors else np.zeros(0, int)

    @property
    def in_folds(self) -> Others:
        rest = self.samples and self.samples[~np.isin(self.samples.writers, self.on_trial)]
        return self._replace(samples=rest)


def counted(written: Counts, scorer: Scorer) -> Counts:
    """As the baselines count. A verification's are set beside the library's counts."""
    return written.under(
        scorer.spelling if scorer.candidates > 1 else scorer.likeness.space.spelling
    )


def score_baselines(
    baselines: dict[str, Baseline], counts: Counts, texts: np.ndarray
) -> dict[str, np.ndarray]:
    """[texts, candidates] for each, highest for the likeliest."""
    words = counts.words_by_text.rows(texts)

    def score(baseline: Baseline) -> np.ndarray:
        if isinstance(baseline, LambdaG):
            _, every = sentences_of(counts, baseline.terms)
            return baseline.scores(every[np.isin(every.owners, texts)], len(counts.sizes))[texts]
        return baseline.scores(_ngrams(counts, texts) if isinstance(baseline, Imposters) else words)

    return {name: score(baseline) for name, baseline in baselines.items()}


def _ngrams(counts: Counts, texts: np.ndarray) -> Table:
    return table(counts, "characters").pooled(counts.whole(texts))


def compare(
    case: Case,
    written: Counts,
    scorer: Scorer,
    folds: np.ndarray,
    settings: Settings,
    others: Others,
) -> tuple[dict[str, Baseline], dict[str, np.ndarray]]:
    """The baselines on all the texts, and their scores for each text while it was held out.

    A verification scores the outsiders' texts too, and then the library's impostors.
    """
    counts = counted(written, scorer)
    verifying = len(case.authors) == 1
    labels = case.writer_labels
    many = folds.max() + 1
    tried = np.arange(len(labels) if verifying else len(case.known))
    markers = keys_of(LISTS.get(case.markers or "", ()), counts.spelling)
    impostors = others.impostors
    visits = others.visits(many)

    def fit(fold: int, others: Others) -> dict[str, Baseline]:
        rest = tried[folds[tried] != fold]
        fitted: dict[str, Baseline]
        if verifying:
            ngrams = scorer.likeness.space.terms["characters"]
            fitted = {"imposters": _imposters(case, counts, rest, ngrams, others.samples)}
        else:
            words = counts.words_by_text.rows(rest)
            fitted = fit_baselines(words, labels[rest], settings.baselines, markers)
        if "lambda_g" in settings.baselines.extra:
            fitted["lambda_g"] = _lambda_g(case, counts, np.flatnonzero(folds != fold), others)
        return fitted

    def held_out(fold: int) -> dict[str, np.ndarray]:
        fitted = fit(fold, others.in_folds)
        scores = score_baselines(fitted, counts, tried[folds[tried] == fold])
        if impostors and (visits == fold).any():
            for name, baseline in fitted.items():
                theirs = _score_impostors(baseline, others.grammar, impostors[visits == fold])
                scores[name] = np.vstack([scores[name], theirs])
        return scores

    by_fold = side_by_side(held_out, range(many))
    every = np.append(folds[tried], visits)
    scores = {name: gather([own[name] for own in by_fold], every) for name in by_fold[0]}
    return fit(many, others), scores


def _score_impostors(baseline: Baseline, grammar: LambdaG | None, samples: Tallies) -> np.ndarray:
    """LambdaG needs sentences, and takes those that the library has of each sample's writer."""
    if not isinstance(baseline, LambdaG):
        used = samples.on({"characters": baseline.terms}).counts
        return baseline.scores(Table(sparse.csr_array(used), baseline.terms))
    if not grammar:
        return np.zeros((len(samples.words), 1))
    theirs = grammar.sentences[np.isin(grammar.sentences.owners, samples.writers)]
    return baseline.scores(theirs, samples.writers.max() + 1)[samples.writers]


def _lambda_g(case: Case, counts: Counts, texts: np.ndarray, others: Others) -> LambdaG:
    grammar = others.grammar
    terms, every = sentences_of(counts, grammar.terms if grammar else None)
    parts = [every[np.isin(every.owners, texts)].owned(case.writer_labels)]
    if grammar and others.samples:
        theirs = grammar.sentences[np.isin(grammar.sentences.owners, others.samples.writers)]
        parts.append(replace(theirs, owners=len(case.writers) + theirs.owners.astype(int)))
    return LambdaG.fit(terms, Sentences.join(parts), len(case.authors))


def _imposters(
    case: Case, counts: Counts, texts: np.ndarray, terms: list[str], others: Tallies | None
) -> Imposters:
    # A writer's works are run together, so that short ones still make samples of full length.
    samples = cut_samples(counts, texts, case.writer_labels, case.writer_labels, SAMPLE_WORDS)
    used = table(counts, "characters").select(terms, samples.pool)
    theirs = others.on({"characters": terms}).counts if others else used[:0]
    parts = zip(
        (used[samples.labels == 0], used[samples.labels > 0], theirs), _SAMPLES, strict=True
    )
    author, *rest = (rows[:: len(rows) // most + 1] for rows, most in parts)
    return Imposters.fit(terms, author, np.vstack(rest))
