"""Charts and tables as plain data. Analyses say what to show; reporting draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Row = dict[str, Any]


@dataclass(frozen=True)
class Series:
    """`band` is a lower and an upper curve, and `labels` name the points."""

    name: str
    x: Sequence[float] | np.ndarray
    y: Sequence[float] | np.ndarray
    band: np.ndarray | None = None
    labels: Sequence[str] = ()

    @classmethod
    def of(cls, name: str, points: np.ndarray, labels: Sequence[str] = ()) -> Series:
        """From [points, 2]."""
        return cls(name, points[:, 0], points[:, 1], labels=labels)


@dataclass(frozen=True)
class Chart:
    """`name` is the stem of its files."""

    name: str
    caption: str


@dataclass(frozen=True)
class Lines(Chart):
    """`guide` is a dotted line to compare with."""

    x: str
    y: str
    series: list[Series]
    log_x: bool = False
    guide: Series | None = None


@dataclass(frozen=True)
class Scatter(Chart):
    """`marked` points stand out in black."""

    x: str
    y: str
    series: list[Series]
    marked: Series | None = None


@dataclass(frozen=True)
class Bars(Chart):
    """`groups` colour the bars, and `intervals` is [bars, 2]."""

    x: str
    y: str
    labels: Sequence[str]
    values: Sequence[float]
    groups: Sequence[str] = ()
    intervals: np.ndarray | None = None


@dataclass(frozen=True)
class Heatmap(Chart):
    x: str
    y: str
    labels: Sequence[str]
    values: np.ndarray


@dataclass(frozen=True)
class Dendrogram(Chart):
    """`linkage` is SciPy's, and `support` has a share for each of its joins."""

    x: str
    labels: Sequence[str]
    groups: Sequence[str]
    linkage: np.ndarray
    support: Sequence[float] = ()


@dataclass(frozen=True)
class Consensus(Chart):
    """A tree whose joins, each the set of the leaves under it, may have many `branches`."""

    labels: Sequence[str]
    groups: Sequence[str]
    branches: dict[frozenset[int], list[frozenset[int]]]
    support: dict[frozenset[int], float]


@dataclass(frozen=True)
class Strip:
    """`shares` is [positions, groups]. `parts` have a position and a name, and the `pale`
    stretches a start and a stop."""

    name: str
    positions: np.ndarray
    shares: np.ndarray
    marks: Sequence[float]
    parts: Sequence[tuple[float, str]] = ()
    pale: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True)
class Strips(Chart):
    x: str
    groups: Sequence[str]
    strips: list[Strip]


@dataclass(frozen=True)
class Tippett(Chart):
    """The likelihood ratios of texts by the `author`, by other writers, and in question."""

    author: str
    own: Sequence[float]
    others: Sequence[float]
    asked: dict[str, float]


@dataclass(frozen=True)
class Ranges(Chart):
    """For each author, the likelihood ratios of his `known` works, and the names and ratios of the
    texts `asked` that lean to him. None passes the `bound`."""

    known: dict[str, list[float]]
    asked: dict[str, list[tuple[str, float]]]
    bound: float


@dataclass(frozen=True)
class Study:
    """An analysis's result. Each table is saved as NAME.csv, and the first is the one printed."""

    title: str
    summary: list[str]
    tables: dict[str, list[Row]]
    charts: list[Chart] = field(default_factory=list)
    method: str = ""
    cited: Sequence[str] = ()
    files: dict[str, str] = field(default_factory=dict)


def square(names: Sequence[str], values: np.ndarray) -> list[Row]:
    return wide(names, names, values)


def wide(names: Sequence[str], columns: Sequence[str], values: np.ndarray) -> list[Row]:
    """A row per name. Its first heading is empty, since a column may be called anything else."""
    return [
        {"": name, **dict(zip(columns, row, strict=True))}
        for name, row in zip(names, values.tolist(), strict=True)
    ]
