"""Attribute new texts with a saved model."""

from dataclasses import replace

from pydantic import NonNegativeInt

from stylonet.audit.allowance import check_questions
from stylonet.cli.job import Job
from stylonet.errors import InputError, user_path
from stylonet.progress import progress_bar
from stylonet.reporting.painter import painting
from stylonet.settings import Section, Window
lazy from stylonet.api import load
lazy from stylonet.findings import cleaning_notes, explained, findings_of, write
lazy from stylonet.reading.layouts import read_texts
lazy from stylonet.reporting import plots, terminal


class Predict(Section):
    run: str
    texts: str
    analyzer: str | None
    writers: tuple[str, ...] | None
    window: Window | None
    evidence: NonNegativeInt | None


def run(job: Job) -> None:
    asked = job.settings(Predict)
    if not user_path(asked.run).is_dir():
        raise InputError(f"{asked.run}: there is no such folder. Give the one that train printed.")

    with painting(1) as painter, progress_bar("Attributing"):
        corpus = read_texts(asked.texts).sent_by(asked.writers, asked=True)
        model = load(asked.run, asked.analyzer)
        check_questions(len(corpus.documents), len(model.authors))
        if asked.window:
            settings = model.settings.model_copy(update={"window": asked.window})
            model = replace(model, settings=settings)
        verdicts = explained(model, corpus.documents, asked.evidence)
        unchanged = {chart.name for chart in plots.of_the_model(model)}
        kept = [path for path in user_path(asked.run).glob("figures/*") if path.stem in unchanged]
        charts = plots.charts(model, verdicts)
        painter.order([c for c in charts if c.name not in {p.stem for p in kept}], model.writers)
        notes = [*corpus.notes, *cleaning_notes(verdicts)]
        findings = findings_of(model, verdicts, notes, job.recipe)
        write(findings, job.folder, lambda: [*kept, *painter.finish()])
    terminal.show_findings(findings, notes)
    terminal.show_files(job.folder)
