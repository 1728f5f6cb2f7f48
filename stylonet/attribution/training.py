"""From an audited corpus to a validated model."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.record import make_record
from stylonet.attribution.scorers import fit_likenesses, fit_scorers, known_tallies
from stylonet.audit.borrowing import Phrases
from stylonet.audit.case import Case
from stylonet.errors import InputError
from stylonet.evaluation.classifiers import check_classifiers, validate_classifiers
from stylonet.evaluation.comparators import Others, compare
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.holdout import HeldOut
from stylonet.evaluation.validation import confused, validate, verdict_rates
from stylonet.features import analyzer, encoder
from stylonet.features.counts import Counts
from stylonet.features.folding import Spelling
from stylonet.features.language import check_language
from stylonet.features.wordlists import word_list
from stylonet.library.library import NO_KIND, Cohort
from stylonet.library.recognition import recognised
from stylonet.library.tallies import Tallies
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.notes import note
from stylonet.reading.text import script
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scores
from stylonet.settings import FeatureSettings, Settings
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import Examiner, Ratios
from stylonet.verdict.judge import Judge, Peers
from stylonet.verdict.rolling import mixed, roll
from stylonet.verdict.rule import Rule


class Prepared(NamedTuple):
    """What the jobs of a sweep have in common. `counts` are of the candidates' texts and then the
    outsiders', as they were written. `spelling` is the library's, or else the case's own."""

    case: Case
    counts: Counts
    spelling: Spelling
    cohort: Cohort | None
    judge: Judge


def train(prepared: Prepared, settings: Settings, watcher: Watcher = UNWATCHED) -> Attributor:
    """Validate on held-out works, calibrate from those scores, and fit on all the texts."""
    case, counts, judge = prepared.case, prepared.counts, prepared.judge
    settings = _checked(prepared, settings)
    folds = assign_folds(case, settings.folds, settings.seed)
    many = folds.max() + 1
    known, likenesses, notes = _likenesses(prepared, folds)
    cohort = likenesses[-1].cohort
    peers = judge.peers(likenesses[-1])
    kind = _kind_of_case(cohort, peers)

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
    impostor_ratios = _impostor_ratios(others.impostors, examiners)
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


def foresee(prepared: Prepared, settings: Settings) -> tuple[Likeness, Peers, int]:
    """The likeness, peers and kind of writing that training would find, with no network trained."""
    _checked(prepared, settings)
    folds = assign_folds(prepared.case, settings.folds, settings.seed)
    likeness = _likenesses(prepared, folds)[1][-1]
    peers = prepared.judge.peers(likeness)
    return likeness, peers, _kind_of_case(likeness.cohort, peers)


def _checked(prepared: Prepared, settings: Settings) -> Settings:
    case = prepared.case
    words = prepared.counts.words_by_text.rows(np.arange(len(case.known)))
    check_language(words, settings.feature)
    if len(case.writers) == 1 and not prepared.cohort:
        raise InputError(
            f"To verify {case.authors[0]}, stylonet needs other writers to compare with, and has "
            "no reference for these texts. Give reference=FOLDER, with a subfolder for each of at "
            "least 8 writers (20 or more is better) of the same language, time and genre, and "
            "2,000 words or more by each."
        )
    check_classifiers(settings.baselines.classifiers, case)
    return settings.model_copy(update={"feature": _pinned(settings.feature)})


def _pinned(feature: FeatureSettings) -> FeatureSettings:
    """A model must not depend on the user's file of words, or on what an encoder's name means
    later."""
    found: dict[str, object] = {}
    if "listed_words" in feature.families:
        found["words"] = word_list(feature.words)
    if "encoder" in feature.families:
        found["revision"] = encoder.load(feature.encoder, feature.revision).revision
    if feature.analyzer:
        found["analyzer"] = analyzer.resolve(feature.analyzer)
    return feature.model_copy(update=found)


def _likenesses(prepared: Prepared, folds: np.ndarray) -> tuple[Tallies, list[Likeness], list[str]]:
    """The known writers' samples; a likeness for each fold, and then one on all; and any note."""
    case, cohort = prepared.case, prepared.cohort
    space = cohort.library.space if cohort else None
    counts = prepared.counts.under(space.spelling if space else prepared.spelling)
    known, their_folds = known_tallies(case, counts, folds, space.terms if space else None)
    splits = [their_folds != fold for fold in range(folds.max() + 2)]
    likenesses = fit_likenesses(case, known, splits, cohort, prepared.spelling)
    if not cohort:
        return known, likenesses, []
    own = recognised(cohort, case.writers, likenesses[-1].centres, case.originals.prints)
    names = list(dict.fromkeys(cohort.library.names[writer] for writer in own))
    likenesses = [replace(likeness, cohort=cohort.without(own)) for likeness in likenesses]
    return known, likenesses, [*note("known_writers", names=names)]


def _kind_of_case(cohort: Cohort, peers: Peers) -> int:
    """The kind that was stated, or else that of most candidates."""
    if cohort.stated is not None:
        return cohort.stated
    kinds = peers.kind[peers.in_library] if peers.in_library.any() else peers.kind
    return int(np.bincount(kinds + 1).argmax() - 1)


def _title(cohort: Cohort, kind: int) -> str | None:
    if kind == NO_KIND:
        return None
    return f"{cohort.library.kinds[kind].name} ({len(cohort.of_kind(kind))} writers)"


def _typed(case: Case, cohort: Cohort, kind: int, peers: Peers) -> bool:
    """Whether the spelling is the writers' own. Without a sign of that, an editor is assumed."""
    if all(d.sender for d in case.known):
        return True
    of_that_kind = cohort.stated is not None or bool(peers.in_library.all())
    return kind != NO_KIND and of_that_kind and cohort.library.kinds[kind].typed


def _impostor_ratios(impostors: Tallies | None, examiners: list[Examiner]) -> np.ndarray:
    """The library's held-out writers are shared among the folds."""
    ratios = np.ones(len(impostors.words) if impostors else 0)
    for fold, examiner in enumerate(examiners):
        if impostors and (rows := impostors.labels % len(examiners) == fold).any():
            some = impostors[rows]
            alike = examiner.scorer.likeness.score_tally(some.counts, some.words)
            scores = Scores(some.words, np.zeros((1, len(some.words), 0, 1)), alike)
            ratios[rows] = examiner.ratios(scores).stranger
    return ratios
