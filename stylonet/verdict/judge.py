"""The judge: from a passage's scores and the case's conditions to the log ratio against a stranger.

A stranger is another writer of the same time and genre, perhaps on the same subject. The form is
speaker verification's condition-aware fusion (Ferrer and McLaren 2020):

    log ratio = b(conditions) + sum of w(conditions) * score

One small network gives b and the weights w. All its numbers come from scripts/train_judge.py.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylonet.network.perceptron import Network
from stylonet.reference.comparison import SCORES
from stylonet.verdict.calibration import Priors

# The scores come in blocks, each of which is a line in the account of the evidence.
PARTS = {
    "reference": len(SCORES),
    "reference_words": len(SCORES),
    "reference_genre": len(SCORES),
    "case": len(SCORES),
    "case_words": len(SCORES),
    "case_genre": len(SCORES),
    "networks": 3,
}
WEIGHED = sum(PARTS.values())
MARGINS = slice(WEIGHED - 3, WEIGHED + 3)  # the networks' scores, and their conditions
LEVELS = (3, 5, 10, 20, 50, 100)  # the ratios at which the tests count strangers
LENGTHS, CANDIDATES = (350, 750, 1500, 3000), (2, 3, 6)  # where the tests' classes of cases part


class Weighing(NamedTuple):
    """The `start` and the `parts`, [passages, PARTS], add up to the log ratio. A candidate is
    `alone` where no other writer of his kind seems to be known."""

    start: np.ndarray
    parts: np.ndarray
    alone: np.ndarray

    @property
    def log_ratios(self) -> np.ndarray:
        return self.start + self.parts.sum(axis=1)


@dataclass(frozen=True, repr=False)
class Judge:
    """A row of inputs has the WEIGHED scores and then the conditions, with NaN for what a model
    cannot give. `scaling` has each input's least, greatest, mean and deviation in training.

    `tests` counts, for each class of case, the strangers' texts that were tried on judges who had
    not seen their genre, and those that reached each of the LEVELS.
    `changes` says how to find a change of hand.
    `change_errors` are the shares of one hand's texts called mixed, and of splices missed.
    `priors` are those of the calibrations whose margins it has learned to weigh.
    """

    scaling: np.ndarray
    network: Network
    tests: np.ndarray
    changes: np.ndarray
    change_errors: np.ndarray
    priors: Priors

    def weigh(self, inputs: np.ndarray) -> Weighing:
        scores, conditions = standardise(inputs, self.scaling)
        start, alone, *weights = self.network.scores(conditions).mean(axis=0).T
        edges = np.cumsum([0, *PARTS.values()])[:-1]
        parts = np.add.reduceat(np.transpose(weights) * scores, edges, axis=1)
        return Weighing(start, parts, alone > 0)

    def tested(self, alone: bool, words: int, candidates: int, ratio: float) -> tuple[int, int]:
        """The strangers' texts tried in cases like this one, and those that reached the ratio."""
        counts = self.tests[kind_of_case(alone, words, candidates)].tolist()
        return counts[0], counts[np.digitize(ratio, LEVELS)]


def standardise(inputs: np.ndarray, scaling: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The scores, and the conditions with a flag for each that is missing. Nothing counts for more
    than it did in training."""
    least, greatest, mean, deviation = scaling
    values = (inputs.clip(least, greatest) - mean) / deviation
    missing = np.isnan(values[:, WEIGHED:])
    values = np.nan_to_num(values)
    return values[:, :WEIGHED], np.hstack([values[:, WEIGHED:], missing])


def kind_of_case(
    alone: np.ndarray | bool, words: np.ndarray | int, candidates: np.ndarray | int
) -> tuple[np.ndarray, ...]:
    return np.asarray(alone, int), np.digitize(words, LENGTHS), np.digitize(candidates, CANDIDATES)
