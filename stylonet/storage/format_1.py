"""Open a model of format 1, which has no reference and no record of its held-out passages.

Its networks, calibration and baselines carry over as they are. The decision is fitted anew to what
it does hold: the known texts' rates of 200 words, and a summary of the held-out scores.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from stylonet.attribution.attributor import Attributor, Record
from stylonet.attribution.decision import Decision
from stylonet.attribution.holdout import HeldOut
from stylonet.attribution.scorer import Scorer, Scores
from stylonet.attribution.strangers import StrangerModel, fit_strangers
from stylonet.corpus.cleaning import Cleaner
from stylonet.features.passages import GRID, Passages
from stylonet.reference.comparison import Comparison
from stylonet.reference.space import SAMPLE_WORDS, Bytes, Space
from stylonet.settings import Settings
from stylonet.storage import models
from stylonet.storage.codecs import Tensors

_NOTE = (
    "This model was saved before stylonet measured candidates against other writers, so it names "
    "fewer texts than it could. Train it again to mend that."
)
# Format 1 set its `bar` above a `stranger`'s score by the larger of these shares, which depend on
# the number of candidates: of the way to the true author's score, and of that score's deviation.
_CANDIDATES, _OF_GAP, _OF_SPREAD = (2, 3, 5, 9), (0.7, 0.55, 0.47, 0.4), (1.8, 1.35, 1.1, 0.9)


def migrate(saved: dict[str, Any], tensors: Tensors) -> Attributor:
    authors, outsiders = tuple(saved["authors"]), tuple(saved["outsiders"])
    record = models.RECORD.read(saved, tensors)
    calibration = models.CALIBRATION.read(saved["calibration"], tensors)
    comparison, held = _comparison(record, authors, outsiders)
    nearness = fit_strangers(held, held.scores.nearness[:, 0], "similarity", comparison.gram[0])
    limits = {name: tensors[key] for name, key in saved["limits"].items()}
    decision = Decision.of(
        (nearness, nearness),
        _networks(limits, len(authors)),
        bounds=(1 / (calibration.support + 1), calibration.support + 1),
        shortest=float(limits["lengths"][0]),
        works=calibration.support,
        marks=np.full(len(authors), np.inf if saved.get("wording") else 0),
    )
    return Attributor(
        settings=Settings.model_validate(
            saved["settings"]
            | {"reference": "none", "closed": False, "window": 400, "text_characters": 180_000}
        ),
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
    """A space of the 200 words, and each known text's nearness with itself left out."""
    delta, writers = record.neighbours, authors + outsiders
    words = np.array([text.words for text in record.known])
    labels = np.array([writers.index(text.author) for text in record.known])
    rates = (delta.mean / 100).astype(np.float32)
    no_axes = Bytes.of(np.zeros((0, len(rates))))
    space = Space({"words": delta.terms}, rates, np.ones_like(rates), no_axes, np.zeros(0))
    blank = Comparison(space, "similarity", [], np.zeros(0), np.ones(2), SAMPLE_WORDS)
    used = (record.profiles * delta.deviation + delta.mean) / 100 * words[:, None]
    points = np.stack(blank.points(used.round(), words))

    wrote = labels[:, None] == np.arange(len(writers))
    texts = wrote.sum(axis=0)
    centroids = (wrote / texts).T @ points
    nearness = (points @ centroids.transpose(0, 2, 1)).transpose(1, 0, 2)
    rows, n = np.arange(len(labels)), texts[labels, None]
    without = (n * nearness[rows, :, labels] - np.square(points).sum(axis=2).T) / np.maximum(
        n - 1, 1
    )
    nearness[rows, :, labels] = np.where(labels[:, None] < len(authors), without, np.nan)

    passages = Passages(rows, rows, words, 0 * rows, rows, labels, rows)
    sources = [{t.source for t in record.known if t.author == a} for a in authors]
    stretched = np.array([len(s) == 1 for s in sources])  # or it cannot be told, which is as safe
    held = HeldOut(
        passages,
        rows,
        Scores(words, np.zeros((1, len(rows), 0, 0)), nearness),
        stretched,
        np.zeros(len(authors), bool),
    )
    return replace(blank, centroids=list(centroids), rates=10 * delta.centroids), held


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
    return StrangerModel(1.0, every > 0, 0 * every, every, 0 * gap, gap, spread, spread)
