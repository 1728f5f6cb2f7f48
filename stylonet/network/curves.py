"""What can be watched of the training."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

CURVES = ("loss/training", "accuracy/training", "loss/held_out", "accuracy/held_out")


@dataclass(frozen=True)
class Step:
    """Training as it goes: the CURVES so far, and now and then some of each layer's weights."""

    number: int
    curves: list[float]
    weights: list[np.ndarray]


class Watcher(NamedTuple):
    """Told the share of the work that is done, and each family's steps of training."""

    progress: Callable[[float], None] = lambda _: None
    step: Callable[[str, Step], None] | None = None


UNWATCHED = Watcher()
