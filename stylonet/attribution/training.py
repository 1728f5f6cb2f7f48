"""From an audited corpus to a validated model."""

from dataclasses import replace

import numpy as np

from stylonet.attribution.attributor import Attributor, KnownText, Record, misfits
from stylonet.attribution.scorers import fit_likenesses, fit_scorers, known_tallies
from stylonet.audit.case import Case
from stylonet.baselines.delta import Delta
from stylonet.errors import InputError
from stylonet.evaluation.comparators import compare
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.holdout import HeldOut
from stylonet.evaluation.validation import confused, validate, verdict_rates
from stylonet.features.counts import Counts
from stylonet.features.language import check_language
from stylonet.features.wordlists import word_list
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.notes import note
from stylonet.reading.text import script
from stylonet.reference.population import Reference
from stylonet.reference.tallies import Tallies
from stylonet.scoring.scorer import Scores
from stylonet.settings import Settings
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import Examiner, Ratios, bounded
from stylonet.verdict.judge import Judge
from stylonet.verdict.rolling import mixed, roll
from stylonet.verdict.rule import Rule

_NEIGHBOUR_WORDS = 200


def train(
    case: Case,
    counts: Counts,
    reference: Reference | None,
    fit: float | None,
    judge: Judge,
    settings: Settings,
    watcher: Watcher = UNWATCHED,
) -> Attributor:
    """Validate on held-out works, calibrate from those scores, and fit on all the texts.

    `counts` are of the candidates' texts, and then the outsiders'.
    """
    words, n = counts.words_by_text, len(case.known)
    check_language(words.rows(np.arange(n)), settings.feature)
    if len(case.writers) == 1 and not reference:
        raise InputError(
            f"To verify {case.authors[0]}, stylonet needs other writers to compare with, and has "
            "no reference for these texts. Give reference=FOLDER, with a subfolder for each of at "
            "least 8 writers (20 or more is better) of the same language, time and genre, and "
            "2,000 words or more by each."
        )
    if "listed_words" in settings.feature.families:  # the model must not depend on the user's file
        feature = settings.feature.model_copy(update={"words": word_list(settings.feature.words)})
        settings = settings.model_copy(update={"feature": feature})

    folds = assign_folds(case, settings.folds, settings.seed)
    many, verifying = folds.max() + 1, len(case.authors) == 1
    # A verification has no rivals to be tried on, so its folds do without some of the reference.
    impostors = reference.impostors if reference and verifying else None
    tried = reference.among(~reference.trials) if reference and verifying else reference
    cohorts = [r.cohort if r else None for r in (*[tried] * many, reference)]
    known, their_folds = known_tallies(
        case, counts, folds, reference.tallies.terms if reference else None
    )
    likenesses = fit_likenesses(
        case, known, their_folds, cohorts, bool(reference and reference.typed)
    )
    scorers, curves = fit_scorers(case, counts, folds, likenesses, settings, watcher)
    held = HeldOut.of(case, counts, folds, scorers[:-1])
    *examiners, final = (
        Examiner(case.authors, scorer, calibration, judge, BOUND)
        for scorer, calibration in zip(scorers, held.calibrations(judge.priors), strict=True)
    )

    by_fold = side_by_side(lambda i: examiners[i].ratios(held.scores[i]), range(many))
    ratios = Ratios(*map(held.gather, zip(*by_fold, strict=True)))
    baselines, rivals = compare(case, counts, folds, settings, known.terms, reference, impostors)
    writers = impostors.labels if impostors else np.zeros(0, int)
    validation = validate(held, ratios, writers, _impostor_ratios(impostors, examiners), rivals)
    rule = Rule.of(validation.validated, validation.shortest, settings.closed, len(case.authors))

    def causes(fold: int) -> np.ndarray:
        p = held.passages[held.folds == fold]
        rollings = roll(examiners[fold], rule, counts, p.starts, p.sizes, settings.window)
        return rule.causes(by_fold[fold], p.words, mixed=mixed(rollings, len(p)))

    rates = verdict_rates(held, held.gather(side_by_side(causes, range(many))), ratios.best, rule)
    record = _record(case, counts, known, final, ratios, _own_ratios(held, examiners), curves)
    found = [
        *note("one_writer", pairs=confused(validation, case.authors)),
        *note("misfits", names=misfits(record.known)),
    ]
    return Attributor(
        settings=settings,
        authors=case.authors,
        outsiders=case.writers[len(case.authors) :],
        reference=f"{reference.name} ({reference.writers} writers)" if reference else None,
        others=reference.present if reference else (),
        fit=fit,
        suggesting=reference.suggesting if reference else None,
        scripts=tuple(sorted({str(script(d.text)) for d in case.known})),
        cleaner=case.cleaner,
        scorer=final.scorer,
        calibration=final.calibration,
        judge=judge,
        bound=BOUND,
        rule=rule,
        baselines=baselines,
        validation=replace(validation, verdicts=rates),
        notes=[*case.notes, *found],
        record=record,
    )


def _own_ratios(held: HeldOut, examiners: list[Examiner]) -> np.ndarray:
    """Of each passage's own author against a stranger, for those that are a candidate's."""
    authors = np.where(held.own, held.passages.labels, 0)
    pairs = enumerate(zip(examiners, held.scores, strict=True))
    return held.gather(
        [bounded(e.log_ratios(s, authors[held.folds == i]), BOUND) for i, (e, s) in pairs]
    )


def _impostor_ratios(impostors: Tallies | None, examiners: list[Examiner]) -> np.ndarray:
    """The reference's held-out writers are shared among the folds."""
    ratios = np.ones(len(impostors.words) if impostors else 0)
    for fold, examiner in enumerate(examiners):
        if impostors and (rows := impostors.labels % len(examiners) == fold).any():
            some = impostors[rows]
            alike = examiner.scorer.likeness.score_tally(some.counts, some.words)
            scores = Scores(some.words, np.zeros((1, len(some.words), 0, 1)), alike)
            ratios[rows] = examiner.ratios(scores).stranger
    return ratios


def _record(
    case: Case,
    counts: Counts,
    known: Tallies,
    final: Examiner,
    ratios: Ratios,
    own: np.ndarray,
    curves: np.ndarray,
) -> Record:
    words = counts.words_by_text
    neighbours = Delta.fit(words, case.writer_labels, _NEIGHBOUR_WORDS)
    chosen = {i: (case.authors[ratios.best[i]], float(own[i])) for i in range(len(case.known))}
    texts = [
        KnownText(
            d.name,
            str(d.author),
            int(counts.lengths[i]),
            d.source,
            d.sha256,
            *chosen.get(i, (None, None)),
        )
        for i, d in enumerate((*case.known, *case.outsiders))
    ]
    rates = known.on(final.scorer.likeness.comparisons[0].space.terms).rates[: len(case.authors)]
    return Record(
        texts,
        neighbours,
        neighbours.z_scores(words).astype(np.float32),
        curves[:, :-1].mean(axis=1),
        rates,
    )
