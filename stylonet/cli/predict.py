"""Attribute new texts with a saved model."""

from stylonet.cli.job import Job
from stylonet.corpus.boilerplate import quote
from stylonet.corpus.cleaning import LONGEST, too_long
from stylonet.corpus.layouts import read_texts
from stylonet.errors import InputError, user_path
from stylonet.settings import Section


class Predict(Section):
    run: str
    texts: str


def run(job: Job) -> None:
    asked = job.settings(Predict)
    if not user_path(asked.run).is_dir():
        raise InputError(f"{asked.run}: there is no such folder. Give the one that train printed.")
    corpus = read_texts(asked.texts)

    from stylonet.reporting import terminal

    terminal.show_notes(corpus.notes)
    with terminal.progress_bar("Attributing"):
        from stylonet.api import attribute, load
        from stylonet.reporting.report import write_report
        from stylonet.reporting.results import Findings, write_results

        model = load(asked.run)
        verdicts = attribute(model, corpus.documents)
        removed = [model.cleaner.boilerplate.remove(d.text[:LONGEST])[1] for d in corpus.documents]
        found = [*quote(removed), *too_long(corpus.documents)]
        terminal.show_notes(found)
        notes = [*corpus.notes, *found, *(f"In training: {note}" for note in model.notes)]
        findings = Findings(model, corpus.documents, verdicts, notes, {}, job.recipe)
        with job.draft() as draft:
            write_results(draft, findings)
            write_report(draft, findings)
    terminal.show_verdicts(findings)
    terminal.show_files(job.folder)
