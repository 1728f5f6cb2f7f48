"""Keep a sweep going past a failed job, and end it with a leaderboard.

Jobs may run in other processes or on other machines, so each reports through its own folder.
"""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig, OmegaConf

from stylonet.cli.job import Job
from stylonet.errors import InputError, command_line
from stylonet.reporting.files import JOB, check_unused, publishing, write_json
lazy from stylonet.reporting import terminal
lazy from stylonet.reporting.leaderboard import compare_jobs
lazy from stylonet.reporting.pages import Recipe, write_study
lazy from stylonet.reporting.terminal import say

_started: list[Path] = []


class Watch(Callback):
    """Notes where a sweep goes. Hydra's own end-of-sweep call is skipped after a failure."""

    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        folder = Path(config.hydra.sweep.dir).resolve()
        try:
            check_unused(folder, "multirun.yaml")
        except InputError as error:  # Hydra would reduce any ordinary exception to a warning
            sys.exit(f"Error: {error}")
        if config.hydra.job.config_name == "train":
            _started.append(folder)
            folder.mkdir(parents=True, exist_ok=True)
            OmegaConf.save(config, folder / "multirun.yaml")  # which not every sweeper does
            terminal.say(f"To watch them train: {terminal.tensorboard(folder)}")


def record(job: Job, run: Callable[[], float]) -> float:
    """A failed job scores nothing, which steers a search away from it."""

    def note(error: str | None) -> None:
        write_json(job.folder / JOB, {"overrides": " ".join(job.overrides), "error": error})

    job.folder.mkdir(parents=True, exist_ok=True)
    note("It was stopped before it finished.")
    try:
        score = run()
        error = None
    except Exception as fault:
        if not isinstance(fault, InputError):
            traceback.print_exc()
        score = 0.0
        error = str(fault) or repr(fault)
    note(error)
    outcome = f"failed: {error}" if error else f"balanced accuracy {score:.3f}"
    say(f"Job {job.folder.name} ({' '.join(job.overrides)}): {outcome}")
    return score


def finish(start: str, arguments: list[str]) -> bool:
    """Write and show the leaderboard, if there was a sweep. True if any job failed."""
    if not _started or not any((folder := _started.pop()).rglob(JOB)):
        return False
    study = compare_jobs(folder)
    with publishing(folder) as draft:
        write_study(draft, study, Recipe(f"{start} {command_line(*arguments)}", ""))
    terminal.show_study(study)
    terminal.show_files(folder, events=True)
    if (best := study.tables["leaderboard"][0])["status"] == "validated":
        predict = "predict".join(start.rsplit("train", 1))
        terminal.say(
            f"To use the best model: {predict} run={terminal.typed(folder / best['job'])} "
            "texts=FOLDER"
        )
    return any(row["status"] == "failed" for row in study.tables["leaderboard"])
