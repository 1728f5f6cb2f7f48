"""From an audited corpus to a validated model."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylonet.attribution.attributor import Attributor, KnownText, Record
from stylonet.attribution.calibration import Calibration, calibrate
from stylonet.attribution.comparators import compare
from stylonet.attribution.decision import Decision, Ratios
from stylonet.attribution.holdout import HeldOut, assign_folds, hold_out
from stylonet.attribution.nearness import nearness, sample_words
from stylonet.attribution.networks import fit_ensembles
from stylonet.attribution.scorer import Scorer
from stylonet.attribution.strangers import lent, remoteness
from stylonet.attribution.validation import Visitors, validate
from stylonet.baselines.delta import Delta
from stylonet.corpus.case import Case
from stylonet.corpus.text import script
from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES
from stylonet.features.language import check_language
from stylonet.features.wordlists import word_list
from stylonet.network.curves import UNWATCHED, Watcher
from stylonet.reference.population import Reference
from stylonet.settings import Settings

_NEIGHBOUR_WORDS = 200
_CROSS_FITS = 5  # at most, however many the folds
_PRETRAINED = 2.0  # its say, against all the networks together


def train(
    case: Case,
    counts: Counts,
    reference: Reference | None,
    settings: Settings,
    watcher: Watcher = UNWATCHED,
) -> Attributor:
    """Validate on held-out works, calibrate and decide from those scores, and fit on all the texts.

    `counts` are of the candidates' texts, and then the outsiders'.
    """
    labels, words, n = case.writer_labels, counts.words_by_text, len(case.known)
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
    splits = [folds[:n] != fold for fold in range(folds.max() + 1)] + [folds[:n] >= 0]
    ensembles, curves = fit_ensembles(case, counts, splits, settings, watcher)
    pretrained = bool(reference) and settings.feature.pretrained and len(case.authors) > 1
    cohort = reference.cohort.without(case.authors) if reference else None
    *scorers, scorer = (
        Scorer(len(case.authors), ensemble, near, pretrained, cohort)
        for ensemble, near in zip(ensembles, nearness(case, counts, folds, reference), strict=True)
    )
    held = hold_out(case, counts, folds, scorers)
    ratios, visitors = _cross_fit(held, scorers, reference, settings)
    baselines, rivals = compare(case, counts, folds, [*scorers, scorer], settings)
    calibration, decision = _fit_rule(held, scorer, reference, settings)
    share = 1 - 1 / len(scorers)
    decision = decision.for_all_works(share, None if reference else sample_words(case, counts))

    neighbours = Delta.fit(words, labels, _NEIGHBOUR_WORDS)
    chosen = dict(enumerate(case.authors[a] for a in ratios.best[:n]))
    texts = [
        KnownText(d.name, str(d.author), int(counts.lengths[i]), d.source, d.sha256, chosen.get(i))
        for i, d in enumerate((*case.known, *case.outsiders))
    ]
    profiles = neighbours.z_scores(words).astype(np.float32)
    return Attributor(
        settings=settings,
        authors=case.authors,
        outsiders=case.writers[len(case.authors) :],
        reference=f"{reference.name} ({reference.writers} writers)" if reference else None,
        scripts=tuple(sorted({str(script(d.text)) for d in case.known})),
        # Only a verification names the nearest other writers.
        scorer=replace(scorer, cohort=None) if len(case.authors) > 1 else scorer,
        cleaner=case.cleaner,
        calibration=calibration,
        decision=decision,
        baselines=baselines,
        validation=validate(held, ratios, visitors, rivals, decision.remoteness < 0.5),
        notes=case.notes,
        record=Record(texts, neighbours, profiles, curves[:, :-1].mean(axis=1)),
    )


def _fit_rule(
    held: HeldOut, scorer: Scorer, reference: Reference | None, settings: Settings
) -> tuple[Calibration, Decision]:
    remote = remoteness(held, reference.norms) if reference else 1.0
    priors = [FAMILIES[member.features.family].prior for member in scorer.ensemble.members]
    if scorer.pretrained:  # only on texts like its own
        priors.append(_PRETRAINED * sum(priors) * (1 - remote) ** 2 + 1e-3)
    own, proven = held.passages[held.own], (1 - remote) * scorer.pretrained
    support = held.works(held.own) + lent(reference, remote) * scorer.pretrained
    calibration = calibrate(held.unflattered, own, np.array(priors), support, proven)
    return calibration, Decision.fit(held, calibration, scorer, reference, remote, settings.closed)


def _cross_fit(
    held: HeldOut, scorers: Sequence[Scorer], reference: Reference | None, settings: Settings
) -> tuple[Ratios, Visitors]:
    """Every passage's ratios, by a calibration and a decision that were fitted without its fold.
    The reference's held-out writers are shared among the folds too."""
    many, parts = min(len(scorers), _CROSS_FITS), []
    # An author whose works all fall into one group would be missing from the rest.
    folds = (held.folds[held.passages.labels == a] for a in range(len(held.stretched)))
    if any(len(set(own % many)) < 2 for own in folds):
        many = len(scorers)
    groups, cohort = held.folds % many, scorers[0].cohort
    visits = cohort.folds(many) if cohort else np.zeros(0, int)
    visitors = np.ones(len(visits))
    for group in range(many):
        scorer = scorers[group]
        calibration, decision = _fit_rule(held[groups != group], scorer, reference, settings)
        parts.append(decision.ratios(calibration, held.scores[groups == group]))
        if (rows := visits == group).any():
            if decision.networks:  # which cannot read a tally
                decision = replace(decision, networks=None, weights=(1.0, 0.0))
            best = decision.ratios(calibration, scorer.score_cohort(rows)).strangers.max(axis=1)
            visitors[rows] = np.exp(best.clip(*np.log(decision.bounds)))
    back = np.argsort(np.argsort(groups, kind="stable"))
    writers = np.unique(cohort.writers if cohort else [], return_inverse=True)[1]
    return (
        Ratios(*(np.concatenate(column)[back] for column in zip(*parts, strict=True))),
        Visitors(writers[visits >= 0], visitors[visits >= 0]),
    )
