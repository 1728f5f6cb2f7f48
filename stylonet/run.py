"""A whole run, as one plain function that the commands and the Python API both call."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from stylonet.attribution.training import train
from stylonet.charts import Study
from stylonet.corpus.audit import audit_population
from stylonet.corpus.case import Case
from stylonet.corpus.documents import Corpus
from stylonet.corpus.layouts import read_corpus
from stylonet.errors import user_path
from stylonet.features.counts import Counts
from stylonet.findings import copies, explained, write_files
from stylonet.network.curves import Watcher
from stylonet.reference import pretraining
from stylonet.reference.population import Reference
from stylonet.reporting.files import publishing
from stylonet.reporting.pages import Recipe
from stylonet.reporting.results import Findings
from stylonet.reporting.tensorboard import board
from stylonet.settings import Settings
from stylonet.storage.folders import find
from stylonet.storage.models import save_model
from stylonet.storage.references import load_reference, shipped_for

FEWEST_WRITERS = 8  # fewer serve better as outsiders than to pretrain on
Others = Reference | Corpus | str | PathLike[str] | None


class Prepared(NamedTuple):
    """A case with its counts and its reference, which the jobs of a sweep have in common."""

    case: Case
    counts: Counts
    reference: Reference | None


def prepare(case: Case, others: Others) -> Prepared:
    name, reference = name_of(others), others if isinstance(others, Reference) else None
    if isinstance(others, str | PathLike) and name not in ("auto", "none"):
        saved = find(user_path(name), "reference")
        reference, others = (load_reference(saved), None) if saved else (None, read_corpus(name))
    if isinstance(others, Corpus):
        population = audit_population(others, case)
        case = replace(case, notes=[*case.notes, *population.notes])
        if len(population.authors) >= FEWEST_WRITERS:
            reference = pretraining.pretrain(population, name)
        else:
            case, name = case.with_outsiders(population), "auto"
    counts = Counts([d.text for d in (*case.known, *case.outsiders)])
    return Prepared(
        case, counts, shipped_for(counts.words_by_text) if name == "auto" else reference
    )


def run(
    prepared: Prepared,
    settings: Settings,
    recipe: Recipe,
    *,
    folder: Path | None = None,
    events: Path | None = None,
    job: str = "",
    study: Study | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Findings:
    """Validate and train. With a `folder`, also judge the texts in question and write it all there.

    `events` is a new folder for TensorBoard, in which a sweep's `job` has its own.
    """
    case, share = prepared.case, 0.7 if folder else 1
    with board(events, job) if events else nullcontext() as shown:
        watcher = Watcher(lambda done: progress(share * done), shown.watch if shown else None)
        model = train(*prepared, settings, watcher)
        verdicts = explained(model, case.unknown if folder else [], settings.evidence)
        repeated, notes = copies(case, verdicts)
        findings = Findings(model, verdicts, [*case.notes, *notes], repeated, recipe, study)
        if shown:
            shown.add_results(model, verdicts)
        if folder:
            progress(0.85)
            with publishing(folder, recipe.config) as draft:
                save_model(model, draft / "model")
                write_files(draft, findings)
                if shown:
                    shown.add_pictures(draft / "figures")
    return findings


def name_of(others: Others) -> str:
    if isinstance(others, Reference):
        return others.name
    return "your other writers" if isinstance(others, Corpus) else str(others or "none")
