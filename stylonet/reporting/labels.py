"""Labels in a figure, cut to length and kept apart."""

from typing import Any

from matplotlib.axes import Axes

from stylonet.charts import Series

Note = tuple[str, Any, Any, str]  # a name, its point and its colour
_MOST = 60
_RISES = tuple(8 * row * side for row in range(1, 8) for side in (1, -1))  # points
_LEADER = {"arrowstyle": "-", "color": "0.6", "lw": 0.4, "shrinkA": 0}
_LOOK: dict[str, Any] = {"ha": "center", "va": "center", "size": 7, "in_layout": False}


def short(label: str, most: int = 36) -> str:
    label = "".join(c if c.isprintable() else " " for c in label)
    return label if len(label) <= most else f"{label[: most // 2]}\u2026{label[1 - most // 2 :]}"


def point_labels(series: Series, colour: str) -> list[Note]:
    return [(*point, colour) for point in zip(series.labels, series.x, series.y, strict=False)]


def annotate(axes: Axes, notes: list[Note]) -> None:
    """Put each label in the nearest free row above or below its point. One that finds none is
    left out, since two on top of each other could not be read."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    # In points, roughly: across, up and half the width. No label may cover a labelled point.
    taken = [
        (400 * (x - left) / (right - left), 300 * (y - bottom) / (top - bottom), 2.0)
        for _, x, y, _ in notes[:_MOST]
    ]
    for (name, x, y, colour), (across, up, _) in zip(notes, taken.copy(), strict=False):
        label = short(name, 24)
        half = 2.1 * len(label) + 1
        near = [u for a, u, h in taken if abs(across - a) <= half + h]
        if rise := next((r for r in _RISES if all(abs(up + r - u) > 7.5 for u in near)), 0):
            taken.append((across, up + rise, half))
            line = _LEADER if abs(rise) > 8 else None
            axes.annotate(
                label, (x, y), (0, rise), "data", "offset points", line, c=colour, **_LOOK
            )
