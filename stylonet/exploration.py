"""Describe a corpus without training, for the command and for Python. This needs no torch."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from os import PathLike
from typing import Any, Literal

from omegaconf import OmegaConf
from pydantic import NonNegativeInt, PositiveInt
lazy from matplotlib.figure import Figure
lazy from pandas import DataFrame

from stylonet import summaries
from stylonet.charts import Study
from stylonet.errors import InputError, not_a_choice, user_path
from stylonet.notes import note
from stylonet.reading.documents import Corpus, Document, among_authors
from stylonet.reading.frequencies import Frequencies, read_frequencies
from stylonet.reading.layouts import read_corpus
from stylonet.reading.text import WORD
from stylonet.reporting.files import check_unused, publishing
from stylonet.settings import Section, compose, options, parse
lazy from stylonet.analyses.material import Material
lazy from stylonet.reporting.figures import draw
lazy from stylonet.reporting.frames import frame
lazy from stylonet.reporting.pages import Ready, Recipe, write_study
lazy from stylonet.reporting.wording import cell


class Explore(Section):
    corpus: str
    authors: tuple[str, ...] | None
    label: str | None
    by: Literal["text", "author"]
    sample: PositiveInt | None
    seed: NonNegativeInt
    analysis: dict[str, Any]


@dataclass(frozen=True, repr=False)
class Exploration:
    """What an analysis found."""

    study: Study
    asked: Explore
    documents: Sequence[Document]
    notes: list[str]

    @property
    def authors(self) -> list[str]:
        return [d.author for d in self.documents if d.author]

    @property
    def tables(self) -> dict[str, DataFrame]:
        return {name: frame(rows) for name, rows in self.study.tables.items()}

    @property
    def table(self) -> DataFrame:
        return frame(self.study.tables["table"])

    @property
    def figures(self) -> dict[str, Figure]:
        return draw(self.study.charts, self.authors)

    def save(
        self, folder: str | PathLike[str], recipe: Recipe | None = None, ready: Ready = tuple
    ) -> None:
        """The files of an explore run."""
        check_unused(user_path(folder))
        recipe = recipe or Recipe.of("stylonet.explore", self.asked)
        with publishing(user_path(folder), recipe.config) as draft:
            write_study(draft, self.study, recipe, self.documents, self.notes, ready)

    def __repr__(self) -> str:
        return f"<{self.study.title}. {' '.join(self.study.summary)}>"

    def _repr_html_(self) -> str:
        rows = [{k: cell(v) for k, v in row.items()} for row in self.study.tables["table"]]
        return summaries.html(self.study.title, [*self.study.summary, *self.notes], rows)


def explore(
    corpus: Corpus | str | PathLike[str], analysis: str = "cluster", **settings: Any
) -> Exploration:
    """Settings are explore's and the analysis's own: ``explore(corpus, "cluster", size=500)``."""
    config = compose("explore", analysis=analysis)
    config["corpus"] = "given in Python" if isinstance(corpus, Corpus) else str(corpus)
    own = {key: settings.pop(key) for key in list(settings) if key in config}
    resolved: Any = OmegaConf.to_container(
        OmegaConf.create(config | {"seed": own.get("seed", 0), "corpus": ""}), resolve=True
    )
    resolved["analysis"] |= settings
    asked = parse(Explore, resolved | own | {"corpus": config["corpus"]})
    return run(corpus if isinstance(corpus, Corpus) else read(asked), asked)


def read(asked: Explore) -> Corpus | Frequencies:
    if asked.analysis.get("name") == "cluster" and (
        table := read_frequencies(user_path(asked.corpus))
    ):
        return table
    return read_corpus(asked.corpus, asked.label, unlabelled=True)


def run(corpus: Corpus | Frequencies, asked: Explore) -> Exploration:
    chosen = dict(asked.analysis)
    if (name := chosen.pop("name")) not in options("analysis"):
        raise not_a_choice("analysis", name, options("analysis"))
    analysis = import_module(f"stylonet.analyses.{name}")
    own = parse(analysis.Options, chosen, "analysis.")
    if isinstance(corpus, Frequencies):
        if asked.authors or asked.sample or asked.by != "text":
            raise InputError(
                f"{asked.corpus} holds frequencies. authors, by and sample need the texts."
            )
        documents = analysis.listed(corpus)
        return Exploration(analysis.run_on_table(corpus, documents, own), asked, documents, [])
    documents = _chosen(corpus, asked)
    notes = list(corpus.notes)
    empty = [d.place for d in documents if not WORD.search(d.text)]
    notes += note("empty", names=empty)
    if len(empty) == len(documents):
        raise InputError(f"{asked.corpus} holds no words. Give a text that has some.")
    material = Material([d for d in documents if WORD.search(d.text)], asked.by, asked.sample)
    material.check_size()
    return Exploration(analysis.run(material, own), asked, documents, notes)


def _chosen(corpus: Corpus, asked: Explore) -> list[Document]:
    known = [d.author for d in corpus.documents if d.author]
    kept = {None, *(among_authors(asked.authors, known) if asked.authors else known)}
    return list(_numbered(d for d in corpus.documents if d.author in kept))


def _numbered(documents: Iterable[Document]) -> Iterator[Document]:
    """Texts that come from no file may share a name, and a table needs a column for each."""
    uses = Counter[str]()
    for d in documents:
        name = d.name
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] = 1
        yield replace(d, name=name) if name != d.name else d
