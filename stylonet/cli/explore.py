"""Describe a corpus, without training."""

from stylonet import exploration
from stylonet.cli.job import Job
from stylonet.progress import progress_bar


def run(job: Job) -> None:
    asked = job.settings(exploration.Explore)
    corpus = exploration.read(asked)

    from stylonet.reporting import terminal

    with progress_bar("Counting"):
        found = exploration.run(corpus, asked)
        found.save(job.folder, job.recipe)
    terminal.show_notes(found.notes)
    terminal.show_study(found.study)
    terminal.show_files(job.folder)
