"""Scorer, calibration, judge and rule together: the one thing that is validated, saved and used."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from statistics import median

import numpy as np

from stylonet import summaries
from stylonet.audit.cleaning import Cleaner
from stylonet.baselines import TITLES, Baseline
from stylonet.baselines.delta import Delta
from stylonet.errors import listing
from stylonet.evaluation.validation import Validation
from stylonet.reference.lookup import Suggesting
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.examiner import Examiner
from stylonet.verdict.judge import Judge
from stylonet.verdict.rule import Rule


@dataclass(frozen=True)
class KnownText:
    """What a model remembers of a text. A candidate's has the choice that was made while it was
    held out, and its own author's ratio."""

    name: str
    author: str
    words: int
    source: str
    sha256: str
    held_out_choice: str | None
    likelihood_ratio_vs_stranger: float | None = None


def misfits(known: list[KnownText]) -> list[str]:
    """The texts that speak against their author, where his usual one speaks for him."""
    ratios = defaultdict(list)
    for text in known:
        if text.likelihood_ratio_vs_stranger:
            ratios[text.author].append((text.likelihood_ratio_vs_stranger, text.name))
    sound = [
        own for own in ratios.values() if median(ratio for ratio, _ in own) >= Rule.over_stranger
    ]
    return [name for ratio, name in sorted(chain(*sound)) if ratio <= 1 / Rule.over_stranger]


@dataclass(frozen=True, repr=False)
class Record:
    """What only the report needs.

    `neighbours` compares a text with the candidates and then the outsiders, and `profiles` are the
    known texts' z-scores under it. `curves` is [families, steps, CURVES], averaged over the folds.
    `rates` are the candidates' per 1,000 words, for the terms of the first space.
    """

    known: list[KnownText]
    neighbours: Delta
    profiles: np.ndarray
    curves: np.ndarray
    rates: np.ndarray


@dataclass(frozen=True, repr=False, kw_only=True)
class Attributor:
    """`reference` names the other writers that the candidates were measured against, if any.
    `others` are their names, and `fit` says how like theirs the known texts are, from 0 to 1."""

    settings: Settings
    authors: tuple[str, ...]
    outsiders: tuple[str, ...]
    reference: str | None
    others: tuple[str, ...]
    fit: float | None
    suggesting: Suggesting | None
    scripts: tuple[str, ...]
    cleaner: Cleaner
    scorer: Scorer
    calibration: Calibration
    judge: Judge
    bound: float
    rule: Rule
    baselines: dict[str, Baseline]
    validation: Validation
    notes: list[str]
    record: Record

    @property
    def examiner(self) -> Examiner:
        return Examiner(self.authors, self.scorer, self.calibration, self.judge, self.bound)

    def __repr__(self) -> str:
        score = self.validation.scores["network"]
        right = f"{score.correct} of {score.total} held-out texts right"
        return f"<Attributor: {listing(self.authors, 4)}; {right}>"

    def _repr_html_(self) -> str:
        v = self.validation
        rows = [
            {"Method": TITLES.get(name, "Network"), "Right": f"{s.correct} of {s.total}"}
            | {"Balanced accuracy": f"{s.balanced_accuracy:.2f}"}
            for name, s in v.scores.items()
        ]
        state = f"Tried on {v.works} held-out works" if v.validated else "It failed its validation"
        lines = [f"{state}. Reference: {self.reference or 'none'}.", *self.notes[:5]]
        return summaries.html(f"Model of {listing(self.authors)}", lines, rows)
