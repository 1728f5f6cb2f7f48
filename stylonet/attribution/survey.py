"""What is known of a case before any network is trained: its folds, its likeness and its peers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stylonet.attribution.scorers import fit_likenesses
from stylonet.audit.case import Case
from stylonet.errors import InputError
from stylonet.evaluation.classifiers import check_classifiers
from stylonet.evaluation.folds import assign_folds
from stylonet.features import analyzer, encoder
from stylonet.features.counts import Counts
from stylonet.features.folding import Spelling
from stylonet.features.language import check_language
from stylonet.features.wordlists import word_list
from stylonet.library.library import Cohort
from stylonet.library.recognition import recognised
from stylonet.library.tallies import Tallies
from stylonet.notes import note
from stylonet.scoring.likeness import Likeness
from stylonet.settings import FeatureSettings, Settings
from stylonet.verdict.judge import Judge
from stylonet.verdict.peers import Peers

FEWEST_WRITERS = 8  # fewer serve better as outsiders than to pretrain on


class Prepared(NamedTuple):
    """What the jobs of a sweep have in common. `counts` are of the candidates' texts and then the
    outsiders', as they were written. `spelling` is the library's, or else the case's own."""

    case: Case
    counts: Counts
    spelling: Spelling
    cohort: Cohort | None
    judge: Judge


class Survey(NamedTuple):
    """The `known` writers' samples; a likeness for each of the `folds`, and then one on all the
    texts; and the case's `kind` of writing, among the library's."""

    settings: Settings
    folds: np.ndarray
    known: Tallies
    likenesses: list[Likeness]
    peers: Peers
    kind: int
    notes: list[str]

    @classmethod
    def of(cls, prepared: Prepared, settings: Settings) -> Survey:
        settings = _checked(prepared, settings)
        folds = assign_folds(prepared.case, settings.folds, settings.seed)
        known, likenesses, notes = _likenesses(prepared, folds)
        peers = prepared.judge.peers(likenesses[-1])
        kind = _kind_of_case(likenesses[-1].cohort, peers)
        return cls(settings, folds, known, likenesses, peers, kind, notes)


def _checked(prepared: Prepared, settings: Settings) -> Settings:
    case = prepared.case
    words = prepared.counts.words_by_text.rows(np.arange(len(case.known)))
    check_language(words, settings.feature)
    if len(case.writers) == 1 and not prepared.cohort:
        raise InputError(
            f"To verify {case.authors[0]}, stylonet needs other writers to compare with, and has "
            "no reference for these texts. Give reference=FOLDER, with a subfolder for each of at "
            f"least {FEWEST_WRITERS} writers (20 or more is better) of the same language, time and "
            "genre, and 2,000 words or more by each."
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
    case = prepared.case
    cohort = prepared.cohort
    counts = prepared.counts.under(cohort.library.space.spelling if cohort else prepared.spelling)
    known, likenesses = fit_likenesses(case, counts, folds, cohort, prepared.spelling)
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
