"""Audit a corpus, train, validate, and attribute its unknown texts."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from stylonet.cli.job import Job
from stylonet.corpus.documents import Corpus
from stylonet.corpus.layouts import read_corpus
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
) -> tuple[Corpus, "Prepared"]:
    """Once for all the jobs of a sweep that run in this process."""
    corpus = read_corpus(path, label)
    from stylonet.corpus.audit import audit

    case = audit(corpus, authors, characters)
    from stylonet.api import Prepared

    return corpus, Prepared(case, reference)


def run(job: Job) -> float:
    """The held-out balanced accuracy, for a search to maximise."""
    asked = job.settings(Train)
    corpus, prepared = _prepare(
        asked.corpus, asked.label, asked.authors, asked.reference, asked.text_characters
    )
    case = prepared.case

    from stylonet.reporting import terminal

    if not job.in_sweep:
        terminal.show_notes(case.notes)
    with terminal.progress_bar("Training") as progress:
        from stylonet.analyses import federalist_64
        from stylonet.api import attribute, save
        from stylonet.reporting.report import write_report
        from stylonet.reporting.results import Findings, write_results
        from stylonet.reporting.tensorboard import write_events

        study = federalist_64.run(corpus) if asked.study else None
        settings = Settings(**{name: getattr(asked, name) for name in Settings.model_fields})
        model = prepared.fit(settings, lambda done: progress(0.7 * done))
        verdicts = attribute(model, case.unknown)
        progress(0.85)
        findings = Findings(
            model, case.unknown, verdicts, case.notes, case.copies, job.recipe, study
        )
        with job.draft() as draft:
            save(model, draft / "model")
            write_results(draft, findings)
            write_report(draft, findings)
            write_events(draft, findings)

    if not job.in_sweep:
        terminal.show_validation(model)
        terminal.show_verdicts(findings)
        if study:
            terminal.show_study(study)
        terminal.show_files(job.folder, tensorboard=True)
    return model.validation.scores["network"].balanced_accuracy
