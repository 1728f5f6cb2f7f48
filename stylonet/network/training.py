"""Train the networks of many folds and seeds together, as one batch of tensors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import gelu, relu
from torch.nn.utils.rnn import pad_sequence

from stylonet.errors import InputError
from stylonet.gpu import start_gpu
from stylonet.network import optimisers
from stylonet.network.basis import Basis, Cholesky
from stylonet.network.curves import Step
from stylonet.network.perceptron import Network, later_layers
from stylonet.settings import Device, NetworkSettings

_BATCH = 20_000_000  # numbers held at a time
_MEMORY = 6 * 2**30  # bytes
_HISTOGRAMS = 9  # of the weights, in a run
_SHARPNESS = 5  # of the outputs, under cross-entropy
_BAND = 640  # rows
_WATCHED = 128  # rows behind each point of a curve
_QUIET = 0.1  # the noise in a start from ridge regression
_GAIN = 1.7  # of that start's later layers
_ACTIVATIONS: dict[str, Any] = {
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "relu": relu,
    "gelu": gelu,
}
_ON_CPU: dict[str, Any] = {"dtype": torch.float32, "device": "cpu"}  # whatever a caller's defaults
_ADAM_UPDATES = 10  # to a step, so that one number of steps suits every optimiser
_WORTH_A_GPU = 200_000  # inputs in all; below this, starting the GPU costs more than it saves


@dataclass(frozen=True)
class Rows:
    inputs: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Task:
    """One fold. The `held_out` rows are only watched, for the curves.

    Tasks may have the very same training inputs, with no weight on the rows that each holds out.
    They then share a basis. With `ridge`, training starts from ridge regression's solution.
    """

    training: Rows
    held_out: Rows
    seeds: Sequence[int]
    ridge: bool = False


def choose_device(device: Device, inputs: int) -> torch.device:
    """A GPU is not so much as started unless it is to be used."""
    wanted = device == "cuda" or (device == "auto" and inputs >= _WORTH_A_GPU)
    if wanted and start_gpu():
        return torch.device("cuda")
    if device == "cuda":
        raise InputError(
            "device=cuda, but this PyTorch finds no GPU that it can run on. Use device=cpu or "
            "device=auto."
        )
    return torch.device("cpu")


@torch.inference_mode(False)  # the caller may have switched gradients off
@torch.enable_grad()
def train_networks(
    tasks: Iterable[Task],
    authors: int,
    settings: NetworkSettings,
    device: Device,
    watch: Callable[[Step], None] | None = None,
) -> Iterator[tuple[Network, np.ndarray]]:
    """For each task, its network and its CURVES, [steps, 4]. No task affects another.

    `watch` is told each step of the first batch of tasks.
    """
    last: dict[int, tuple[np.ndarray, Basis]] = {}

    def basis(task: Task) -> Basis:
        inputs = task.training.inputs
        if id(inputs) not in last:
            last.clear()
            rows = torch.as_tensor(inputs, dtype=torch.float32, device=place)
            last[id(inputs)] = inputs, (Cholesky if task.ridge else Basis)(rows)
        return last[id(inputs)][1]

    # A layer narrower than the number of authors could not keep them all apart.
    sizes = [*((authors + 16,) if settings.hidden is None else settings.hidden), authors]
    for first in (pending := iter(tasks)):
        rows = len(first.training.inputs)
        size = first.training.inputs.size
        _check_size(first, sizes)
        # The folds' own inputs take room, where shared ones are there already.
        own = (size + rows * rows) * bool(first.training.weights.all())
        room = _BATCH // (own + 8 * rows * len(first.seeds) * sum(sizes))
        batch = [first, *islice(pending, max(room - 1, 0))]
        place = choose_device(device, size)
        yield from _Batch(batch, list(map(basis, batch)), sizes, settings).train(watch)
        watch = None


def _check_size(task: Task, sizes: list[int]) -> None:
    rows, inputs = task.training.inputs.shape
    weights = sum(a * b for a, b in pairwise([min(rows, inputs), *sizes]))
    # The optimiser keeps some twenty copies, and every fold and family keeps its first layer.
    needed = 4 * len(task.seeds) * (20 * weights + 8 * rows * sum(sizes) + 30 * inputs * sizes[0])
    if needed > _MEMORY:
        raise InputError(
            f"These networks would need about {needed / 2**30:.0f} GB of memory, and the limit is "
            f"{_MEMORY // 2**30} GB. Make model.hidden, model.seeds or feature.size smaller."
        )


def _lower_bands(coordinates: Tensor) -> list[Tensor]:
    """Cholesky's coordinates are a lower triangle, so nearly half of a product can be spared."""
    edges = range(0, coordinates.shape[-2], _BAND)
    return [coordinates[:, at : at + _BAND, : at + _BAND].contiguous() for at in edges]


class _Batch:
    """Parameters are one tensor, [tasks, seeds, P]. Smaller tasks are padded with zeros."""

    def __init__(
        self, tasks: list[Task], bases: list[Basis], sizes: list[int], settings: NetworkSettings
    ) -> None:
        self.settings = settings
        self.bases = bases
        self.authors = sizes[-1]
        self.device = bases[0].penalty.device
        ranks = [len(basis.penalty) for basis in self.bases]
        self.shapes = list(pairwise([max(ranks), *sizes]))
        self.generators = [[torch.Generator().manual_seed(s) for s in t.seeds] for t in tasks]
        # A bias sees every row at full strength, an axis about 1/rank of that. Evening them out
        # speeds up the descent.
        self.bias_scale = self._tensor(np.array(ranks) ** -0.5).view(-1, 1, 1)

        training = [t.training for t in tasks]
        held_out = [t.held_out for t in tasks]
        coordinates = [basis.coordinates for basis in dict.fromkeys(bases)]
        projected = [
            basis.project(self._tensor(rows.inputs))
            for basis, rows in zip(self.bases, held_out, strict=True)
        ]
        self.rows = self._stack(training, coordinates)
        self.bands = _lower_bands(self.rows[0]) if tasks[0].ridge else [self.rows[0]]
        stride = -(-self.rows[0].shape[1] // _WATCHED)
        seen = tuple(part[..., ::stride, :].contiguous() for part in self.rows)
        self.watched = [seen, self._stack(held_out, projected)]

        self.start = torch.stack([self._initial(*pair) for pair in enumerate(ranks)])
        self.start = self.start.to(self.device)
        self.penalty = torch.zeros_like(self.start[:, :1])
        weights, _ = self._layers(self.penalty)
        weights[0] += pad_sequence([b.penalty for b in self.bases], True)[:, None, :, None]
        for later in weights[1:]:
            later += 1
        # The pull of the data grows with the root of the samples per author. A fixed decay that
        # suited a large corpus would flatten a small one's network to nothing.
        per_author = self.rows[2].sum(dim=-2) / self.authors
        decays = settings.weight_decay * per_author.sqrt()
        self.penalty *= decays
        if tasks[0].ridge:
            self._start_from_ridge(decays.ravel().tolist())
        self.masks: list[Tensor] = []

    def _start_from_ridge(self, decays: list[float]) -> None:
        """Each author's score is carried through the layers by one unit. The other units start
        near silence, and grow where they help."""
        self.start *= _QUIET
        (first, *later) = self._layers(self.start)[0]
        k = self.authors
        bias = self.start.narrow(-1, first[0, 0].numel(), first.shape[-1])
        _, targets, weights = self.rows
        for i, basis in enumerate(self.bases):
            assert isinstance(basis, Cholesky)
            rows = slice(len(basis.coordinates))
            decay = max(decays[i] / _GAIN**2, 1e-2)
            slopes, intercepts = basis.ridge(targets[i, 0, rows], weights[i, 0, rows, 0], decay)
            gain = _GAIN if later else 1
            first[i, :, : len(slopes), :k] += slopes[:, : first.shape[-1]] / gain
            bias[i, :, :k] += intercepts[: first.shape[-1]] / gain / self.bias_scale[i]
        for layer in later:
            layer.diagonal(dim1=-2, dim2=-1)[..., :k] += _GAIN ** (1 / len(later))

    def train(self, watch: Callable[[Step], None] | None) -> Iterator[tuple[Network, np.ndarray]]:
        settings = self.settings
        noisy = self.settings.dropout > 0
        if settings.optimizer == "adamw":
            decay = 2 * self.penalty  # the gradient of the penalty, per unit of weight
            steps = optimisers.adamw(self._error, self.start, settings.learning_rate, decay)
        else:
            search = {"cg": optimisers.conjugate_gradient, "lbfgs": optimisers.lbfgs}
            steps = search[settings.optimizer](self._loss, self.start, noisy)
        points = []
        for step in range(1, settings.steps + 1):
            for _ in range(_ADAM_UPDATES if settings.optimizer == "adamw" else 1):
                if noisy:
                    self._drop_units()
                parameters = next(steps)
            points.append(torch.cat([self._measure(parameters, *r) for r in self.watched], dim=1))
            if not parameters.isfinite().all():
                raise InputError("Training diverged. Lower model.learning_rate.")
            if watch:
                due = (settings.steps - step) % -(-settings.steps // _HISTOGRAMS) == 0
                watch(
                    Step(
                        step,
                        points[-1].mean(dim=0).tolist(),
                        self._some_weights(parameters) if due else [],
                    )
                )
        curves = torch.stack(points, dim=1).cpu().numpy()

        weights, biases = self._layers(parameters)
        for i, basis in enumerate(self.bases):
            layers = [basis.expand(weights[0][i, :, : len(basis.penalty)])]
            layers += [later[i] for later in weights[1:]]
            arrays = [
                [t.cpu().numpy().copy() for t in ts] for ts in (layers, [b[i] for b in biases])
            ]
            yield Network(arrays[0], arrays[1], settings.activation), curves[i]

    def _some_weights(self, parameters: Tensor) -> list[np.ndarray]:
        """Of the first task's first network, from a few hundred of its inputs."""
        first, *later = (layer[0, :1] for layer in self._layers(parameters)[0])
        first = self.bases[0].expand(first[:, : len(self.bases[0].penalty)], 300)
        return [layer.cpu().numpy() for layer in (first, *later)]

    def _outputs(
        self, parameters: Tensor, bands: Sequence[Tensor], masks: Sequence[Tensor] = ()
    ) -> Tensor:
        """The inputs come in `bands` of rows, which may lack columns at the end that are zero."""
        weights, biases = self._layers(parameters)
        parts = [
            torch.einsum("tni,tsio->tsno", band, weights[0][:, :, : band.shape[-1]])
            for band in bands
        ]
        sums = torch.cat(parts, dim=-2)
        activate = _ACTIVATIONS[self.settings.activation]
        return later_layers(sums, weights[1:], biases, activate, masks)[-1]

    def _misses(self, outputs: Tensor, targets: Tensor) -> Tensor:
        """The loss of each output. The targets are one-hot, less their mean."""
        if self.settings.loss == "squared_error":
            return (outputs - targets).square()
        # Sharpened, so that the outputs keep the scale that the calibration's prior expects.
        return -(targets > 0).float() * (_SHARPNESS * outputs).log_softmax(dim=-1) / _SHARPNESS

    def _error(self, parameters: Tensor) -> tuple[Tensor, Tensor]:
        _, targets, weights = self.rows
        parameters = parameters.detach().requires_grad_()
        misses = self._misses(self._outputs(parameters, self.bands, self.masks), targets)
        error = (misses * weights).sum(dim=(-2, -1))
        return error.detach().unsqueeze(-1), torch.autograd.grad(error.sum(), parameters)[0]

    def _loss(self, parameters: Tensor) -> tuple[Tensor, Tensor]:
        error, gradient = self._error(parameters)
        pull = self.penalty * parameters
        cost = torch.linalg.vecdot(pull, parameters).unsqueeze(-1)
        return error + cost, gradient.add_(pull, alpha=2)

    def _measure(
        self, parameters: Tensor, inputs: Tensor, targets: Tensor, weights: Tensor
    ) -> Tensor:
        """[tasks, 2]: the weighted mean error and accuracy, over rows and seeds."""
        outputs = self._outputs(parameters, [inputs])
        error = self._misses(outputs, targets).sum(dim=-1)
        right = outputs.argmax(dim=-1) == targets.argmax(dim=-1)
        sums = (torch.stack([error, right], dim=-1) * weights).sum(dim=-2)
        return (sums / weights.sum(dim=-2).clamp(min=1e-9)).mean(dim=1)

    def _layers(self, parameters: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        sizes = [n for inputs, outputs in self.shapes for n in (inputs * outputs, outputs)]
        parts = parameters.split(sizes, dim=-1)
        weights = [part.unflatten(-1, s) for part, s in zip(parts[::2], self.shapes, strict=True)]
        return weights, [part * self.bias_scale for part in parts[1::2]]

    def _initial(self, task: int, rank: int) -> Tensor:
        seeds = []
        for generator in self.generators[task]:
            parts = []
            for layer, (inputs, outputs) in enumerate(self.shapes):
                drawn, size = (inputs, inputs**-0.5) if layer else (rank, 0.1)
                weights = torch.zeros(inputs + 1, outputs, **_ON_CPU)  # the last row is the bias
                weights[:drawn] = size * torch.randn(drawn, outputs, generator=generator, **_ON_CPU)
                parts.append(weights.flatten())
            seeds.append(torch.cat(parts))
        return torch.stack(seeds)

    def _drop_units(self) -> None:
        keep = 1 - self.settings.dropout
        self.masks = []
        for _, units in self.shapes[:-1]:
            draws = [
                torch.stack(
                    [torch.rand(len(b.coordinates), units, generator=g, **_ON_CPU) for g in seeds],
                    1,
                )
                for b, seeds in zip(self.bases, self.generators, strict=True)
            ]
            kept = pad_sequence(draws, batch_first=True).transpose(1, 2) < keep
            self.masks.append(kept.to(self.device, torch.float32) / keep)

    def _stack(self, rows: list[Rows], inputs: list[Tensor]) -> tuple[Tensor, ...]:
        """Inputs [tasks or 1, rows, axes], targets [tasks, 1, rows, authors], and weights."""
        width = self.shapes[0][0]
        padded = (torch.nn.functional.pad(part, (0, width - part.shape[1])) for part in inputs)
        codes = np.eye(self.authors) - 1 / self.authors
        targets = [self._tensor(codes[r.labels]) for r in rows]
        weights = [self._tensor(r.weights[:, None]) for r in rows]
        y, w = (pad_sequence(parts, batch_first=True) for parts in (targets, weights))
        x = pad_sequence([*padded], batch_first=True) if len(inputs) > 1 else inputs[0][None]
        return x, y.unsqueeze(1), w.unsqueeze(1)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.device)
