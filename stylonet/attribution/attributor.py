"""Scorer, calibration, judge and rule together: the one thing that is validated, saved and used."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from stylonet import summaries
from stylonet.attribution.record import Record
from stylonet.audit.cleaning import Cleaner
from stylonet.baselines import TITLES, Baseline
from stylonet.charts import Row
from stylonet.errors import listing
from stylonet.evaluation.classifiers import Classifiers
from stylonet.evaluation.validation import Validation
from stylonet.scoring.ensemble import Ensemble
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Analyzer, Settings
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.examiner import Examiner
from stylonet.verdict.judge import Judge
from stylonet.verdict.peers import BASES
from stylonet.verdict.rule import Rule


@dataclass(frozen=True, repr=False, kw_only=True)
class Attributor:
    """`reference` names the kind of writing that was stated or is nearest to the candidates', if
    there is a library. `fit` says how surely it is theirs, from 0 to 1. The user's `classifiers`
    are not saved."""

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
    classifiers: Classifiers = field(default_factory=dict)

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.authors, self.scorer, self.calibration, self.judge, self.bound)

    @property
    def writers(self) -> tuple[str, ...]:
        return self.authors + self.outsiders

    @property
    def peers(self) -> dict[str, str]:
        """What each candidate's ratio against a stranger rests on."""
        return dict(zip(self.authors, (BASES[b] for b in self.examiner.peers.basis), strict=True))

    @property
    def rivals(self) -> list[str]:
        """The methods that make a choice beside the network's."""
        return [*self.baselines, *self.classifiers]

    @property
    def titles(self) -> dict[str, str]:
        """Of the methods. A verification trains no network, and answers by the ratio alone."""
        ours = "Network" if len(self.authors) > 1 else "Likelihood ratio"
        return {name: name for name in self.validation.scores} | TITLES | {"network": ours}

    def method_rows(self) -> list[Row]:
        """How each method did on the held-out texts."""
        rows = []
        for name, s in self.validation.scores.items():
            row: Row = {
                "Method": self.titles[name],
                "Right": f"{s.correct} of {s.total}",
                "Balanced accuracy": f"{s.balanced_accuracy:.2f}",
                "95% interval": "{:.2f} to {:.2f}".format(*s.interval),
            }
            if s.auc is not None:
                row |= {"AUC": f"{s.auc:.2f}", "Cllr": "" if s.cllr is None else f"{s.cllr:.2f}"}
            rows.append(row)
        return rows

    def with_analyzer(self, analyzer: Analyzer) -> Attributor:
        """For a saved model, which has only the function's name."""
        feature = self.settings.feature.model_copy(update={"analyzer": analyzer})
        members = [
            replace(member, features=replace(member.features, settings=feature))
            for member in self.scorer.ensemble.members
        ]
        return replace(
            self,
            settings=self.settings.model_copy(update={"feature": feature}),
            scorer=replace(self.scorer, ensemble=Ensemble(members)),
        )

    def __repr__(self) -> str:
        score = self.validation.scores["network"]
        right = f"{score.correct} of {score.total} held-out texts right"
        return f"<Attributor: {listing(self.authors, 4)}; {right}>"

    def _repr_html_(self) -> str:
        v = self.validation
        state = f"Tried on {v.works} held-out works" if v.validated else "It failed its validation"
        lines = [f"{state}. Reference: {self.reference or 'none'}.", *self.notes[:5]]
        return summaries.html(f"Model of {listing(self.authors)}", lines, self.method_rows())
