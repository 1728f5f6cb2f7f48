"""The classic methods beside the network, on the same folds and the same texts."""

import numpy as np
from scipy import sparse

from stylonet.audit.case import Case
from stylonet.baselines import Baseline, fit_baselines
from stylonet.baselines.imposters import Imposters
from stylonet.baselines.lambda_g import LambdaG, Sentences, function_words
from stylonet.features.counts import Counts
from stylonet.features.families import table
from stylonet.features.ngrams import Table
from stylonet.features.samples import cut_samples
from stylonet.reference.population import Reference
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies, Terms
from stylonet.settings import Settings

_SAMPLES = (
    20,
    60,
    40,
)  # the most that the imposters method keeps: of the author, outsiders, reference


def score_baselines(
    baselines: dict[str, Baseline], counts: Counts, texts: np.ndarray
) -> dict[str, np.ndarray]:
    """[texts, candidates] for each, highest for the likeliest."""
    words = counts.words_by_text.rows(texts)

    def score(baseline: Baseline) -> np.ndarray:
        if isinstance(baseline, LambdaG):
            every = _sentences(counts, baseline.terms)
            return baseline.scores(every[np.isin(every.owners, texts)], len(counts.sizes))[texts]
        return baseline.scores(_ngrams(counts, texts) if isinstance(baseline, Imposters) else words)

    return {name: score(baseline) for name, baseline in baselines.items()}


def _sentences(counts: Counts, terms: list[str]) -> Sentences:
    return counts.once(("sentences", *terms), lambda: Sentences.of(counts.tokens, terms))


def _ngrams(counts: Counts, texts: np.ndarray) -> Table:
    return table(counts, "characters").pooled(counts.whole(texts))


def compare(
    case: Case,
    counts: Counts,
    folds: np.ndarray,
    settings: Settings,
    terms: Terms,
    reference: Reference | None,
    impostors: Tallies | None,
) -> tuple[dict[str, Baseline], dict[str, np.ndarray]]:
    """The baselines on all the texts, and their scores for each text while it was held out.

    A verification scores the outsiders' texts too, and then the reference's `impostors`.
    """
    verifying, labels, many = len(case.authors) == 1, case.writer_labels, folds.max() + 1
    tried, ngrams = np.arange(len(labels) if verifying else len(case.known)), terms["characters"]
    visits = impostors.labels % many if impostors else np.zeros(0, int)

    def fit(fold: int) -> dict[str, Baseline]:
        rest = tried[folds[tried] != fold]
        others = (
            reference.among(~reference.trials | (fold == many)) if reference and verifying else None
        )
        if verifying:
            fitted: dict[str, Baseline] = {
                "imposters": _imposters(
                    case, counts, rest, ngrams, others.tallies if others else None
                )
            }
        else:
            words = counts.words_by_text.rows(rest)
            fitted = fit_baselines(words, labels[rest], settings.baselines, case.markers)
        if "lambda_g" in settings.baselines.extra:
            fitted["lambda_g"] = _lambda_g(case, counts, np.flatnonzero(folds != fold), others)
        return fitted

    held_out: dict[str, np.ndarray] = {}
    for fold in range(many):
        fitted, held = fit(fold), tried[folds[tried] == fold]
        for name, scores in score_baselines(fitted, counts, held).items():
            shape = len(tried) + len(visits), len(case.authors)
            held_out.setdefault(name, np.zeros(shape))[held] = scores
        if reference and impostors and len(now := np.flatnonzero(visits == fold)):
            for name, baseline in fitted.items():
                held_out[name][len(tried) + now] = _score_impostors(
                    baseline, reference, impostors[now]
                )
    return fit(many), held_out


def _score_impostors(baseline: Baseline, reference: Reference, samples: Tallies) -> np.ndarray:
    """LambdaG needs sentences, and takes those that the reference has of each sample's writer."""
    if not isinstance(baseline, LambdaG):
        used = samples.on({"characters": baseline.terms}).counts
        return baseline.scores(Table(sparse.csr_array(used), baseline.terms))
    if not reference.grammar:
        return np.zeros((len(samples.words), 1))
    every = reference.grammar.sentences
    theirs = every[np.isin(every.owners, samples.writers)]
    return baseline.scores(theirs, len(reference.names))[samples.writers]


def _lambda_g(case: Case, counts: Counts, texts: np.ndarray, others: Reference | None) -> LambdaG:
    grammar = others.grammar if others else None
    terms = (
        grammar.terms
        if grammar
        else counts.once("function words", lambda: function_words(counts.tokens))
    )
    every = _sentences(counts, terms)
    parts = [every[np.isin(every.owners, texts)].owned(case.writer_labels)]
    if grammar and others:
        present = grammar.sentences[np.isin(grammar.sentences.owners, others.tallies.writers)]
        parts.append(present.owned(len(case.writers) + np.arange(len(others.names))))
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
