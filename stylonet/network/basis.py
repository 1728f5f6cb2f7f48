"""Coordinates in which the first layer is small and quick to train."""

import torch
from torch import Tensor

_DAMPING = 0.1  # of the mean variance: weak directions are mostly noise, and are not blown up
_BAND = 512  # rows multiplied at a time


class Basis:
    """The whitened principal axes of the training rows.

    Only the part of the first layer that lies in the span of those rows affects the loss, and
    weight decay sends the rest to zero. So the layer is trained on these axes, of which there are
    no more than rows however many the inputs, and turned back into ordinary weights afterwards.
    """

    def __init__(self, rows: Tensor) -> None:
        variances, vectors = torch.linalg.eigh(_lower_gram(rows), UPLO="L")
        kept = variances > 1e-5 * variances[-1]
        variances, vectors = variances[kept], vectors[:, kept]
        # An axis's sign is arbitrary, and must not differ between machines or batches.
        vectors *= vectors.gather(0, vectors.abs().argmax(dim=0, keepdim=True)).sign()
        stretch = (len(rows) / len(variances) / (variances + _DAMPING * variances.mean())).sqrt()
        self._rows = rows
        self._axes = vectors * (stretch / variances.sqrt())
        self.coordinates = vectors * (stretch * variances.sqrt())
        self.penalty = stretch**2  # what a squared weight on each axis is in ordinary weights

    def project(self, rows: Tensor) -> Tensor:
        return rows @ self._rows.T @ self._axes

    def expand(self, weights: Tensor, most: int | None = None) -> Tensor:
        """From [seeds, axes, outputs] to [seeds, inputs, outputs], or the first `most` inputs."""
        by_row = torch.einsum("na,sao->nso", self._axes, weights)
        return torch.einsum("ni,nso->sio", self._rows[:, :most], by_row)


def _lower_gram(rows: Tensor) -> Tensor:
    """The lower triangle of ``rows @ rows.T``: half the work, and all that `eigh` reads."""
    gram = rows.new_zeros(len(rows), len(rows))
    for start in range(0, len(rows), _BAND):
        end = start + _BAND
        gram[start:end, :end] = rows[start:end] @ rows[:end].T
    return gram
