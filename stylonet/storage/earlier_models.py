"""Open models of formats 1 to 3.

Their networks, calibration and baselines carry over as they are, and so do their probabilities.
Today's judge reads a model of format 3 in its own space, among its own writers. The first two
formats kept nothing of how alike a writer's works are, so they give no ratio but 1.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.record import KnownText, Record
from stylonet.audit.cleaning import Cleaner
from stylonet.audit.oddities import Usual
from stylonet.baselines.delta import Delta
from stylonet.features.written import Written
from stylonet.library.library import Kind, Library
from stylonet.library.space import GENRE, READINGS, Space
from stylonet.library.tallies import Tallies
from stylonet.library.writers import WORKS_FOR_A_SPREAD, Writers
from stylonet.notes import note
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings
from stylonet.storage import earlier_references, models
from stylonet.storage.codecs import Tensors, optional, record
from stylonet.storage.earlier_references import EarlierSpace
from stylonet.storage.lexicon import Lexicon
from stylonet.storage.privacy import from_earlier
from stylonet.storage.references import SUGGESTING
from stylonet.verdict.calibration import BOUND, Calibration
from stylonet.verdict.inputs import spread_of
from stylonet.verdict.rule import Rule

_CALIBRATION = record(Calibration, "longest support:tempering", "family_weights offsets sharpness")
_SPELLER: dict[str, Any] = {"speller:proofreader": models.PROOFREADER}
_USUAL = optional(record(Usual, "share alphabet", **_SPELLER))
_CLEANER = record(Cleaner, boilerplate=models.BOILERPLATE, usual=_USUAL)
_CLEANER_3 = record(
    Cleaner,
    "names_anywhere",
    boilerplate=models.BOILERPLATE,
    usual=models.USUAL,
    sources=models.SOURCES,
)
_SETTINGS = {"reference": "none", "closed": False, "window": 400, "text_characters": 180_000}


def from_format_1(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    """By way of format 2."""
    checks = saved["validation"]
    settings = saved["settings"]
    scores = {name: score | {"auc": None, "cllr": None} for name, score in checks["scores"].items()}
    unknown = {"least_p": 0.0, "verdicts": [], "own_ratios": [], "other_ratios": []}
    added = {
        "settings": settings | _SETTINGS | {"model": settings["model"] | {"loss": "squared_error"}},
        "validation": checks
        | unknown
        | {"scores": scores, "works": saved["calibration"]["support"]},
        "scorer": {"ensemble": saved["ensemble"], "pretrained": False},
        "record": saved,
        "reference": None,
        "cleaner": None,
    }
    return from_format_2(saved | added, tensors)


def from_format_2(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    writers = [*saved["authors"], *saved["outsiders"]]
    scorer = saved["scorer"]
    kept = saved["record"]
    known = [KnownText(**text) for text in kept["known"]]
    if saved["reference"]:
        old = scorer["comparison"]
        space = EarlierSpace(old["space"], tensors, None)
        centroids = space.undamped(tensors[old["centroids"][0]])
        library = Library.empty(space.space)
        if scorer["cohort"]:
            names, tallies = earlier_references.samples(
                scorer["cohort"], tensors, space.space.terms
            )
            theirs = space.space.centroids(tallies).rows
            library = earlier_references.library(space.space, _kind(saved), names, theirs)
        rates = tensors[old["rates"]]
        window = old["window"]
    else:
        delta = models.DELTA.read(kept["neighbours"], tensors)
        profiles = _profiles(delta, tensors[kept["profiles"]], known, writers)
        library = Library.empty(Space.fit(None, profiles))
        centroids = library.space.centroids(profiles).rows
        rates = profiles.rates
        window = Likeness.window

    likeness = Likeness(library.cohort(), _unmeasured(centroids), len(saved["authors"]), window)
    cleaner = _CLEANER.read(saved["cleaner"], tensors) if saved["cleaner"] else Cleaner()
    cleaner = replace(cleaner, names_anywhere=True)
    calibration = _CALIBRATION.read(saved["calibration"], tensors)
    return _model(saved, tensors, likeness, cleaner, calibration, known, rates, None)


def _unmeasured(centroids: np.ndarray) -> Writers:
    return Writers(centroids, *np.full((5, len(centroids), len(READINGS)), np.nan))


def _usual_spread(lengths: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """Format 3 has none, so a writer with works enough gets the mean of the judge's training."""
    usual = spread_of(models.load_judge().stranger.mean_of("style: his spread"))
    _, works, samples = amounts.T
    units = np.where(works > 1, works, samples)
    return np.where(units[:, None] >= WORKS_FOR_A_SPREAD, usual * lengths, np.nan)


def from_format_3(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    old = saved["scorer"]["likeness"]
    comparison = old["comparisons"][0]  # in the reference's space, or else in the case's own
    spelling = earlier_references.lexicon(saved["cleaner"]["speller"])
    space = EarlierSpace(comparison["space"], tensors, spelling)
    readings = [tensors[key] for key in comparison["centroids"]]
    centroids = space.undamped(readings[0])
    coherence, sizes = tensors[comparison["habits"]].T
    n = len(coherence)

    if len(readings) > GENRE and not np.isnan(sizes).all() and "words" not in space.space.terms:
        lengths = np.column_stack([np.linalg.norm(rows, axis=1) for rows in readings])
        centroids *= lengths[:, GENRE, None] / np.linalg.norm(centroids, axis=1, keepdims=True)
        amounts = tensors[old["amounts"]]
        spread = _usual_spread(lengths[:n], amounts)
        known = Writers(centroids[:n], lengths[:n], coherence, spread, sizes, amounts)
    else:  # it was first saved in format 1 or 2
        known = _unmeasured(centroids[:n])
    cohort = Library.empty(space.space).cohort()
    if saved["others"]:
        kind = replace(_kind(saved), typed=old["typed"])
        library = earlier_references.library(space.space, kind, saved["others"], centroids[n:])
        library = replace(library, suggesting=SUGGESTING.read(saved["suggesting"], tensors))
        cohort = library.cohort(kind.name if saved["settings"]["reference"] != "auto" else None)

    kept = saved["record"]
    return _model(
        saved,
        tensors,
        Likeness(cohort, known, len(saved["authors"]), old["window"]),
        _CLEANER_3.read(saved["cleaner"], tensors),
        models.CALIBRATION.read(saved["calibration"], tensors),
        models.KNOWN_TEXTS.read(kept["known"], tensors),
        tensors[kept["rates"]],
        spelling,
    )


def _kind(saved: dict[str, Any]) -> Kind:
    """A reference was recorded as "la-verse (51 writers)"."""
    return Kind(saved["reference"].rpartition(" (")[0])


def _profiles(
    delta: Delta, z_scores: np.ndarray, known: Sequence[KnownText], writers: list[str]
) -> Tallies:
    """The known texts' counts of the commonest words, from their z-scores."""
    words = np.array([text.words for text in known])
    used = ((z_scores * delta.deviation + delta.mean) / 100 * words[:, None]).round().clip(min=0)
    labels = np.array([writers.index(text.author) for text in known])
    works = np.arange(len(known))
    return Tallies({"words": delta.terms}, used.astype(np.float32), words, labels, works)


def _model(
    saved: dict[str, Any],
    tensors: Tensors,
    likeness: Likeness,
    cleaner: Cleaner,
    calibration: Calibration,
    known: list[KnownText],
    rates: np.ndarray,
    spelling: Lexicon | None,
) -> Attributor:
    """With all that the three formats keep alike."""
    authors = tuple(saved["authors"])
    scorer = saved["scorer"]
    kept = saved["record"]
    settings = Settings.model_validate(saved["settings"])
    checks = models.VALIDATION.read(saved["validation"] | {"leads": []}, tensors)
    ensemble = models.ENSEMBLE.read(scorer["ensemble"], tensors)
    written = Written({word: word for word in spelling.uses} if spelling else None)
    incomplete = note("earlier_format") * likeness.known.incomplete
    # The last release said of the first two formats that they could still give names.
    notes = [said for said in saved["notes"] if not said.startswith("This model was saved by")]
    return Attributor(
        settings=settings,
        authors=authors,
        outsiders=tuple(saved["outsiders"]),
        reference=saved["reference"],
        fit=saved.get("fit"),
        scripts=tuple(saved["scripts"]),
        cleaner=cleaner,
        scorer=Scorer(spelling, ensemble, likeness, scorer["pretrained"]),
        calibration=calibration,
        judge=models.load_judge(),
        bound=BOUND,
        rule=Rule.of(checks.validated, checks.shortest, settings.closed, len(authors)),
        baselines=models.BASELINES.read(saved["baselines"], tensors),
        validation=checks,
        notes=[*from_earlier(notes), *map(str, incomplete)],
        record=Record(
            known=known,
            misfits=[],
            neighbours=models.DELTA.read(kept["neighbours"], tensors),
            profiles=tensors[kept["profiles"]],
            curves=tensors[kept["curves"]],
            rates=rates[: len(authors)],
            written=written,
            written_in_space=written,
        ),
    )
