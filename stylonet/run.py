"""A whole run, as one plain function that the commands and the Python API both call."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path

from stylonet.attribution.training import Prepared, train
from stylonet.audit.audit import audit_population
from stylonet.audit.case import Case
from stylonet.charts import Study
from stylonet.errors import not_a_choice, user_path
from stylonet.features.counts import Counts
from stylonet.features.folding import Folding
from stylonet.findings import copies, explained, write_files
from stylonet.libraries import Libraries, cohort_of, reference_of
from stylonet.library.library import Reference
from stylonet.library.shipped import kinds
from stylonet.network.curves import Watcher
from stylonet.reading.documents import Corpus
from stylonet.reading.layouts import read_corpus
from stylonet.reporting.files import publishing
from stylonet.reporting.pages import Recipe
from stylonet.reporting.results import Findings
from stylonet.reporting.tensorboard import board
from stylonet.settings import Settings
from stylonet.storage.folders import find
from stylonet.storage.models import load_judge, save_model
from stylonet.storage.opening import open_reference
from stylonet.verdict.judge import Judge

FEWEST_WRITERS = 8  # fewer serve better as outsiders than to pretrain on
Others = Reference | Corpus | str | PathLike[str] | None


def prepare(
    case: Case, others: Others, libraries: Libraries = None, judge: Judge | None = None
) -> Prepared:
    name = name_of(others)
    if isinstance(others, str | PathLike) and name not in ("auto", "none"):
        others = _open(name)
    if isinstance(others, Corpus):
        population = audit_population(others, case)
        case = replace(case, notes=[*case.notes, *population.notes])
        if len(population.authors) >= FEWEST_WRITERS:
            others = reference_of(population, name, libraries)
        else:
            case, others = case.with_outsiders(population), "auto"

    cohort = None if others in (None, "none") else cohort_of(case.language, others, libraries)
    texts = [d.text for d in (*case.known, *case.outsiders)]
    spelling = (cohort and cohort.library.space.spelling) or Folding.fit(case.language, texts)
    return Prepared(case, Counts(texts), spelling, cohort, judge or load_judge())


def _open(name: str) -> Reference | Corpus | str:
    """A path of the user's comes before a shipped kind of that name."""
    if not user_path(name).exists() and name != "federalist":
        if name not in kinds():
            raise not_a_choice("file, folder or shipped reference", name, kinds())
        return name
    saved = find(user_path(name), "reference")
    return open_reference(saved) if saved else read_corpus(name)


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
        model = train(prepared, settings, watcher)
        verdicts = explained(model, case.unknown if folder else [], settings.evidence)
        repeated, notes = copies(case, verdicts)
        notes = [*model.notes, *notes]
        findings = Findings(model, verdicts, notes, repeated, recipe, study, case.taken)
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
