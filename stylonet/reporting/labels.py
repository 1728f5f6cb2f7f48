"""Labels in a figure, cut to length and kept apart."""

from collections.abc import Sequence
from typing import Any

lazy import textalloc
lazy from matplotlib.axes import Axes

from stylonet.charts import Series

Note = tuple[str, Any, Any, str]  # a name, its point and its colour
_MOST = 60
_LOOK: dict[str, Any] = {"textsize": 7, "linecolor": "0.6", "linewidth": 0.4, "in_layout": False}
_LOOK |= {"draw_all": False, "margin": 0.003, "min_distance": 0.008}


def short(label: str, most: int = 36) -> str:
    label = "".join(c if c.isprintable() else " " for c in label)
    return label if len(label) <= most else f"{label[: most // 2]}\u2026{label[1 - most // 2 :]}"


def spaced(labels: Sequence[tuple[float, str]], room: float) -> list[tuple[float, str]]:
    """Of labels in order along a line, those that lie so far from the last one kept."""
    kept: list[tuple[float, str]] = []
    for at, name in labels:
        if not kept or at - kept[-1][0] >= room:
            kept.append((at, name))
    return kept


def point_labels(series: Series, colour: str) -> list[Note]:
    return [(*point, colour) for point in zip(series.labels, series.x, series.y, strict=False)]


def annotate(axes: Axes, notes: list[Note]) -> None:
    """A label that finds no room is left out, since two on top of each other could not be read."""
    if notes:
        names, x, y, colours = map(list, zip(*notes[:_MOST], strict=True))
        labels = [short(name, 24) for name in names]
        textalloc.allocate(axes, x, y, labels, x_scatter=x, y_scatter=y, textcolor=colours, **_LOOK)
