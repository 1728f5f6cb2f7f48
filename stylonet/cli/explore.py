"""Describe a corpus, without training."""

from stylonet import exploration
from stylonet.cli.job import Job
from stylonet.progress import progress_bar
from stylonet.reporting.painter import painting
lazy from stylonet.reporting import terminal


def run(job: Job) -> None:
    asked = job.settings(exploration.Explore)
    with painting() as painter:
        corpus = exploration.read(asked)
        with progress_bar("Counting"):
            found = exploration.run(corpus, asked)
            painter.order(found.study.charts, found.authors)
            found.save(job.folder, job.recipe, painter.finish)
    terminal.show_notes(found.notes)
    terminal.show_study(found.study)
    terminal.show_files(job.folder)
