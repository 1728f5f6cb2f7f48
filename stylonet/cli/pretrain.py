"""Learn a reference from many writers."""

from pydantic import NonNegativeInt

from stylonet.cli.job import Job
from stylonet.errors import user_path
from stylonet.progress import progress_bar
from stylonet.reading.layouts import read_corpus
from stylonet.reporting.files import publishing
from stylonet.settings import Section
lazy from stylonet.audit.audit import audit_population
lazy from stylonet.libraries import reference_of
lazy from stylonet.reporting import terminal
lazy from stylonet.reporting.pages import write_study
lazy from stylonet.reporting.pretraining import describe
lazy from stylonet.storage.references import save_reference


class Pretrain(Section):
    corpus: str
    label: str | None
    writers: tuple[str, ...] | None
    name: str | None
    typed: bool | None
    seed: NonNegativeInt


def run(job: Job) -> None:
    asked = job.settings(Pretrain)
    corpus = read_corpus(asked.corpus, asked.label).sent_by(asked.writers)

    population = audit_population(corpus)
    terminal.show_notes(population.notes)
    with progress_bar("Pretraining") as progress:
        name = asked.name or user_path(asked.corpus).resolve().stem
        reference = reference_of(population, name, None, asked.seed, asked.typed, progress)
        study = describe(reference)
        with publishing(job.folder, job.recipe.config) as draft:
            save_reference(reference, draft / "reference")
            write_study(draft, study, job.recipe, corpus.documents, population.notes)
    terminal.show_study(study)
    terminal.show_files(job.folder)
    terminal.say(f"To use it, add to train's settings: reference={terminal.typed(job.folder)}")
