"""A whole run, as one plain function that the commands and the Python API both call."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from stylonet.attribution.training import train
from stylonet.audit import language
from stylonet.audit.audit import audit_population
from stylonet.audit.case import Case
from stylonet.charts import Study
from stylonet.errors import not_a_choice, user_path
from stylonet.features.counts import Counts
from stylonet.findings import copies, explained, write_files
from stylonet.network.curves import Watcher
from stylonet.reading.documents import Corpus
from stylonet.reading.layouts import read_corpus
from stylonet.reference import library, pretraining
from stylonet.reference.population import Reference
from stylonet.reporting.files import publishing
from stylonet.reporting.pages import Recipe
from stylonet.reporting.results import Findings
from stylonet.reporting.tensorboard import board
from stylonet.settings import Settings
from stylonet.storage.folders import find
from stylonet.storage.models import load_judge, save_model
from stylonet.storage.references import load_reference
from stylonet.verdict.judge import Judge

FEWEST_WRITERS = 8  # fewer serve better as outsiders than to pretrain on
Others = Reference | Corpus | str | PathLike[str] | None


class Prepared(NamedTuple):
    """What the jobs of a sweep have in common."""

    case: Case
    counts: Counts
    reference: Reference | None
    fit: float | None
    judge: Judge


def prepare(case: Case, others: Others) -> Prepared:
    name = name_of(others)
    if isinstance(others, str | PathLike) and name not in ("auto", "none"):
        others = _open(name)
    if isinstance(others, Corpus):
        population = audit_population(others, case)
        case = replace(case, notes=[*case.notes, *population.notes])
        if len(population.authors) >= FEWEST_WRITERS:
            others = pretraining.pretrain(population, name)
        else:
            case, others = case.with_outsiders(population), "auto"
    common = language.commonest_words([d.text for d in case.known])
    if others == "auto" and (nearest := language.nearest(common)):
        others = load_reference(library.SHIPPED / nearest)
    reference, fit = None, None
    if isinstance(others, Reference):
        rest, notes = others.apart_from(case)
        case = replace(case, notes=[*case.notes, *notes])
        if 0 < rest.trials.sum() < len(rest.trials):  # or too little is left of it
            reference, fit = rest, None if rest.fitted else language.fit_of(common, rest.common)
    if not (reference and reference.typed):  # without a word to the contrary, assume an editor
        case = case.evened(reference.speller if reference else None)
    counts = Counts([d.text for d in (*case.known, *case.outsiders)])
    return Prepared(case, counts, reference, fit, load_judge())


def _open(name: str) -> Reference | Corpus:
    """A path of the user's comes before a shipped reference of that name."""
    if not user_path(name).exists() and name != "federalist":
        if name not in language.index():
            raise not_a_choice("file, folder or shipped reference", name, language.index())
        return load_reference(library.SHIPPED / name)
    saved = find(user_path(name), "reference")
    return load_reference(saved) if saved else read_corpus(name)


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
        findings = Findings(model, verdicts, [*model.notes, *notes], repeated, recipe, study)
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
