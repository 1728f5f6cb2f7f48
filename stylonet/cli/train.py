"""Audit a corpus, train, validate, and attribute its unknown texts."""

from functools import lru_cache
from importlib import import_module
from typing import Literal

from hydra.errors import InstantiationException
from hydra.utils import instantiate

from stylonet.audit.language import load_early
from stylonet.cli.job import Job
from stylonet.errors import InputError
from stylonet.progress import progress_bar
from stylonet.reading.layouts import read_corpus
from stylonet.reporting.painter import Painter, painting
from stylonet.settings import BaselineSettings, Settings
lazy from stylonet.attribution.survey import Prepared
lazy from stylonet.reporting import terminal
lazy from stylonet.run import case_of, prepare
lazy from stylonet.run import run as whole_run


class Train(Settings):
    corpus: str
    label: str | None
    study: Literal["federalist_64"] | None


@lru_cache(maxsize=1)
def _prepare(
    path: str,
    label: str | None,
    authors: tuple[str, ...] | None,
    unknown: tuple[str, ...] | None,
    writers: tuple[str, ...] | None,
    reference: str,
    characters: int | None,
) -> Prepared:
    """Once for all the jobs of a sweep that run in this process."""
    corpus = read_corpus(path, label)
    case = case_of(corpus, authors, unknown, writers, characters)
    del corpus  # which may be gigabytes, where the case holds only excerpts
    return prepare(case, reference)


def _with_classifiers(baselines: BaselineSettings) -> BaselineSettings:
    """Made from the user's own settings. A saved model's are never given to Hydra."""
    classifiers = {}
    for name, given in baselines.classifiers.items():
        try:
            target = {"_target_": given} if isinstance(given, str) else given
            classifiers[name] = instantiate(target, _convert_="all")
        except InstantiationException as error:
            cause = " ".join(str(error).splitlines()[:2])
            raise InputError(f"baselines.classifiers.{name} could not be made: {cause}") from None
    return baselines.model_copy(update={"classifiers": classifiers})


def run(job: Job) -> float:
    """The held-out balanced accuracy, for a search to maximise."""
    asked = job.settings(Train)
    load_early()
    with painting() as painter:
        return _run(job, asked, painter)


def _run(job: Job, asked: Train, painter: Painter) -> float:
    prepared = _prepare(
        asked.corpus,
        asked.label,
        asked.authors,
        asked.unknown,
        asked.writers,
        asked.reference,
        asked.text_characters,
    )

    study = None
    if asked.study:
        published = import_module(f"stylonet.analyses.{asked.study}")
        study = published.run(read_corpus(asked.corpus, asked.label))
    settings = Settings(**{name: getattr(asked, name) for name in Settings.model_fields})
    settings = settings.model_copy(update={"baselines": _with_classifiers(settings.baselines)})
    hint = "" if job.in_sweep else f"To watch it train: {terminal.tensorboard(job.folder)}"
    with progress_bar("Training", hint=hint) as progress:
        findings = whole_run(
            prepared,
            settings,
            job.recipe,
            folder=job.folder,
            events=job.folder / "tensorboard",
            painter=painter,
            job=job.name,
            study=study,
            progress=progress,
        )
    if not job.in_sweep:
        terminal.show_findings(findings, findings.notes)
        if study:
            terminal.show_study(study)
        terminal.show_files(job.folder, events=True)
    return findings.model.validation.scores["network"].balanced_accuracy
