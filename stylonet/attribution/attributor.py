"""Scorer, calibration, judge and rule together: the one thing that is validated, saved and used."""

from dataclasses import dataclass
from functools import cached_property

from stylonet import summaries
from stylonet.attribution.record import Record
from stylonet.audit.cleaning import Cleaner
from stylonet.baselines import TITLES, Baseline
from stylonet.errors import listing
from stylonet.evaluation.validation import Validation
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.examiner import Examiner
from stylonet.verdict.judge import BASES, Judge
from stylonet.verdict.rule import Rule


@dataclass(frozen=True, repr=False, kw_only=True)
class Attributor:
    """`reference` names the kind of writing that was stated or is nearest to the candidates', if
    there is a library. `fit` says how surely it is theirs, from 0 to 1."""

    settings: Settings
    authors: tuple[str, ...]
    outsiders: tuple[str, ...]
    reference: str | None
    fit: float | None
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

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.authors, self.scorer, self.calibration, self.judge, self.bound)

    @property
    def peers(self) -> dict[str, str]:
        """What each candidate's ratio against a stranger rests on."""
        return dict(zip(self.authors, (BASES[b] for b in self.examiner.peers.basis), strict=True))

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
