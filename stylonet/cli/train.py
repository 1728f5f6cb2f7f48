"""Audit a corpus, train, validate, and attribute its unknown texts."""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from stylonet.cli.job import Job
from stylonet.corpus.layouts import read_corpus
from stylonet.reporting.files import publishing
from stylonet.settings import Settings

if TYPE_CHECKING:
    from stylonet.api import Prepared


class Train(Settings):
    corpus: str
    label: str | None
    study: Literal["federalist_64"] | None


@lru_cache(maxsize=1)
def _prepare(
    path: str,
    label: str | None,
    authors: tuple[str, ...] | None,
    reference: str,
    characters: int | None,
) -> "Prepared":
    """Once for all the jobs of a sweep that run in this process."""
    corpus = read_corpus(path, label)
    from stylonet.corpus.audit import audit

    case = audit(corpus, authors, characters)
    del corpus  # which may be gigabytes, where the case holds only excerpts
    from stylonet.api import Prepared

    return Prepared(case, reference)


def run(job: Job) -> float:
    """The held-out balanced accuracy, for a search to maximise."""
    asked = job.settings(Train)
    prepared = _prepare(
        asked.corpus, asked.label, asked.authors, asked.reference, asked.text_characters
    )
    case = prepared.case

    from stylonet.reporting import terminal

    if not job.in_sweep:
        terminal.show_notes(case.notes)
        terminal.say(f"To watch it train: {terminal.tensorboard(job.folder)}")
    from stylonet.api import attribute, save
    from stylonet.attribution.ensemble import Watcher
    from stylonet.reporting.report import write_report
    from stylonet.reporting.results import Findings, write_results
    from stylonet.reporting.tensorboard import board

    study = None
    if asked.study:
        published = import_module(f"stylonet.analyses.{asked.study}")
        study = published.run(read_corpus(asked.corpus, asked.label))
    settings = Settings(**{name: getattr(asked, name) for name in Settings.model_fields})
    with (
        terminal.progress_bar("Training") as progress,
        board(job.folder / "tensorboard", job.name) as events,
    ):
        model = prepared.fit(settings, Watcher(lambda done: progress(0.7 * done), events.watch))
        verdicts = attribute(model, case.unknown)
        progress(0.85)
        findings = Findings(model, verdicts, case.notes, case.copies, job.recipe, study)
        with publishing(job.folder, job.recipe.config) as draft:
            save(model, draft / "model")
            write_results(draft, findings)
            write_report(draft, findings)
            events.add_results(model, verdicts)
            for name in ("confusion", "input_weights", "tippett"):
                for picture in draft.glob(f"figures/{name}.png"):
                    events.add_picture(picture)

    if not job.in_sweep:
        terminal.show_validation(model)
        terminal.show_verdicts(findings)
        if study:
            terminal.show_study(study)
        terminal.show_files(job.folder, events=True)
    return model.validation.scores["network"].balanced_accuracy
