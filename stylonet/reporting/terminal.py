"""Short tables."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from stylonet.baselines import TITLES
from stylonet.charts import Row, Study
from stylonet.errors import command_line, listing, printable
from stylonet.library.shipped import kinds
from stylonet.reporting import trust, wording
from stylonet.reporting.wording import CLASSIC
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict
lazy from stylonet.reporting.results import Findings

_ROWS = 25
_NOTES = 10
_REASONS = 5
_WIDE = 96  # columns
_BRIEFLY = {"chi_squared": "Chi²"}


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else 160, highlight=False)


def _text(content: str, style: str = "") -> Text:
    """Users' names are neither markup nor escape codes."""
    encoding = sys.stdout.encoding or "utf-8"
    return Text(printable(content).encode(encoding, "replace").decode(encoding), style)


def say(*lines: str, style: str = "") -> None:
    for line in lines:
        _console().print(_text(line, style), soft_wrap=True)


def show_table(title: str, rows: Sequence[Row], rest_in: str = "") -> None:
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.pad_edge = False
    table.collapse_padding = True
    for column in rows[0]:
        numeric = any(not isinstance(row[column], str | None) for row in rows[:_ROWS])
        table.add_column(_text(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows[:_ROWS]:
        table.add_row(*(_text(wording.cell(value)) for value in row.values()))
    say("", *[title] * bool(title), style="bold")
    _console().print(table)
    if len(rows) > _ROWS:
        say(f"{len(rows) - _ROWS:,} more rows are in {rest_in}.", style="dim")
    say("")


def show_notes(notes: Sequence[str]) -> None:
    say(
        *(f"Note: {n if len(n) < 400 else n[:400] + '...'}" for n in notes[:_NOTES]), style="yellow"
    )
    if len(notes) > _NOTES:
        say(f"{len(notes) - _NOTES} more notes are in the report.", style="yellow")


def verdict_row(model: Attributor, v: Verdict) -> Row:
    row: Row = {"Verdict": wording.verdict(v)}
    runner_up, stranger = wording.ratios_in_brief(model, v)
    if len(model.authors) == 1:
        numbers = {TITLES[m]: v.choice and f"{v.scores[m][v.choice]:.2f}" for m in model.baselines}
        words = stranger and wording.support(v)
        return row | {"vs stranger": stranger, "In words": words} | numbers
    row |= {"Leans to": v.choice, "vs runner-up": runner_up, "vs stranger": stranger}
    row |= {_BRIEFLY.get(name, title): v.methods.get(name) for name, title in CLASSIC.items()}
    return row | {name: v.methods.get(name) for name in model.classifiers}


def show_findings(findings: Findings, notes: Sequence[str]) -> None:
    """The answer, the verdicts and how far to trust them, in about one screen."""
    model = findings.model
    verdicts = findings.verdicts
    joint = findings.joint
    say(wording.answer(verdicts), style="bold")
    rows = [
        {"Text": v.name + " (joint)" * (v.name in joint)} | verdict_row(model, v) for v in verdicts
    ]
    if _console().width < _WIDE:  # or every row would fold
        rows = [{key: row[key] for key in row if key != "vs runner-up"} for row in rows]
    show_table("", rows, "verdicts.csv")
    explained = defaultdict(list)
    for v in verdicts[:_ROWS]:
        if v.explanation:
            explained[v.explanation].append(v.name)
    reasons = [f"{listing(names, 3)}: {why}" for why, names in explained.items()]
    say(*reasons[:_REASONS])
    if len(reasons) > _REASONS:
        say("The report says why the others got no name.")
    if parts := findings.sections:
        say(f"{len(parts):,} parts of the texts have verdicts of their own, in sections.csv.")
    if reasons or parts or not verdicts:  # a table ends in a blank line of its own
        say("")
    say("How far to trust it", style="bold")
    say(*(f"{heading}: {line}" for heading, line in trust.in_brief(model, verdicts).items()))
    if notes:
        say("")
        show_notes(notes)


def show_references(writers: Mapping[str, int]) -> None:
    for name, s in kinds().items():
        spelling = "as typed" if s.typed else "edited"
        say(f"{name:16}{s.language} {s.genre}: {writers[name]} writers, {spelling}", style="bold")
        say(f"{'':16}From {s.compiled_by}. Terms of the texts: {s.terms}.")
    say(
        "",
        "train tests which of these fits. To say that your texts are of one, give reference=NAME.",
    )


def show_study(study: Study) -> None:
    name, rows = next(iter(study.tables.items()))
    show_table(study.title, rows, f"{name}.csv")
    say(*study.summary)


def _near(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def typed(path: Path) -> str:
    """As the user would give it to the shell."""
    return command_line(str(_near(path)))


def show_files(folder: Path, events: bool = False) -> None:
    folder = _near(folder)
    say("", f"Files: {folder}", f"Report: {folder / 'report.html'}")
    if events:
        say(f"TensorBoard: {tensorboard(folder)}")


def tensorboard(folder: Path) -> str:
    """The command, for the program installed with stylonet: its environment need not be active."""
    program = Path(sys.executable).with_name("tensorboard")
    return f"{typed(program) if program.exists() else 'tensorboard'} --logdir {typed(folder)}"
