"""A whole run, as one plain function that the commands and the Python API both call."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from stylonet.attribution.survey import FEWEST_WRITERS, Prepared
from stylonet.attribution.training import train
from stylonet.audit.audit import audit, audit_population
from stylonet.audit.case import Case
from stylonet.charts import Study
from stylonet.features.counts import Counts
from stylonet.features.folding import Folding
from stylonet.findings import copies, explained, write_into
from stylonet.libraries import Libraries, Others, cohort_of, name_of, opened, reference_of
from stylonet.network.curves import Watcher
from stylonet.reading.documents import Corpus
from stylonet.reporting import plots
from stylonet.reporting.files import publishing
from stylonet.reporting.pages import Recipe
from stylonet.reporting.painter import Painter
from stylonet.reporting.results import Findings
from stylonet.reporting.tensorboard import board
from stylonet.settings import Settings
from stylonet.storage.models import load_judge, save_model
from stylonet.verdict.judge import Judge


def case_of(
    corpus: Corpus,
    authors: Sequence[str] | None,
    unknown: Sequence[str] | None,
    writers: Sequence[str] | None,
    text_characters: int | None,
) -> Case:
    """By the settings of those names."""
    return audit(corpus.asking(unknown).sent_by(writers), authors, text_characters)


def prepare(
    case: Case, others: Others, libraries: Libraries = None, judge: Judge | None = None
) -> Prepared:
    name = name_of(others)
    others = opened(others)
    if isinstance(others, Corpus):
        population = audit_population(others, case)
        case = replace(case, notes=[*case.notes, *population.notes])
        if len(population.authors) >= FEWEST_WRITERS:
            others = reference_of(population, name, libraries)
        else:
            case = case.with_outsiders(population)
            others = "auto"

    cohort = cohort_of(case.language, others, libraries)
    texts = [d.text for d in (*case.known, *case.outsiders)]
    spelling = (cohort and cohort.library.space.spelling) or Folding.fit(case.language, texts)
    return Prepared(case, Counts(texts), spelling, cohort, judge or load_judge())


def run(
    prepared: Prepared,
    settings: Settings,
    recipe: Recipe,
    *,
    folder: Path | None = None,
    events: Path | None = None,
    painter: Painter | None = None,
    job: str = "",
    study: Study | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Findings:
    """Validate and train. With a `folder`, also judge the texts in question and write it all there.

    `events` is a new folder for TensorBoard, in which a sweep's `job` has its own. A `painter`
    draws the figures while the texts are judged and the tables written.
    """
    case = prepared.case
    share = 0.7 if folder else 1
    with board(events, job) if events else nullcontext() as shown:
        watcher = Watcher(lambda done: progress(share * done), shown.watch if shown else None)
        model = train(prepared, settings, watcher)
        if painter:
            painter.order(plots.of_the_model(model), model.writers)
        verdicts = explained(model, case.unknown if folder else [], settings.evidence)
        if painter:
            painter.order(plots.charts(model, verdicts), model.writers)
        repeated, notes = copies(case, verdicts)
        notes = [*model.notes, *notes]
        findings = Findings(model, verdicts, notes, repeated, recipe, study, case.taken)
        if shown:
            shown.add_results(model, verdicts)
        if folder:
            progress(0.85)
            with publishing(folder, recipe.config) as draft:
                save_model(model, draft / "model")
                write_into(draft, findings, painter.finish if painter else tuple)
                if shown:
                    shown.add_pictures(draft / "figures")
    return findings
