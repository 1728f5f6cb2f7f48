"""Coordinates in which the first layer is small and quick to train.

Only the part of that layer which lies in the span of the training rows affects the loss, and weight
decay sends the rest to zero. So the layer is trained on axes of that span, of which there are no
more than rows however many the inputs, and turned back into ordinary weights afterwards.
"""

import torch
from torch import Tensor

_DAMPING = 0.1  # of the mean variance: weak directions are mostly noise, and are not blown up
_JITTER = 1e-3  # of a row's squared length, since rows may repeat each other
_BAND = 256  # rows multiplied at a time


class Basis:
    """The whitened principal axes, on which a descent from any start is quick.

    `coordinates` is [rows, axes], and `penalty` what a squared weight on each axis is in ordinary
    weights.
    """

    def __init__(self, rows: Tensor) -> None:
        variances, vectors = torch.linalg.eigh(_lower_gram(rows), UPLO="L")
        kept = variances > 1e-5 * variances[-1]
        variances = variances[kept]
        vectors = vectors[:, kept]
        # An axis's sign is arbitrary, and must not differ between machines or batches.
        vectors *= vectors.gather(0, vectors.abs().argmax(dim=0, keepdim=True)).sign()
        scale = (len(rows) / len(variances) / (variances + _DAMPING * variances.mean())).sqrt()
        self._rows = rows
        self._axes = vectors * (scale / variances.sqrt())
        self.coordinates = vectors * (scale * variances.sqrt())
        self.penalty = scale**2

    def project(self, rows: Tensor) -> Tensor:
        return rows @ self._rows.T @ self._axes

    def expand(self, weights: Tensor, most: int | None = None) -> Tensor:
        """From [seeds, axes, outputs] to [seeds, inputs, outputs], or the first `most` inputs."""
        return torch.stack([(self._by_row(w).T @ self._rows[:, :most]).T for w in weights])

    def _by_row(self, weights: Tensor) -> Tensor:
        return self._axes @ weights


class Cholesky(Basis):
    """Far cheaper to find, and it serves where training starts near its end: from `ridge`."""

    def __init__(self, rows: Tensor) -> None:
        self._rows = rows
        self._gram = _lower_gram(rows)
        self._gram.diagonal().add_(_JITTER * self._gram.diagonal().mean().clamp(min=1e-6))
        self.coordinates = torch.linalg.cholesky(self._gram)
        self.penalty = rows.new_ones(len(rows))

    def ridge(self, targets: Tensor, weights: Tensor, decay: float) -> tuple[Tensor, Tensor]:
        """Ridge regression on the rows that have weight: [axes, outputs], and the intercepts."""
        used = weights.nonzero().ravel()
        system = self._gram.index_select(0, used).gather(1, used.expand(len(used), -1)).add_(1)
        system.diagonal().add_(decay / weights[used])
        dual = torch.zeros_like(targets)
        dual[used] = torch.cholesky_solve(targets[used], torch.linalg.cholesky(system))
        return self.coordinates.T @ dual, dual.sum(dim=0)

    def project(self, rows: Tensor) -> Tensor:
        return torch.linalg.solve_triangular(self.coordinates, self._rows @ rows.T, upper=False).T

    def _by_row(self, weights: Tensor) -> Tensor:
        return torch.linalg.solve_triangular(self.coordinates.T, weights, upper=True)


def _lower_gram(rows: Tensor) -> Tensor:
    """The lower triangle of ``rows @ rows.T``: half the work, and all that is read of it."""
    gram = rows.new_zeros(len(rows), len(rows))
    for start in range(0, len(rows), _BAND):
        end = start + _BAND
        gram[start:end, :end] = rows[start:end] @ rows[:end].T
    return gram
