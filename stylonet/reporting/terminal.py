"""Short tables, and a progress bar."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from stylonet.baselines import TITLES
from stylonet.charts import Row, Study
from stylonet.errors import command_line, listing, printable
from stylonet.library.shipped import kinds
from stylonet.reporting import peers, trust, wording

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict
    from stylonet.reporting.results import Findings

_ROWS, _NOTES = 25, 10
_SHORT = {
    "delta": "Delta",
    "cosine_delta": "Cosine",
    "chi_squared": "Chi²",
    "mosteller_wallace": "M-W",
    "lambda_g": "LambdaG",
}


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
    table = Table(title=_text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    table.pad_edge, table.collapse_padding = False, True
    for column in rows[0]:
        numeric = any(not isinstance(row[column], str | None) for row in rows[:_ROWS])
        table.add_column(_text(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows[:_ROWS]:
        table.add_row(*(_text(wording.cell(value)) for value in row.values()))
    _console().print()
    _console().print(table)
    if len(rows) > _ROWS:
        say(f"{len(rows) - _ROWS:,} more rows are in {rest_in}.", style="dim")


def show_notes(notes: Sequence[str]) -> None:
    say(
        *(f"Note: {n if len(n) < 400 else n[:400] + '...'}" for n in notes[:_NOTES]), style="yellow"
    )
    if len(notes) > _NOTES:
        say(f"{len(notes) - _NOTES} more notes are in the report.", style="yellow")


def show_validation(model: "Attributor") -> None:
    title = f"Held out in {model.validation.folds} folds: {listing(model.authors, 4)}"
    show_table(title, trust.method_rows(model))
    say(*trust.summary(model))
    show_table("Verdicts on held-out passages", trust.verdict_rows(model))
    say(*trust.other_writers(model))


def verdict_row(model: "Attributor", v: "Verdict") -> Row:
    row: Row = {"Verdict": "mixed" if v.cause == "mixed" else v.verdict or v.reason}
    stranger = {"vs stranger": wording.against_stranger(model, v.likelihood_ratio_vs_stranger)}
    if len(model.authors) == 1:
        numbers = {TITLES[m]: v.choice and f"{v.scores[m][v.choice]:.2f}" for m in model.baselines}
        return row | stranger | {"In words": wording.support(v)} | numbers
    row |= {
        "Network": v.choice,
        "vs runner-up": wording.against_runner_up(model, v.likelihood_ratio),
    }
    return row | stranger | {_SHORT.get(m, m): v.methods.get(m) for m in model.baselines}


def show_verdicts(findings: "Findings") -> None:
    model, verdicts, joint = findings.model, findings.verdicts, findings.joint
    rows = [
        {"Text": v.name + " (joint)" * (v.name in joint)} | verdict_row(model, v) for v in verdicts
    ]
    show_table("Verdicts", rows, "verdicts.csv")
    withheld = defaultdict(list)
    for v in verdicts[:_ROWS]:
        if v.explanation:
            withheld[v.explanation].append(v.name)
    if verdicts:
        say(wording.rule(model), *peers.strangers_named(model, verdicts), style="dim")
    say(*(f"{listing(names, 3)}: {why}" for why, names in withheld.items()))
    stretches = [
        {
            "Text": s["text"],
            "Hand": s["hand"],
            "vs stranger": wording.against_stranger(model, s["likelihood_ratio_vs_stranger"]),
            "Words": f"{s['first_word']:,} to {s['last_word']:,}",
            "From": s["opens_at"],
            "Opens": s["opening"],
            "Closes": s["closing"],
        }
        for s in findings.stretches
    ]
    show_table("Changes of hand", stretches, "stretches.csv")
    if parts := findings.sections:
        say(f"{len(parts):,} parts of the texts have verdicts of their own, in sections.csv.")
    say(wording.answer(verdicts), style="bold")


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


@contextmanager
def progress_bar(description: str, shown: bool | None = None) -> Iterator[Callable[[float], None]]:
    """Unless told whether it is `shown`, only in a terminal."""
    console = Console(stderr=True)
    with Progress(
        console=console,
        transient=True,
        disable=not (console.is_terminal if shown is None else shown),
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done: bar.update(task, total=1, completed=done)
