"""What the app does in another process: a review, or one of the commands, just as it is typed."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from stylonet.app.cases import CaseFolder, Result, Review, Status, save
from stylonet.app.corpora import path_of
from stylonet.app.review import review
from stylonet.cli.main import main
from stylonet.errors import InputError, command_line, listing
from stylonet.progress import LISTENER


def work(case: CaseFolder, task: str, *arguments: str) -> None:
    """All that the page learns of it is in the case's status."""
    case.scratch.mkdir(exist_ok=True)
    tempfile.tempdir = str(case.scratch)
    LISTENER.set(lambda stage, done: case.save(Status(stage=stage, done=done)))
    try:
        status = Status(result=_TASKS[task](case, *arguments))
    except (InputError, OSError) as error:
        status = Status(fault=case.plain(str(error)))
    except Exception as error:
        traceback.print_exc()
        status = Status(
            fault=f"stylonet met a fault of its own ({type(error).__name__}). Your texts are kept, "
            "and the details are in the window where you started it."
        )
    case.save(status)


def _reviewed(case: CaseFolder) -> Review:
    if not case.reviewed:
        case.save(review(case))
    return case.review


def _review(case: CaseFolder) -> str:
    _reviewed(case)
    return ""


def _train(case: CaseFolder) -> str:
    """It stops short of training if the latest changes bring something that she has not seen."""
    seen = case.reviewed
    found = _reviewed(case)
    choices = case.choices
    if found.fault:
        return ""
    if found.peerless and not seen and not choices.closed:
        raise InputError(
            f"With these changes, no peers are known for {listing(found.peerless, 4)}, who could "
            "not be named. See Peers below, or press Run again to go on without."
        )
    settings = [f"corpus={found.corpus}", *found.settings]
    settings += [f"feature={choices.feature}"] * bool(choices.feature)
    settings += ["closed=true"] * choices.closed
    return _command(case, "run", "Report", "train", *settings)


def _tree(case: CaseFolder) -> str:
    if not (found := _reviewed(case)).corpus:
        raise InputError(found.fault)
    settings = "analysis=cluster", f"corpus={found.corpus}"
    return _command(case, "tree", "Cluster tree", "explore", *settings)


def _predict(case: CaseFolder, name: str, title: str) -> str:
    settings = f"run={case.result('run')}", f"texts={path_of(case.question(name))}"
    return _command(case, name, title, "predict", *settings)


def _command(case: CaseFolder, name: str, title: str, *arguments: str) -> str:
    """Its folder takes its place among the results only when it is whole."""
    draft = case.scratch / name
    sys.argv = ["stylonet", *arguments, f"hydra.run.dir={draft}"]
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            main()
    except SystemExit as stop:
        if stop.code:
            message = stop.code if isinstance(stop.code, str) else "It was stopped."
            raise InputError(message.removeprefix("Error: ")) from None
    save(draft, Result(title=title, command=command_line("stylonet", *arguments)))
    case.result(name).parent.mkdir(exist_ok=True)
    draft.rename(case.result(name))
    return name


_TASKS: dict[str, Callable[..., str]] = {
    "review": _review,
    "train": _train,
    "tree": _tree,
    "predict": _predict,
}
