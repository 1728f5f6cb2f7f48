"""A multilayer perceptron, as several seeds' weights side by side. Scoring needs no torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, ndtr

from stylonet.settings import Activation

_ACTIVATIONS: dict[Activation, Callable[[np.ndarray], np.ndarray]] = {
    "tanh": np.tanh,
    "sigmoid": expit,
    "relu": lambda x: np.maximum(x, 0),
    "gelu": lambda x: x * ndtr(x),
}
_PATH_POINTS = 8
_NUDGE = 1e-6


def later_layers(
    sums: Any,
    weights: Sequence[Any],
    biases: Sequence[Any],
    activate: Callable[[Any], Any],
    masks: Sequence[Any] = (),
) -> list[Any]:
    """From the first layer's sums and the other layers' weights, as arrays or tensors, to every
    layer's values before its activation. The last is [..., seeds, rows, authors]."""
    layers = [sums + biases[0][..., None, :]]
    for i, (weight, bias) in enumerate(zip(weights, biases[1:], strict=True)):
        values = activate(layers[-1]) * masks[i] if masks else activate(layers[-1])
        layers.append(values @ weight + bias[..., None, :])
    return layers


@dataclass(frozen=True)
class Network:
    """Per layer, `weights` are [seeds, inputs, outputs] and `biases` [seeds, outputs].

    It scores in double precision, so that an answer does not depend, through rounding, on the
    other rows.
    """

    weights: list[np.ndarray]
    biases: list[np.ndarray]
    activation: Activation

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        """[seeds, rows, authors]"""
        return self._layers(self._sums(inputs))[-1]

    def slopes(self, inputs: np.ndarray, neutral: np.ndarray, contrast: np.ndarray) -> np.ndarray:
        """[rows, inputs]: the mean gradient of ``scores · contrast`` from `neutral` to each row.

        Times ``inputs - neutral`` these are integrated gradients (Sundararajan, Taly and Yan
        2017): each input's share of the change in the score.
        """
        start = self._sums(neutral[None])
        end = self._sums(inputs)
        along = (np.arange(_PATH_POINTS).reshape(-1, 1, 1, 1) + 0.5) / _PATH_POINTS
        *hidden, outputs = self._layers(start + along * (end - start))
        gradient = np.broadcast_to(contrast, outputs.shape)
        activate = _ACTIVATIONS[self.activation]
        for values, weight in zip(hidden[::-1], self.weights[:0:-1], strict=True):
            slope = (activate(values + _NUDGE) - activate(values - _NUDGE)) / (2 * _NUDGE)
            gradient = gradient @ weight.mT * slope
        return np.hstack(list(gradient.mean(axis=0))) @ self._first.T / len(end)

    @property
    def _first(self) -> np.ndarray:
        """The seeds share their inputs, so one wide product serves them all."""
        return np.hstack(list(self.weights[0]), dtype=float)

    def _sums(self, inputs: np.ndarray) -> np.ndarray:
        return np.stack(np.hsplit(inputs @ self._first, len(self.weights[0])))

    def _layers(self, sums: np.ndarray) -> list[np.ndarray]:
        return later_layers(sums, self.weights[1:], self.biases, _ACTIVATIONS[self.activation])
