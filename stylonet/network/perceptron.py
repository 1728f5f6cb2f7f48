"""A multilayer perceptron, as several seeds' weights side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from stylonet.settings import Activation

ACTIVATIONS: dict[Activation, Callable[[Tensor], Tensor]] = {
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "relu": torch.relu,
    "gelu": torch.nn.functional.gelu,
}
_PATH_POINTS = 8


def first_layer(inputs: Tensor, weights: Tensor) -> Tensor:
    """The seeds share their inputs, so one wide product serves them all."""
    return torch.einsum("...ni,...sio->...sno", inputs, weights)


def later_layers(
    sums: Tensor,
    weights: Sequence[Tensor],
    biases: Sequence[Tensor],
    activation: Activation,
    masks: Sequence[Tensor] = (),
) -> Tensor:
    """From the first layer's sums and the other layers' weights to [..., seeds, rows, authors]."""
    values = sums + biases[0].unsqueeze(-2)
    for layer, (weight, bias) in enumerate(zip(weights, biases[1:], strict=True)):
        values = ACTIVATIONS[activation](values)
        if masks:
            values = values * masks[layer]
        values = values @ weight + bias.unsqueeze(-2)
    return values


@dataclass(frozen=True)
class Network:
    """Per layer, `weights` are [seeds, inputs, outputs] and `biases` [seeds, outputs].

    It scores on the CPU in double precision, so that an answer depends neither on the device
    nor, through rounding, on the other rows.
    """

    weights: list[np.ndarray]
    biases: list[np.ndarray]
    activation: Activation

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        """[seeds, rows, authors]"""
        return self._outputs(self._sums(inputs)).numpy()

    @torch.inference_mode(False)  # the caller may have switched gradients off
    @torch.enable_grad()
    def slopes(self, inputs: np.ndarray, neutral: np.ndarray, contrast: np.ndarray) -> np.ndarray:
        """[rows, inputs]: the mean gradient of ``scores · contrast`` from `neutral` to each row.

        Times ``inputs - neutral`` these are integrated gradients (Sundararajan, Taly and Yan
        2017): each input's share of the change in the score.
        """
        start, end = self._sums(neutral[None]), self._sums(inputs)
        along = (torch.arange(_PATH_POINTS).view(-1, 1, 1, 1) + 0.5) / _PATH_POINTS
        path = (start + along * (end - start)).requires_grad_()
        score = (self._outputs(path) * _double(contrast)).mean(dim=(0, 1)).sum()
        (gradient,) = torch.autograd.grad(score, path)
        return torch.einsum("sno,sio->ni", gradient.sum(dim=0), _double(self.weights[0])).numpy()

    def _sums(self, inputs: np.ndarray) -> Tensor:
        return first_layer(_double(inputs), _double(self.weights[0]))

    def _outputs(self, sums: Tensor) -> Tensor:
        later = [_double(w) for w in self.weights[1:]]
        return later_layers(sums, later, [_double(b) for b in self.biases], self.activation)


def _double(array: np.ndarray) -> Tensor:
    return torch.tensor(array, dtype=torch.float64)
