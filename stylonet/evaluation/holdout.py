"""The one record of how passages scored while their works were held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylonet.audit.case import Case
from stylonet.baselines.delta import author_means
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES
from stylonet.features.passages import PASSAGES, Passages, cut_passages
from stylonet.network.threads import blas_threads, side_by_side
from stylonet.scoring.scorer import Scorer, Scores
from stylonet.verdict.calibration import Calibration, calibrate
from stylonet.verdict.rule import BOUND

# Stretches of one work share its subject, and stand this much further above another writer's score
# than another work by their author does. Measured on English novels.
_SAME_WORK_BIAS = 2.5
_PRETRAINED = 1.0  # its say before calibration, against all the networks together
_CROSS_FITS = 5  # at most, however many the folds


@dataclass(frozen=True)
class HeldOut:
    """Each fold has a scorer, which never saw its works, and the `scores` of its passages.

    The candidates' whole texts come first among the `passages`, in order. An outsider stands in for
    a stranger. `single_work` marks the candidates with one work.
    """

    passages: Passages
    folds: np.ndarray
    scorers: Sequence[Scorer]
    scores: list[Scores]
    single_work: np.ndarray

    @classmethod
    def of(
        cls,
        case: Case,
        counts: Counts,
        folds: np.ndarray,
        scorers: Sequence[Scorer],
        many: int = PASSAGES,
    ) -> "HeldOut":
        labels, works = case.writer_labels, case.writer_works
        sides = np.split(np.arange(len(labels)), [len(case.known)])
        p = Passages.join([cut_passages(counts, texts, labels, works, many) for texts in sides])
        fold = folds[p.texts]
        scores = side_by_side(
            lambda i: scorers[i].score(counts, p.starts[fold == i], p.sizes[fold == i]),
            range(len(scorers)),
        )
        return cls(p, fold, scorers, scores, np.isin(case.authors, case.single_work))

    @property
    def own(self) -> np.ndarray:
        """Which passages are by candidates."""
        return self.passages.labels < len(self.single_work)

    @property
    def sources(self) -> np.ndarray:
        """The work that each passage truly comes from: the stretches of one work share a number."""
        p = self.passages
        single = np.isin(p.labels, np.flatnonzero(self.single_work))
        return np.where(single, p.labels, len(self.single_work) + p.works)

    def gather(self, by_fold: Sequence[np.ndarray]) -> np.ndarray:
        """From something for each fold's passages, to the order of all the passages."""
        return np.concatenate(by_fold)[np.argsort(np.argsort(self.folds, kind="stable"))]

    def calibration(self, rows: np.ndarray | bool = True) -> Calibration:
        """From the candidates' passages among these."""
        scorer, rows = self.scorers[0], self.own & rows
        priors = [FAMILIES[member.features.family].prior for member in scorer.ensemble.members]
        priors += [_PRETRAINED * sum(priors)] * scorer.pretrained
        views, passages = self._views[rows], self.passages[rows]
        # Each stretch's scores are moved to where another work's would lie.
        for doubling in np.unique(passages.doublings[self.single_work[passages.labels]]):
            alike = np.flatnonzero(passages.doublings == doubling)
            authors, labels = np.unique(passages.labels[alike], return_inverse=True)
            means = author_means(views[alike], labels)
            excess = (means - means.mean(axis=0)) * self.single_work[authors, None, None]
            views[alike] -= (1 - 1 / _SAME_WORK_BIAS) * excess[labels]
        return calibrate(views, passages, np.array(priors), round(BOUND) - 1, scorer.pretrained)

    def calibrations(self) -> list[Calibration]:
        """One for each fold, which has not seen that fold's scores, and then one from all."""
        many, labels = min(len(self.scorers), _CROSS_FITS), self.passages.labels
        # An author whose works all fall into one group would be missing from the rest.
        if any(len(set(self.folds[labels == a] % many)) < 2 for a in range(len(self.single_work))):
            many = len(self.scorers)
        groups = [self.folds % many != group for group in range(many + 1)]
        with blas_threads(1):  # NumPy and SciPy each bring a BLAS, whose threads would fight
            *fitted, final = map(self.calibration, groups)
        return [*(fitted[fold % many] for fold in range(len(self.scorers))), final]

    @cached_property
    def _views(self) -> np.ndarray:
        return self.gather([scores.views.mean(axis=0) for scores in self.scores])
