"""Open models of formats 1 and 2.

Their networks, calibration and baselines carry over as they are, and so do their probabilities.
Today's judge gives their ratios against a stranger, from the inputs that they can give.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stylonet.attribution.attributor import Attributor, KnownText, Record
from stylonet.audit.cleaning import Cleaner
from stylonet.audit.oddities import Usual
from stylonet.notes import note
from stylonet.reference.comparison import Comparison
from stylonet.reference.space import Space
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings
from stylonet.storage import models
from stylonet.storage.codecs import Tensors, optional, record
from stylonet.storage.references import SPACE, old_cohort
from stylonet.verdict.calibration import BOUND, Calibration
from stylonet.verdict.rule import Rule

PROFILE_WORDS = 200
_CALIBRATION = record(Calibration, "longest support:tempering", "family_weights offsets sharpness")
_SPELLER: dict[str, Any] = {"speller:proofreader": models.PROOFREADER}
_USUAL = optional(record(Usual, "share alphabet", **_SPELLER))
_CLEANER = record(Cleaner, boilerplate=models.BOILERPLATE, usual=_USUAL)
_SETTINGS = {"reference": "none", "closed": False, "window": 400, "text_characters": 180_000}


def from_format_1(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    """By way of format 2."""
    checks, settings = saved["validation"], saved["settings"]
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
    authors, outsiders = tuple(saved["authors"]), tuple(saved["outsiders"])
    scorer, kept = saved["scorer"], saved["record"]
    known, delta = (
        [KnownText(**text) for text in kept["known"]],
        models.DELTA.read(kept["neighbours"], tensors),
    )
    z_scores, lengths = tensors[kept["profiles"]], np.array([text.words for text in known])
    used = ((z_scores * delta.deviation + delta.mean) / 100 * lengths[:, None]).round().clip(min=0)
    labels = np.array([(authors + outsiders).index(text.author) for text in known])
    profiles = Tallies(
        {"words": delta.terms}, used.astype(np.float32), lengths, labels, np.arange(len(known))
    )
    # The stretches of a single work were named like "Emma (1/10)".
    single_work = [
        all(re.search(r" \(\d+/\d+\)$", t.name) for t in known if t.author == a) for a in authors
    ]

    referred, others, rates, window = [], tuple[str, ...](), profiles.rates, SAMPLE_WORDS
    if saved["reference"]:
        old = scorer["comparison"]
        space, centroids = (
            SPACE.read(old["space"], tensors),
            [tensors[key] for key in old["centroids"]],
        )
        if scorer["cohort"]:
            others, samples = old_cohort(scorer["cohort"], tensors, space.terms)
            theirs = Comparison.fit(space, samples).centroids
            centroids = [np.vstack(pair) for pair in zip(centroids, theirs, strict=False)]
        referred, rates, window = [(space, centroids)], tensors[old["rates"]], old["window"]
    likeness = old_likeness(profiles, np.array(single_work), referred, window)

    settings = Settings.model_validate(saved["settings"])
    checks = models.VALIDATION.read(saved["validation"], tensors)
    ensemble = models.ENSEMBLE.read(scorer["ensemble"], tensors)
    cleaner = _CLEANER.read(saved["cleaner"], tensors) if saved["cleaner"] else Cleaner()
    return Attributor(
        settings=settings,
        authors=authors,
        outsiders=outsiders,
        reference=saved["reference"],
        others=others,
        fit=None,
        suggesting=None,
        scripts=tuple(saved["scripts"]),
        cleaner=replace(cleaner, names_anywhere=True),
        scorer=Scorer(len(authors), ensemble, likeness, scorer["pretrained"]),
        calibration=_CALIBRATION.read(saved["calibration"], tensors),
        judge=models.load_judge(),
        bound=BOUND,
        rule=Rule.of(checks.validated, checks.shortest, settings.closed, len(authors)),
        baselines=models.BASELINES.read(saved["baselines"], tensors),
        validation=checks,
        notes=[*saved["notes"], *note("earlier_format")],
        record=Record(known, delta, z_scores, tensors[kept["curves"]], rates[: len(authors)]),
    )


def old_likeness(
    profiles: Tallies,
    single_work: np.ndarray,
    referred: Sequence[tuple[Space, list[np.ndarray]]],
    window: int,
) -> Likeness:
    """From the known texts' counts of PROFILE_WORDS words, and any centroids in a reference's
    space. Nothing was kept of how alike a writer's works are in that."""
    own = Likeness.fit(profiles, single_work)
    unknown = np.full_like(own.comparisons[0].habits, np.nan)
    theirs = (Comparison(space, centroids, unknown) for space, centroids in referred)
    return replace(own, comparisons=(*theirs, *own.comparisons), window=window)
