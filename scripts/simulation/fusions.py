"""Train a fusion on a table of named inputs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import gelu

from stylonet.network.perceptron import Network, later_layers
from stylonet.verdict.fusion import Fusion, standardise, table
from stylonet.verdict.inputs import Inputs

_SEEDS = 10  # networks
_KEPT = 0.75  # the share of units that dropout keeps
_BATCH = 512
_RATE = 0.01
_DECAY = 0.1
_REPORTED = 50  # steps between the points of a curve

Watch = Callable[[int, float], None]


class Design(NamedTuple):
    """A fusion's inputs, the column of its `truth`, and its `hidden` units and training `steps`."""

    scores: Sequence[str]
    conditions: Sequence[str]
    truth: str
    hidden: int
    steps: int


def as_inputs(rows: pd.DataFrame, design: Design | Fusion) -> Inputs:
    return {name: rows[name].to_numpy(float) for name in (*design.scores, *design.conditions)}


def log_odds(fusion: Fusion, rows: pd.DataFrame) -> pd.Series:
    return pd.Series(fusion.log_odds(as_inputs(rows, fusion)), rows.index)


def train_fusion(rows: pd.DataFrame, design: Design, seed: int, watch: Watch) -> Fusion:
    """The loss is Cllr, where each row counts by its `weight`."""
    values = table(as_inputs(rows, design), [*design.scores, *design.conditions])
    scaling = _scaling(values)
    standard = torch.tensor(standardise(values, scaling), dtype=torch.float32)
    scores, conditions = standard.tensor_split([len(design.scores)], dim=1)
    truth = torch.tensor(rows[design.truth].to_numpy(np.float32))
    odds = torch.tensor(rows.weight.to_numpy(np.float32))

    generator = torch.Generator().manual_seed(seed)
    sizes = len(design.conditions), design.hidden, 1 + len(design.scores)
    layers = [
        (0.3 * torch.randn(_SEEDS, a, b, generator=generator) / a**0.5).requires_grad_()
        for a, b in (sizes[:2], sizes[1:])
    ]
    biases = [torch.zeros(_SEEDS, n, requires_grad=True) for n in sizes[1:]]
    optimiser = torch.optim.AdamW([*layers, *biases], _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=design.steps)
    drawn = torch.multinomial(odds, design.steps * _SEEDS * _BATCH, True, generator=generator)
    for step, batch in enumerate(drawn.view(design.steps, _SEEDS, _BATCH), 1):
        kept = (torch.rand(_SEEDS, _BATCH, design.hidden, generator=generator) < _KEPT) / _KEPT
        out = later_layers(conditions[batch] @ layers[0], layers[1:], biases, gelu, [kept])[-1]
        loss = cross_entropy(out[..., 0] + (out[..., 1:] * scores[batch]).sum(-1), truth[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % _REPORTED == 0:
            watch(step, loss.item() / np.log(2))
    weights, offsets = ([t.detach().numpy() for t in tensors] for tensors in (layers, biases))
    return Fusion(
        list(design.scores), list(design.conditions), scaling, Network(weights, offsets, "gelu")
    )


def _scaling(values: np.ndarray) -> np.ndarray:
    values = np.where(np.isnan(values).all(axis=0), 0, values)
    least, greatest = np.nanquantile(values, [0.001, 0.999], axis=0)
    clipped = values.clip(least, greatest)
    return np.array(
        [least, greatest, np.nanmean(clipped, axis=0), np.nanstd(clipped, axis=0) + 1e-6]
    )
