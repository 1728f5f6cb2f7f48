"""Open a model of format 1, which has no reference and no record of its held-out passages.

Its networks, calibration and baselines carry over as they are. The decision is fitted anew to what
it does hold: the known texts' rates of 200 words, and a summary of the held-out scores.
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from stylonet.attribution.attributor import Attributor, Record
from stylonet.attribution.decision import Decision
from stylonet.attribution.holdout import HeldOut
from stylonet.attribution.scorer import Scorer, Scores
from stylonet.attribution.strangers import DRIFT, KINSHIP, StrangerModel, fit_strangers
from stylonet.corpus.cleaning import Cleaner
from stylonet.features.counts import SEGMENT
from stylonet.features.passages import GRID, Passages
from stylonet.reference.comparison import Comparison
from stylonet.reference.space import Bytes, Space
from stylonet.settings import Settings
from stylonet.storage import models
from stylonet.storage.codecs import Tensors

_SETTINGS = {"reference": "none", "closed": False, "window": 400, "text_characters": 180_000}
_NOTE = (
    "This model was saved before stylonet measured candidates against other writers, so it names "
    "fewer texts than it could. Train it again to mend that."
)
_LENGTHS, _BURSTS = (100, 500, 2000), 0.3  # common words vary this much more than by chance
# Format 1 set its `bar` above a `stranger`'s score by the larger of these shares, which depend on
# the number of candidates: of the way to the true author's score, and of that score's deviation.
_CANDIDATES, _OF_GAP, _OF_SPREAD = (2, 3, 5, 9), (0.7, 0.55, 0.47, 0.4), (1.8, 1.35, 1.1, 0.9)


def migrate(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    authors, outsiders = tuple(saved["authors"]), tuple(saved["outsiders"])
    record = models.RECORD.read(saved, tensors)
    calibration = models.CALIBRATION.read(saved["calibration"], tensors)
    comparison, held = _comparison(record, authors, outsiders)
    nearness = fit_strangers(held, held.scores.nearness[:, 0], "distance")
    limits = {name: tensors[key] for name, key in saved["limits"].items()}
    decision = Decision.of(
        (nearness, nearness),
        _networks(limits, len(authors)),
        bounds=(1 / (calibration.support + 1), calibration.support + 1),
        shortest=float(limits["lengths"][0]),
        works=calibration.support,
        marks=np.full(len(authors), np.inf if saved.get("wording") else 0),
    )
    network = saved["settings"]["model"] | {"loss": "squared_error"}
    return Attributor(
        settings=Settings.model_validate(saved["settings"] | _SETTINGS | {"model": network}),
        authors=authors,
        outsiders=outsiders,
        reference=None,
        scripts=tuple(saved["scripts"]),
        scorer=Scorer(
            len(authors), models.ENSEMBLE.read(saved["ensemble"], tensors), comparison, False
        ),
        calibration=calibration,
        decision=decision,
        baselines=models.BASELINES.read(saved["baselines"], tensors),
        validation=models.VALIDATION.read(
            _validation(saved["validation"], calibration.support), tensors
        ),
        notes=[*saved["notes"], _NOTE],
        record=record,
        cleaner=Cleaner(),
    )


def _validation(saved: dict[str, Any], works: int) -> dict[str, Any]:
    scores = {name: score | {"auc": None, "cllr": None} for name, score in saved["scores"].items()}
    unknown = {"least_p": 0.0, "verdicts": [], "own_ratios": [], "other_ratios": []}
    return saved | unknown | {"scores": scores, "works": works}


def _comparison(
    record: Record, authors: tuple[str, ...], outsiders: tuple[str, ...]
) -> tuple[Comparison, HeldOut]:
    """Distances on the 200 words. The passages are gone, so some are drawn from each text's rates,
    and compared with their author's other texts."""
    delta, writers = record.neighbours, authors + outsiders
    lengths = np.array([text.words for text in record.known])
    labels = np.array([writers.index(text.author) for text in record.known])
    rates = ((record.profiles * delta.deviation + delta.mean) / 100).clip(min=0)
    texts = np.tile(np.arange(len(labels)), len(_LENGTHS))
    words = np.minimum(np.repeat(_LENGTHS, len(labels)), lengths[texts])
    # A passage strays from its text's rates by chance, as far as it is less than the whole.
    expected, rng = rates[texts] * words[:, None], np.random.default_rng(0)
    noise = rng.poisson(rng.gamma(expected / _BURSTS + 1e-9, _BURSTS)) - expected
    used = (expected + noise * np.sqrt(1 - words / lengths[texts])[:, None]).round().clip(min=0)

    usual = (delta.mean / 100).astype(np.float32)
    no_axes = Bytes.of(np.zeros((0, len(usual))))
    space = Space({"words": delta.terms}, usual, np.ones_like(usual), no_axes, np.zeros(0))
    longest = space.weighted(used, words)[-len(labels) :]
    wrote = labels[:, None] == np.arange(len(writers))
    centroids, n = (wrote / wrote.sum(axis=0)).T @ longest, wrote.sum(axis=0)[labels, None]
    window = int(np.clip(lengths.max(), SEGMENT, _LENGTHS[-1]))
    comparison = Comparison(
        space, "distance", [centroids] * 2, 10 * delta.centroids, np.ones(2), window
    )
    without = (n * centroids[labels] - longest) / np.maximum(n - 1, 1)
    rows, nearness = np.arange(len(texts)), comparison.score_tally(used, words)
    own = replace(comparison, centroids=[without] * 2).score_tally(used, words)[rows, :, texts]
    nearness[rows, :, labels[texts]] = np.where(labels[texts, None] < len(authors), own, np.nan)

    passages = Passages(rows, rows, words, words, texts, labels[texts], texts)
    scores = Scores(words, np.zeros((1, len(rows), 0, 0)), nearness)
    names = [[text.name for text in record.known if text.author == a] for a in authors]
    stretched = np.array([all(re.search(r" \(\d+/\d+\)$", n) for n in own) for own in names])
    return comparison, HeldOut(passages, texts, scores, stretched, np.zeros(len(authors), bool))


def _networks(limits: Tensors, candidates: int) -> StrangerModel:
    """The bar gives the most that the gap and the spread can have been, which is the safe side."""
    margin, to_lead = limits["bar"] - limits["stranger"], candidates / (candidates - 1)
    gap = limits["stranger"] + margin / np.interp(candidates, _CANDIDATES, _OF_GAP)
    spread = margin / np.interp(candidates, _CANDIDATES, _OF_SPREAD)
    gap, spread = (
        to_lead * np.interp(np.log(GRID), np.log(limits["lengths"]), curve).clip(min=1e-6)
        for curve in (gap, spread)
    )
    every = np.ones(candidates)
    return StrangerModel(
        1.0,
        every > 0,
        0 * every,
        every,
        0 * gap,
        gap,
        *(np.hypot(spread, share * gap) for share in (KINSHIP["networks"], DRIFT)),
    )
