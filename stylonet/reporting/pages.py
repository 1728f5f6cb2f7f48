"""Fill the HTML templates. A page is one file, and holds no script."""

import base64
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from omegaconf import OmegaConf

from stylonet.charts import Chart, Study
from stylonet.reading.documents import Document
from stylonet.reporting import wording
from stylonet.reporting.files import write_csv
from stylonet.settings import Section
lazy from stylonet.reporting.figures import save_figures

# Waits for any figures that are drawn elsewhere, and gives their files.
Ready = Callable[[], Sequence[Path]]

_TEMPLATES = Environment(
    loader=PackageLoader("stylonet.reporting"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = wording.cell


@dataclass(frozen=True)
class Recipe:
    """How to repeat a run: its command, and all its settings as YAML."""

    command: str
    config: str

    @classmethod
    def of(cls, function: str, settings: Section) -> Recipe:
        """For a call from Python."""
        return cls(
            f"{function}(...), in Python", OmegaConf.to_yaml(settings.model_dump(mode="json"))
        )

    @property
    def versions(self) -> dict[str, str]:
        packages = ("stylonet", "torch", "numpy", "scipy", "scikit-learn")
        return {"python": python_version()} | {name: version(name) for name in packages}


def write_page(
    folder: Path,
    template: str,
    charts: Sequence[Chart],
    authors: Sequence[str],
    ready: Ready = tuple,
    **content: Any,
) -> None:
    for name in _TEMPLATES.list_templates():  # compiled now, as there is time to wait
        _TEMPLATES.get_template(name)
    (drawn := folder / "figures").mkdir()
    for path in ready():
        shutil.copyfile(path, drawn / path.name)
    if lacking := [chart for chart in charts if not (drawn / f"{chart.name}.svg").exists()]:
        save_figures(lacking, drawn, authors)
    figures = {}
    for number, chart in enumerate(charts, 1):
        drawing = base64.b64encode((folder / "figures" / f"{chart.name}.svg").read_bytes())
        figures[chart.name] = {"number": number, "caption": chart.caption, "svg": drawing.decode()}
    page = _TEMPLATES.get_template(template).render(drawn=figures, **content)
    (folder / "report.html").write_text(page, "utf-8")


def write_tables(folder: Path, study: Study) -> None:
    for name, rows in study.tables.items():
        write_csv(folder / f"{name}.csv", rows)
    for name, content in study.files.items():
        (folder / name).write_text(content, "utf-8")


def write_study(
    folder: Path,
    study: Study,
    recipe: Recipe,
    files: Sequence[Document] = (),
    notes: Sequence[str] = (),
    ready: Ready = tuple,
) -> None:
    write_tables(folder, study)
    write_page(
        folder,
        "study.html",
        study.charts,
        [d.author for d in files if d.author],
        ready,
        study=study,
        recipe=recipe,
        files=files,
        notes=notes,
    )
