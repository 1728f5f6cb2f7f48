"""A model's verdicts, and all that is made of them: tables, figures and a run's files."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

lazy from matplotlib.figure import Figure
lazy from pandas import DataFrame

from stylonet import summaries
from stylonet.attribution.attributor import Attributor
from stylonet.attribution.verdicts import KEPT, Verdict, judge
from stylonet.audit.boilerplate import quote
from stylonet.audit.case import Case
from stylonet.audit.cleaning import much_cleaned, too_long
from stylonet.audit.duplicates import Prints
from stylonet.errors import InputError, not_a_choice, user_path
from stylonet.notes import note
from stylonet.reading.documents import Document
from stylonet.reporting import plots, results, terminal, wording
from stylonet.reporting.files import check_unused, publishing
from stylonet.reporting.pages import Ready, Recipe
from stylonet.reporting.reasons import explanation
from stylonet.reporting.report import write_report
from stylonet.reporting.results import Findings
lazy from stylonet.reporting.figures import draw
lazy from stylonet.reporting.frames import frame


class Verdicts(list[Verdict]):
    """A list, which shows as a table in a notebook."""

    def _repr_html_(self) -> str:
        rows = [{"Text": v.name} | terminal.verdict_row(_model(self), v) for v in self]
        return summaries.html(
            wording.answer(self), [wording.rule(_model(self))] if self else [], rows
        )


def explained(
    model: Attributor, documents: Sequence[Document], evidence: int | None = None
) -> Verdicts:
    """The first `evidence` of them, or all, come with their clues."""
    verdicts = judge(model, documents, evidence)
    return Verdicts(replace(v, explanation=explanation(model, v)) for v in verdicts)


def to_frame(found: Attributor | Iterable[Verdict], table: str | None = None) -> DataFrame:
    """One of a run's tables, by the name of its file. By default, of verdicts it is verdicts.csv
    and of a model validation.csv."""
    if isinstance(found, Attributor):
        findings = findings_of(found, [])
        table = table or "validation"
    elif verdicts := list(found):
        findings = findings_of(_model(verdicts), verdicts)
        table = table or "verdicts"
    else:
        return frame([]).reindex(columns=results.NO_VERDICTS)
    makers = results.tables(findings)
    if table not in makers:
        raise not_a_choice("table", table, makers)
    return frame(makers[table]())


def figures(model: Attributor, verdicts: Sequence[Verdict] = ()) -> dict[str, Figure]:
    """The report's figures, by the names of their files."""
    return draw(plots.charts(model, verdicts), model.writers)


def report(model: Attributor, verdicts: Sequence[Verdict], folder: str | PathLike[str]) -> None:
    """The files of a predict run. They appear together, and replace nothing."""
    write(findings_of(model, verdicts, cleaning_notes(verdicts)), folder)


def write(findings: Findings, folder: str | PathLike[str], ready: Ready = tuple) -> None:
    check_unused(user_path(folder))
    with publishing(user_path(folder), findings.recipe.config) as draft:
        write_into(draft, findings, ready)


def write_into(folder: Path, findings: Findings, ready: Ready) -> None:
    results.write_results(folder, findings)
    write_report(folder, findings, ready)


def cleaning_notes(verdicts: Sequence[Verdict]) -> list[str]:
    """What was done to the texts in question."""
    removed = quote([v.cleaning.boilerplate for v in verdicts])
    cleaned = much_cleaned((v.document.place, v.words, v.cleaning.taken) for v in verdicts)
    return [*removed, *cleaned, *too_long([v.document for v in verdicts]), *_held(verdicts)]


def _held(verdicts: Sequence[Verdict]) -> list[str]:
    """The library is made before any case, and may hold a text in question."""
    found = []
    for v in verdicts:
        cohort = _model([v]).scorer.likeness.cohort
        if len(cohort.library.holdings.prints):
            writers = cohort.library.holdings.writers_of(Prints.of(v.document.text))
            found += [f"{v.name} ({wording.person(cohort.library.names[w])})" for w in writers]
    return [*note("held_by_library", names=found)]


def copies(case: Case, verdicts: Sequence[Verdict]) -> tuple[dict[str, str], list[str]]:
    """Which texts in question repeat a known one, and all the notes on them."""

    def whole(v: Verdict) -> str:
        lacks_some = len(v.text) == KEPT or any(q.source for q in v.cleaning.quotations)
        return case.cleaner.boilerplate.remove(v.document.text)[0] if lacks_some else v.text

    repeated, notes = case.originals.copies([(v.name, whole(v)) for v in verdicts])
    return repeated, [*cleaning_notes(verdicts), *notes]


def findings_of(
    model: Attributor,
    verdicts: Sequence[Verdict],
    notes: Sequence[str] = (),
    recipe: Recipe | None = None,
) -> Findings:
    notes = [*notes, *(f"In training: {note}" for note in model.notes)]
    recipe = recipe or Recipe.of("stylonet.fit", model.settings)
    return Findings(model, verdicts, notes, None, recipe)


def _model(verdicts: Sequence[Any]) -> Attributor:
    if not isinstance(model := getattr(verdicts[0], "model", None), Attributor):
        raise InputError("Give a model, or the verdicts that attribute returned.")
    return model
