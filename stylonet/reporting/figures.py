"""Charts as figures in one style, saved as SVG, PDF and PNG."""

import io
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from stylonet.charts import Chart
from stylonet.reporting.drawing import WIDTH, draw_on
from stylonet.reporting.palette import Palette

_FALLBACKS = ("Noto Sans CJK", "PingFang", "Microsoft YaHei", "Noto Sans Devanagari", "Nirmala UI")


@cache
def _style() -> dict[Any, Any]:
    installed = sorted(font_manager.get_font_names())
    others = [next((n for n in installed if n.startswith(f)), None) for f in _FALLBACKS]
    return {
        "font.family": ["DejaVu Sans", *filter(None, others), "sans-serif"],
        "font.size": 9,
        "figure.autolayout": False,  # a user's own setting would lay each figure out again
        "figure.constrained_layout.use": False,
        "text.parse_math": False,  # a name may hold dollar signs
        "svg.fonttype": "none",  # the viewer sets the text, in whatever script
        "svg.hashsalt": "stylonet",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }


@contextmanager
def _styled() -> Iterator[None]:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|.*support .* natively|.*identical low")
        yield


class _Figure(Figure):
    """A notebook shows it without pyplot."""

    def _repr_png_(self) -> bytes:
        with _styled():
            self.savefig(picture := io.BytesIO(), format="png", dpi=110)
        return picture.getvalue()


def _figure(chart: Chart, palette: Palette) -> Figure:
    figure = _Figure(figsize=(WIDTH, 3.6), layout="constrained")
    draw_on(chart, figure.subplots(), palette)
    return figure


def draw(charts: Sequence[Chart], authors: Sequence[str]) -> dict[str, Figure]:
    with _styled():
        return {chart.name: _figure(chart, Palette(authors)) for chart in charts}


def save_figures(charts: Sequence[Chart], folder: Path, authors: Sequence[str]) -> None:
    with _styled():
        for chart in charts:
            figure = _figure(chart, Palette(authors))
            name = chart.name
            # With a layout engine, even "none", each format would be drawn twice.
            ConstrainedLayoutEngine().execute(figure)
            figure.set_layout_engine(None)
            figure.savefig(folder / f"{name}.svg", metadata={"Date": None})
            figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
            figure.savefig(folder / f"{name}.png", dpi=200, pil_kwargs={"compress_level": 1})


def warm_up() -> None:
    """Load the fonts and the three formats' writers, which the first figure would wait for."""
    with _styled():
        figure = Figure(figsize=(1, 1))
        figure.text(0, 0, "a")
        for kind in ("svg", "pdf", "png"):
            figure.savefig(io.BytesIO(), format=kind)
