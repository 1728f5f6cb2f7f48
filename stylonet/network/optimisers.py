"""Optimisers for many independent networks at once.

Torch's own L-BFGS would search one line for the whole batch. Here the last axis holds one
network's parameters, every network has its own step size, and one whose step fails retries on the
next round instead of holding up the others. Each optimiser yields the parameters after each step.
"""

from collections import deque
from collections.abc import Callable, Iterator

import torch
from torch import Tensor

# From parameters [..., P] to losses [..., 1] and gradients [..., P].
Objective = Callable[[Tensor], tuple[Tensor, Tensor]]

_TINY = 1e-20
_MEMORY = 5


def conjugate_gradient(objective: Objective, x: Tensor, noisy: bool) -> Iterator[Tensor]:
    """Polak-Ribière, with a secant step along each line. `noisy`: the objective keeps changing."""
    loss, gradient = objective(x)
    direction = -gradient
    step = _first_step(gradient)
    while True:
        slope = _dot(gradient, direction)
        probed = _dot(objective(x + step * direction)[1], direction)
        step = step * torch.where(probed > slope, slope / (slope - probed), 4).clamp(0.05, 4)
        trial = x + step * direction
        new_loss, new_gradient = objective(trial)
        better = new_loss < loss
        x = torch.where(better, trial, x)
        yield x
        if noisy:
            new_loss, new_gradient = objective(x)
        else:
            new_loss = torch.where(better, new_loss, loss)
            new_gradient = torch.where(better, new_gradient, gradient)
        beta = _dot(new_gradient, new_gradient - gradient) / (_dot(gradient, gradient) + _TINY)
        loss = new_loss
        gradient = new_gradient
        direction = beta.clamp(min=0) * better * direction - gradient
        direction = torch.where(_dot(direction, gradient) < 0, direction, -gradient)
        step = torch.where(better, step, step / 4).clamp(min=1e-12)


def lbfgs(objective: Objective, x: Tensor, noisy: bool) -> Iterator[Tensor]:
    """The two-loop recursion (Nocedal 1980), shortening the step while it fails."""
    loss, gradient = objective(x)
    history: deque[tuple[Tensor, Tensor, Tensor]] = deque(maxlen=_MEMORY)
    scale = _first_step(gradient)
    step = torch.ones_like(loss)
    while True:
        direction = -gradient
        alphas = []
        for s, y, rho in reversed(history):
            alphas.append(rho * _dot(s, direction))
            direction.addcmul_(alphas[-1], y, value=-1)
        direction *= scale
        for (s, y, rho), alpha in zip(history, reversed(alphas), strict=True):
            direction.addcmul_(alpha - rho * _dot(y, direction), s)
        s = direction.mul_(step)
        trial = x + s
        new_loss, new_gradient = objective(trial)
        better = new_loss < loss
        # A failed step measures the curvature too. One that finds none is forgotten.
        y = (new_gradient - gradient).nan_to_num_(0, 0, 0)
        sy = _dot(s, y)
        yy = _dot(y, y)
        curved = (sy > 1e-12) & (yy > _TINY) & (new_loss < 2 * loss)
        history.append((s, y, torch.where(curved, 1 / sy, 0)))
        scale = torch.where(curved, sy / yy, torch.where(better, scale * 2, scale))
        step = torch.where(better, (step * 4).clamp(max=1), step / 4).clamp(min=1e-6)
        x = torch.where(better, trial, x)
        yield x
        if noisy:
            loss, gradient = objective(x)
        else:
            loss = torch.where(better, new_loss, loss)
            gradient = torch.where(better, new_gradient, gradient)


def adamw(objective: Objective, x: Tensor, rate: float, decay: Tensor) -> Iterator[Tensor]:
    """Adam works weight by weight, so torch's serves a batch. The decay is decoupled from it."""
    optimiser = torch.optim.Adam([x], lr=rate)
    while True:
        x.grad = objective(x)[1]
        x.mul_((1 - rate * decay).clamp(min=0))
        optimiser.step()
        yield x


def _dot(a: Tensor, b: Tensor) -> Tensor:
    return torch.linalg.vecdot(a, b).unsqueeze(-1)


def _first_step(gradient: Tensor) -> Tensor:
    return 0.1 / (_dot(gradient, gradient).sqrt() + 1e-6)
