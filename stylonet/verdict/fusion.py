"""Named inputs to log odds, by speaker verification's condition-aware fusion (Ferrer and McLaren
2020):

    log odds = b(conditions) + sum of w(conditions) * score

One small network gives b and the weights w.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylonet.network.perceptron import Network
from stylonet.verdict.inputs import Inputs


@dataclass(frozen=True, repr=False)
class Fusion:
    """`scaling` has the least, greatest, mean and deviation in training of each of the `scores`,
    and then of the `conditions`. An input that is absent or NaN counts as its mean."""

    scores: Sequence[str]
    conditions: Sequence[str]
    scaling: np.ndarray
    network: Network

    def weigh(self, inputs: Inputs) -> tuple[np.ndarray, Inputs]:
        """A starting point, and each score's push. They add up to the log odds."""
        shape = next(iter(inputs.values())).shape
        values = table(inputs, [*self.scores, *self.conditions])
        scores, conditions = np.hsplit(standardise(values, self.scaling), [len(self.scores)])
        outputs = self.network.scores(conditions).mean(axis=0)
        pushes = (outputs[:, 1:] * scores).T.reshape(len(self.scores), *shape)
        return outputs[:, 0].reshape(shape), dict(zip(self.scores, pushes, strict=True))

    def mean_of(self, name: str) -> float:
        return self.scaling[2, [*self.scores, *self.conditions].index(name)]

    def log_odds(self, inputs: Inputs) -> np.ndarray:
        start, pushes = self.weigh(inputs)
        return start + sum(pushes.values())


def table(inputs: Inputs, names: Sequence[str]) -> np.ndarray:
    """[rows, names]"""
    absent = np.full(next(iter(inputs.values())).size, np.nan)
    return np.column_stack([np.ravel(inputs.get(name, absent)) for name in names])


def standardise(values: np.ndarray, scaling: np.ndarray) -> np.ndarray:
    """Nothing counts for more than it did in training."""
    least, greatest, mean, deviation = scaling
    return np.nan_to_num((values.clip(least, greatest) - mean) / deviation)
