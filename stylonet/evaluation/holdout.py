"""The one record of how passages scored while their works were held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylonet.audit.case import Case
from stylonet.evaluation.folds import gather
from stylonet.features.counts import Counts
from stylonet.features.passages import PASSAGES, Passages, cut_passages
from stylonet.network.threads import blas_threads, side_by_side
from stylonet.scoring.scorer import Scorer, Scores
from stylonet.verdict.calibration import Calibration, Priors, Views, calibrate

_CROSS_FITS = 5  # at most, however many the folds


@dataclass(frozen=True)
class HeldOut:
    """Each fold has a scorer, which never saw its works, and the `scores` of its passages.

    The candidates' whole texts come first among the `passages`, in order. An outsider stands in for
    a stranger. `single_work` marks the candidates with one work. With `kind_known`, the library has
    their kind of writing.
    """

    passages: Passages
    folds: np.ndarray
    scorers: Sequence[Scorer]
    scores: list[Scores]
    single_work: np.ndarray
    kind_known: bool

    @classmethod
    def of(
        cls,
        case: Case,
        counts: Counts,
        folds: np.ndarray,
        scorers: Sequence[Scorer],
        kind_known: bool,
        many: int = PASSAGES,
    ) -> HeldOut:
        labels = case.writer_labels
        works = case.writer_works
        sides = np.split(np.arange(len(labels)), [len(case.known)])
        p = Passages.join([cut_passages(counts, texts, labels, works, many) for texts in sides])
        fold = folds[p.texts]
        scores = side_by_side(
            lambda i: scorers[i].score(counts, p.starts[fold == i], p.sizes[fold == i]),
            range(len(scorers)),
        )
        return cls(p, fold, scorers, scores, case.has_single_work, kind_known)

    @property
    def own(self) -> np.ndarray:
        """Which passages are by candidates."""
        return self.passages.labels < len(self.single_work)

    @property
    def sources(self) -> np.ndarray:
        return self.passages.sources(self.single_work)

    def gather(self, by_fold: Sequence[np.ndarray]) -> np.ndarray:
        return gather(by_fold, self.folds)

    @cached_property
    def views(self) -> Views:
        """Of the candidates' passages."""
        scores = self.gather([scores.mean_views for scores in self.scores])
        return Views(
            scores, self.scorers[0].views, self.passages, self.single_work, self.kind_known
        )[self.own]

    def calibrations(self, priors: Priors) -> list[Calibration]:
        """One for each fold, which has not seen that fold's scores, and then one from all."""
        many = min(len(self.scorers), _CROSS_FITS)
        labels = self.passages.labels
        # An author whose works all fall into one group would be missing from the rest.
        if any(len(set(self.folds[labels == a] % many)) < 2 for a in range(len(self.single_work))):
            many = len(self.scorers)
        groups = [self.views[self.folds[self.own] % many != group] for group in range(many + 1)]
        with blas_threads(1):  # NumPy and SciPy each bring a BLAS, whose threads would fight
            *fitted, final = (calibrate(views, priors) for views in groups)
        return [*(fitted[fold % many] for fold in range(len(self.scorers))), final]
