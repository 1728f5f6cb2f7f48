"""How each kind of chart is drawn."""

from collections.abc import Mapping, Sequence
from functools import singledispatch
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter
lazy from scipy.cluster.hierarchy import dendrogram

from stylonet import charts
from stylonet.reporting.labels import annotate, point_labels, short, spaced
from stylonet.reporting.palette import Palette

WIDTH = 6.4  # inches: a journal's page
_LEGEND = 8  # the most groups that a legend can keep apart
_GREY = "#555555"
_IN_QUESTION: dict[str, Any] = {"color": "black", "marker": "x", "linewidths": 0.9}
_PART_LABELS = 30  # the most that stand side by side along a strip


@singledispatch
def draw_on(chart: charts.Chart, axes: Axes, palette: Palette) -> None:
    raise NotImplementedError(type(chart))


@draw_on.register
def _(chart: charts.Lines, axes: Axes, palette: Palette) -> None:
    lines = []
    looks = palette.looks([s.name for s in chart.series])
    for s in chart.series:
        every = max(len(s.x) // 15, 1)
        lines += axes.plot(s.x, s.y, markersize=3.5, markevery=every, **looks[s.name])
        if s.band is not None:
            axes.fill_between(s.x, *s.band, color=looks[s.name]["color"], alpha=0.13, linewidth=0)
    names = [s.name for s in chart.series]
    if chart.guide:
        lines += axes.plot(chart.guide.x, chart.guide.y, ":", color="0.3")
        names.append(chart.guide.name)
    if chart.log_x:
        axes.set_xscale("log")
        axes.set_xticks(chart.series[0].x)
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.xaxis.set_minor_locator(NullLocator())
    axes.set(xlabel=chart.x, ylabel=chart.y)
    _legend(axes, lines, names)


@draw_on.register
def _(chart: charts.Scatter, axes: Axes, palette: Palette) -> None:
    _height(axes, 5)
    total = sum(len(s.x) for s in chart.series)
    size = 22 if total < 300 else 6
    crowded = len(chart.series) > _LEGEND
    dots: list[Any] = []
    names: list[str] = []
    notes = []
    looks = palette.looks([s.name for s in chart.series])
    for s in chart.series:
        look = looks[s.name]
        dot = axes.scatter(s.x, s.y, size, alpha=0.75, linewidths=0, rasterized=total > 999, **look)
        if crowded:  # too many for a legend, so each group is named where it lies
            notes.append((s.name, np.median(s.x), np.median(s.y), look["color"]))
        else:
            dots = [*dots, dot]
            names = [*names, s.name]
            notes += point_labels(s, "0.2") if total <= 40 else []
    if (m := chart.marked) and len(m.x):
        many = len(m.x) > 40
        style: Any = {"s": 5, "alpha": 0.35, "rasterized": True} if many else {"s": 26}
        dots.append(axes.scatter(m.x, m.y, **_IN_QUESTION, **style))
        names.append(m.name)
        notes += [] if many else point_labels(m, "black")
    axes.margins(0.1)
    axes.set(xlabel=chart.x, ylabel=chart.y)
    annotate(axes, notes)
    if len(names) > 1 or (crowded and names):
        _legend(axes, dots, names)


@draw_on.register
def _(chart: charts.Bars, axes: Axes, palette: Palette) -> None:
    _room_for(axes, len(chart.labels))
    rows = np.arange(len(chart.labels))
    values = np.array(chart.values)
    colours = palette.colours(chart.groups)
    errors = None if chart.intervals is None else np.abs(chart.intervals.T - values)
    shades = [colours[group] for group in chart.groups] or "0.55"
    axes.barh(rows, values, 0.7, color=shades, xerr=errors, capsize=2)
    labels = [short(label) for label in chart.labels]
    if len(colours) > _LEGEND:  # too many for a legend, so the bars name their group
        labels = [f"{label}  ({short(g)})" for label, g in zip(labels, chart.groups, strict=True)]
    elif colours:
        _key(axes, colours)
    axes.set_yticks(rows, labels)
    axes.set(xlabel=chart.x, ylabel=chart.y, ylim=(len(rows) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)


@draw_on.register
def _(chart: charts.Heatmap, axes: Axes, palette: Palette) -> None:
    n = len(chart.labels)
    _height(axes, min(2 + 0.3 * n, WIDTH))
    shares = chart.values / np.maximum(chart.values.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Greys", vmin=0, vmax=1, interpolation="none")
    labels = [short(label, 20) for label in chart.labels]
    size = float(np.clip(260 / n, 2, 9))
    if n <= 100:
        axes.set_xticks(range(n), labels, rotation=90 if n > 3 else 0, fontsize=size)
        axes.set_yticks(range(n), labels, fontsize=size)
    numbered = np.argwhere((chart.values > 0) | (n < 6)).tolist() if n <= 25 else []
    for row, column in numbered:
        ink = "white" if shares[row, column] > 0.6 else "black"
        value = chart.values[row, column]
        axes.text(column, row, value, color=ink, ha="center", va="center", size=size - 1)
    axes.set(xlabel=chart.x, ylabel=chart.y)


@draw_on.register
def _(chart: charts.Dendrogram, axes: Axes, palette: Palette) -> None:
    _height(axes, 1 + 0.135 * len(chart.labels))
    names = [short(label) for label in chart.labels]
    colours = palette.colours(chart.groups)
    tree = dendrogram(
        chart.linkage,
        ax=axes,
        labels=names,
        orientation="left",
        leaf_font_size=7,
        link_color_func=lambda _: _GREY,
    )
    _colour_labels(axes, [colours[chart.groups[leaf]] for leaf in tree["leaves"]])
    rows = [*(10 * np.argsort(tree["leaves"]) + 5)]  # where SciPy puts the leaves
    for (left, right, height, _), share in zip(chart.linkage, chart.support, strict=False):
        rows.append((rows[int(left)] + rows[int(right)]) / 2)
        _support(axes, height, rows[-1], share)
    axes.collections[0].set_linewidth(0.8)
    axes.spines["left"].set_visible(False)
    axes.set_xlabel(chart.x)
    if 1 < len(colours) <= _LEGEND:
        _key(axes, colours)


@draw_on.register
def _(chart: charts.Strips, axes: Axes, palette: Palette) -> None:
    labelled = len(chart.strips) <= 4 and any(strip.parts for strip in chart.strips)
    _height(axes, 1 + (1.5 if labelled else 0.3) * len(chart.strips))
    colours = palette.colours(chart.groups)
    room = max(strip.positions[-1] for strip in chart.strips) / _PART_LABELS
    for row, strip in enumerate(chart.strips):
        top = row - 0.4
        bottom = row + (0.05 if labelled else 0.4)  # the parts' names stand below
        edges = top + (bottom - top) * np.cumsum(np.pad(strip.shares, ((0, 0), (1, 0))), axis=1)
        for i, shade in enumerate(colours.values()):
            axes.fill_between(
                strip.positions, edges[:, i], edges[:, i + 1], color=shade, linewidth=0
            )
        for span in strip.pale:
            axes.fill_between(span, top, bottom, color="white", alpha=0.7, linewidth=0)
        axes.vlines([at for at, _ in strip.parts], top, bottom, "white", linewidth=0.6)
        for at, name in spaced(strip.parts, room) if labelled else ():
            axes.text(at, bottom + 0.02, short(name, 16), size=5.5, rotation=90, va="top")
        for mark in strip.marks:
            axes.plot([mark, mark], [top - 0.08, bottom + 0.02], color="black", linewidth=2)
    middles = np.arange(len(chart.strips)) - 0.175 * labelled
    axes.set_yticks(middles, [short(strip.name) for strip in chart.strips])
    axes.set(xlabel=chart.x, xlim=(0, None), ylim=(len(chart.strips) - 0.4, -0.6))
    axes.locator_params("x", nbins=5)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    _key(axes, colours)


@draw_on.register
def _(chart: charts.Tippett, axes: Axes, palette: Palette) -> None:
    own, others = palette.colours([chart.author, "other writers"]).values()
    lines = [
        axes.ecdf(chart.own, color=own),
        axes.ecdf(chart.others, complementary=True, color=others),
    ]
    rows = -0.08 * np.arange(1, len(chart.asked) + 1) - 0.04  # a row each, under the curves
    _height(axes, 3.6 + 0.15 * len(rows))
    axes.scatter(list(chart.asked.values()), rows, 26, **_IN_QUESTION)
    axes.set_yticks([1, 0.5, 0, *rows], ["1", "0.5", "0", *(short(n, 24) for n in chart.asked)])
    axes.grid(axis="y", linewidth=0.3)
    axes.set(ylim=(rows.min(initial=0) - 0.06, 1.03), axisbelow=True)
    axes.set_ylabel("Share of the held-out texts", loc="top")
    _ratio_axis(axes)
    _legend(axes, lines, [f"{chart.author}: at or under this ratio", "Other writers: over it"])


@draw_on.register
def _(chart: charts.Consensus, axes: Axes, palette: Palette) -> None:
    _height(axes, 0.6 + 0.135 * len(chart.labels))
    colours = palette.colours(chart.groups)
    leaves: list[int] = []

    def place(clade: frozenset[int]) -> tuple[float, float]:
        """Draws the branches under it, and gives its depth and row."""
        if len(clade) == 1:
            leaves.extend(clade)
            return 0, len(leaves) - 1
        depths, rows = np.array([place(part) for part in chart.branches[clade]]).T
        depth = depths.min() - 1
        groups = {chart.groups[leaf] for leaf in clade}
        ink = colours[groups.pop()] if len(groups) == 1 else _GREY
        axes.hlines(rows, depth, depths, ink, linewidth=1.1)
        axes.vlines(depth, rows.min(), rows.max(), ink, linewidth=1.1)
        if chart.support[clade] < 1:
            _support(axes, depth, rows.mean(), chart.support[clade])
        return depth, rows.mean()

    place(max(chart.branches, key=len))
    axes.yaxis.tick_right()
    axes.set_yticks(range(len(leaves)), [short(chart.labels[leaf]) for leaf in leaves], size=7)
    _colour_labels(axes, [colours[chart.groups[leaf]] for leaf in leaves])
    axes.set(xticks=[], xlim=(None, 0), ylim=(len(leaves), -1))
    axes.set_xlabel("The lengths of the branches mean nothing")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@draw_on.register
def _(chart: charts.Ranges, axes: Axes, palette: Palette) -> None:
    colours = palette.colours(list(chart.known))
    rows = list[str]()
    named = sum(map(len, chart.asked.values())) <= 24  # then each has a row of its own
    for author, works in chart.known.items():
        spread = (np.arange(len(works)) * 0.618 % 1 - 0.5) * 0.6  # since many lie at the bound
        axes.scatter(works, len(rows) + spread, 16, colours[author], alpha=0.7, linewidths=0)
        rows.append(f"{author}'s known works")
        asked = chart.asked[author]
        for label, texts in [(t[0], [t]) for t in asked] if named else [("in question", asked)]:
            axes.scatter([r for _, r in texts], [len(rows)] * len(texts), 22, **_IN_QUESTION)
            rows.append(label)
    _room_for(axes, len(rows))
    axes.set_yticks(range(len(rows)), list(map(short, rows)), size=8)
    widest = 1.4 * chart.bound  # so that no dot sits on the edge
    axes.set(ylim=(len(rows) - 0.3, -0.7), xlim=(1 / widest, widest), axisbelow=True)
    axes.grid(axis="y", linewidth=0.3)
    axes.axvline(1, color="0.3", linestyle=":")
    _ratio_axis(axes)


def _ratio_axis(axes: Axes) -> None:
    axes.set(xscale="log", xlabel="Likelihood ratio against a stranger")
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high > 1000 * low else (1, 2, 5)))
    axes.xaxis.set_major_formatter(lambda x, _: f"{x:,.0f}" if x >= 1 else f"1/{1 / x:,.0f}")
    axes.xaxis.set_minor_locator(NullLocator())


def _support(axes: Axes, x: float, y: float, share: float) -> None:
    axes.text(x, y, f"{100 * share:.0f} ", ha="right", va="bottom", size=5.5, in_layout=False)


def _key(axes: Axes, colours: Mapping[str, str]) -> None:
    _legend(axes, [Patch(color=colour) for colour in colours.values()], list(colours))


def _colour_labels(axes: Axes, colours: Sequence[Any]) -> None:
    for label, colour in zip(axes.get_yticklabels(), colours, strict=True):
        label.set_color(colour)


def _room_for(axes: Axes, rows: int) -> None:
    _height(axes, 0.9 + 0.21 * rows)


def _height(axes: Axes, inches: float) -> None:
    assert isinstance(axes.figure, Figure)
    axes.figure.set_figheight(inches)


def _legend(axes: Axes, handles: list[Any], names: Sequence[str]) -> None:
    labels = [short(name, 44) for name in names]
    columns = max(1, min(len(labels), 85 // (max(map(len, labels), default=0) + 7)))
    axes.figure.legend(handles, labels, loc="outside upper center", ncols=columns)
