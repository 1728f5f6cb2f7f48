"""From an audited corpus to a validated model."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.record import make_record
from stylonet.attribution.scorers import fit_scorers
from stylonet.attribution.survey import Prepared, Survey
from stylonet.audit.borrowing import Phrases
from stylonet.audit.case import Case
from stylonet.evaluation.classifiers import validate_classifiers
from stylonet.evaluation.comparators import Others, compare
from stylonet.evaluation.holdout import HeldOut
from stylonet.evaluation.validation import confused, validate, verdict_rates
from stylonet.library.library import NO_KIND, Cohort
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.notes import note
from stylonet.reading.text import script
from stylonet.scoring.ensemble import no_scores
from stylonet.scoring.placing import Placed
from stylonet.scoring.scorer import Scores
from stylonet.settings import Settings
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import Examiner, Ratios
from stylonet.verdict.peers import Peers
from stylonet.verdict.rolling import mixed, roll
from stylonet.verdict.rule import Rule


def train(prepared: Prepared, settings: Settings, watcher: Watcher = UNWATCHED) -> Attributor:
    """Validate on held-out works, calibrate from those scores, and fit on all the texts."""
    case = prepared.case
    counts = prepared.counts
    judge = prepared.judge
    settings, folds, known, likenesses, peers, kind, notes = Survey.of(prepared, settings)
    many = folds.max() + 1
    cohort = likenesses[-1].cohort

    # A verification has no rivals to be tried on, so its folds do without some of his kind.
    others = Others.of(cohort, kind if len(case.authors) == 1 else NO_KIND)
    tried = cohort.without(others.on_trial)
    if len(others.on_trial):
        likenesses[:-1] = [replace(likeness, cohort=tried) for likeness in likenesses[:-1]]
    spelling = None if _typed(case, cohort, kind, peers) else prepared.spelling
    scorers, curves = fit_scorers(case, counts, spelling, folds, likenesses, settings, watcher)
    held = HeldOut.of(case, counts, folds, scorers[:-1], bool(peers.in_library.mean() > 0.5))
    *examiners, final = (
        Examiner(case.authors, scorer, calibration, judge, BOUND)
        for scorer, calibration in zip(scorers, held.calibrations(judge.priors), strict=True)
    )

    by_fold = side_by_side(lambda i: examiners[i].ratios(held.scores[i]), range(many))
    ratios = Ratios(*map(held.gather, zip(*by_fold, strict=True)))
    baselines, rivals = compare(case, counts, final.scorer, folds, settings, others)
    classifiers, theirs = validate_classifiers(case, counts, scorers, folds, settings)
    impostor_ratios = _impostor_ratios(others, examiners)
    validation = validate(held, ratios, impostor_ratios, rivals | theirs, list(classifiers))
    rule = Rule.of(validation.validated, validation.shortest, settings.closed, len(case.authors))

    def causes(fold: int) -> np.ndarray:
        p = held.passages[held.folds == fold]
        rollings = roll(examiners[fold], rule, counts, p.starts, p.sizes, settings.window)
        return rule.causes(by_fold[fold], p.words, mixed=mixed(rollings, len(p)))

    rates = verdict_rates(held, held.gather(side_by_side(causes, range(many))), ratios.best, rule)
    record = make_record(case, counts, known, held, [*examiners, final], ratios.best, curves)
    notes += note("one_writer", pairs=confused(validation, case.authors))
    notes += note("misfits", names=record.misfits)
    phrases = Phrases.of(case.authors, [d.text for d in case.known], case.labels, case.works)
    return Attributor(
        settings=settings,
        authors=case.authors,
        outsiders=case.writers[len(case.authors) :],
        reference=_title(cohort, kind),
        fit=None if np.isnan(peers.fit).any() else float(expit(np.median(peers.fit))),
        scripts=tuple(sorted({str(script(d.text)) for d in case.known})),
        cleaner=replace(case.cleaner, phrases=phrases),
        scorer=final.scorer,
        calibration=final.calibration,
        judge=judge,
        bound=BOUND,
        rule=rule,
        baselines=baselines,
        classifiers=classifiers,
        validation=replace(validation, verdicts=rates),
        notes=[*case.notes, *notes],
        record=record,
    )


def _title(cohort: Cohort, kind: int) -> str | None:
    if kind == NO_KIND:
        return None
    return f"{cohort.library.kinds[kind].name} ({len(cohort.of_kind(kind))} writers)"


def _typed(case: Case, cohort: Cohort, kind: int, peers: Peers) -> bool:
    """Whether the spelling is the writers' own. Without a sign of that, an editor is assumed."""
    if case.typed:
        return True
    of_that_kind = cohort.stated is not None or bool(peers.in_library.all())
    return kind != NO_KIND and of_that_kind and cohort.library.kinds[kind].typed


def _impostor_ratios(others: Others, examiners: list[Examiner]) -> np.ndarray:
    """The library's held-out writers are shared among the folds."""
    impostors = others.impostors
    visits = others.visits(len(examiners))
    ratios = np.ones(len(visits))
    for fold, examiner in enumerate(examiners):
        if impostors and (rows := visits == fold).any():
            some = impostors[rows]
            likeness = examiner.scorer.likeness
            alike = likeness.alike(Placed.of_tally(likeness.space, some.counts, some.words))
            scores = Scores(some.words, no_scores(len(some.words)), alike)
            ratios[rows] = examiner.ratios(scores).stranger
    return ratios
