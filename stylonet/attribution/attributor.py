"""Features, methods and calibration together: the one thing that is validated, saved and used."""

from dataclasses import dataclass

import numpy as np

from stylonet.arrays import Array
from stylonet.attribution.calibration import Calibration, calibrate
from stylonet.attribution.editions import Wording
from stylonet.attribution.ensemble import Ensemble, Progress, fit_ensembles
from stylonet.attribution.holdout import Passages, assign_folds, cut_passages
from stylonet.attribution.strangers import Habits, Limits
from stylonet.attribution.validation import Validation, validate
from stylonet.baselines import Baseline, fit_baselines
from stylonet.baselines.delta import Delta
from stylonet.corpus.audit import Case
from stylonet.corpus.text import script
from stylonet.features.counts import Counts, count
from stylonet.features.families import FAMILIES
from stylonet.features.language import check_language
from stylonet.features.wordlists import word_list
from stylonet.settings import Settings

_NEIGHBOUR_WORDS = 200


@dataclass(frozen=True)
class KnownText:
    """What a model remembers of a text. An outsider's has no held-out choice."""

    name: str
    author: str
    words: int
    source: str
    sha256: str
    held_out_choice: str | None


@dataclass(frozen=True, repr=False)
class Attributor:
    """`neighbours` compares a text with `authors` and then `outsiders`; `profiles` are the known
    texts' z-scores under it. `curves` is [families, steps, CURVES], averaged over the folds."""

    settings: Settings
    authors: tuple[str, ...]
    outsiders: tuple[str, ...]
    scripts: tuple[str, ...]
    ensemble: Ensemble
    baselines: dict[str, Baseline]
    calibration: Calibration
    habits: Habits
    limits: Limits
    neighbours: Delta
    validation: Validation
    known: list[KnownText]
    profiles: Array
    curves: Array
    notes: list[str]
    wording: Wording | None = None


def train(case: Case, settings: Settings, progress: Progress = lambda _: None) -> Attributor:
    """Validate on held-out works, calibrate on those scores, and fit on all the known texts."""
    documents = [*case.known, *case.outsiders]
    counts, labels = count(tuple(d.text for d in documents)), case.labels
    everything = np.arange(len(labels))
    words = counts.words_by_text
    check_language(words.rows(everything), settings.feature)
    if "listed_words" in settings.feature.families:  # the model must not depend on the user's file
        feature = settings.feature.model_copy(update={"words": word_list(settings.feature.words)})
        settings = settings.model_copy(update={"feature": feature})

    folds = assign_folds(case, settings.folds, settings.seed)
    splits = [folds != fold for fold in range(folds.max() + 1)]
    (*ensembles, final), curves = fit_ensembles(
        case, counts, [*splits, folds >= 0], settings, progress
    )
    passages = cut_passages(case, counts, folds)
    scores, departures, choices = _hold_out(case, counts, passages, ensembles, settings)
    calibration, probabilities = _calibrate(scores, passages, settings)

    outsiders = tuple(dict.fromkeys(str(d.author) for d in case.outsiders))
    everyone = np.array([(case.authors + outsiders).index(str(d.author)) for d in documents])
    neighbours = Delta.fit(words, everyone, _NEIGHBOUR_WORDS)
    chosen = dict(enumerate(case.authors[a] for a in probabilities[everything].argmax(axis=1)))
    return Attributor(
        settings,
        case.authors,
        outsiders,
        tuple(sorted({str(script(d.text)) for d in case.known})),
        final,
        fit_baselines(words.rows(everything), labels, settings.baselines, case.markers),
        calibration,
        Habits.fit(counts, everything, labels),
        Limits.fit(passages, calibration.blend(scores, passages.words), departures),
        neighbours,
        validate(passages, probabilities, choices),
        [
            KnownText(d.name, str(d.author), int(n), d.source, d.sha256, chosen.get(i))
            for i, (d, n) in enumerate(zip(documents, counts.lengths, strict=True))
        ],
        neighbours.z_scores(words).astype(np.float32),
        curves[:, :-1].mean(axis=1),
        case.notes,
        Wording.fit(passages, scores, departures, calibration, settings.feature.families),
    )


def _hold_out(
    case: Case, counts: Counts, passages: Passages, ensembles: list[Ensemble], settings: Settings
) -> tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]:
    """The passages' scores and departures from habit, and the baselines' choice for each text,
    all from what was fitted on the other folds."""
    labels, words, longest = case.labels, counts.words_by_text, passages.words.max()
    scores = np.zeros((len(passages.words), len(settings.feature.families), len(case.authors)))
    departures = np.zeros(len(scores))
    choices: dict[str, np.ndarray] = {}
    for fold, ensemble in enumerate(ensembles):
        held = np.flatnonzero(passages.folds == fold)
        texts, rest = (
            held[held < len(labels)],
            np.flatnonzero(passages.folds[: len(labels)] != fold),
        )
        pool = passages.pool[held]
        scores[held] = ensemble.scores(counts, pool).mean(axis=0)
        habits = Habits.fit(counts, rest, labels)
        departures[held] = habits.departure(counts, pool, passages.labels[held], longest)
        fitted = fit_baselines(words.rows(rest), labels[rest], settings.baselines, case.markers)
        for name, baseline in fitted.items():
            chosen = choices.setdefault(name, np.zeros(len(labels), int))
            chosen[texts] = baseline.scores(words.rows(texts)).argmax(axis=1)
    return scores, departures, choices


def _calibrate(
    scores: np.ndarray, passages: Passages, settings: Settings
) -> tuple[Calibration, np.ndarray]:
    """The calibration, and each fold's probabilities by one fitted on the other folds' scores."""
    says = np.array([FAMILIES[family].say for family in settings.feature.families])
    p = passages

    def fit(rows: np.ndarray) -> Calibration:
        return calibrate(scores[rows], p.words[rows], p.labels[rows], p.works[rows], says)

    probabilities = np.zeros((len(scores), scores.shape[-1]))
    for held in (passages.folds == fold for fold in np.unique(passages.folds)):
        blind = fit(~held)
        probabilities[held] = blind.probabilities(blind.logits(scores[held], passages.words[held]))
    return fit(passages.folds >= 0), probabilities
