"""Start a command under Hydra, and turn faults into short messages."""

import argparse
import atexit
import ctypes
import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from stylonet.cli import sweeps
from stylonet.cli.job import Job
from stylonet.cli.overrides import SWEEPERS, explain, list_groups, prepare
from stylonet.errors import InputError, not_a_choice, printable
from stylonet.settings import CONF

_M_ARENA_MAX = -8  # as in malloc.h
COMMANDS = {
    "app": "do the work below from a page in your browser",
    "train": "audit a corpus, train, validate, and attribute its unknown texts",
    "predict": "attribute new texts with a saved model",
    "explore": "describe a corpus, without training",
    "pretrain": "learn from many writers a reference to measure candidates against",
    "compare": "for pairs of texts: one hand or two?",
    "references": "list the references that come with stylonet",
}


def main(command: str | None = None, module: str | None = None) -> None:
    """The installed program takes the command as its first argument; the scripts name it. One that
    only maintainers run has its `module` outside the package."""
    program, *arguments = sys.argv
    start = f"python {program}" if command else f"stylonet {''.join(arguments[:1])}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are cleared away
    # The collector would go through torch's million objects again and again, and once more at exit.
    gc.set_threshold(100_000)
    _share_one_heap()
    atexit.register(_spare_the_last_collection)
    try:
        if command is None:
            if not arguments or arguments[0] in ("-h", "--help"):
                print("stylonet COMMAND [--help] [SETTING=VALUE ...]\n")
                print(*(f"  {name:12}{job}" for name, job in COMMANDS.items()), sep="\n")
                return
            command, *arguments = arguments
            if command not in COMMANDS:
                raise not_a_choice("command", command, COMMANDS)
        if command == "app":
            sys.exit(import_module("stylonet.app.command").run(arguments))
        if command == "references":
            sys.exit(import_module("stylonet.cli.references").run())
        sys.argv = [program, *prepare(arguments)]
        try:
            _run_hydra(command, module or f"stylonet.cli.{command}", start)
        finally:
            failed = sweeps.finish(start, arguments)
        sys.exit(1 if failed else 0)
    except (HydraException, OmegaConfBaseException) as error:
        sys.exit(f"Error: {printable(explain(error, str(command), arguments))}")
    except (InputError, OSError) as error:
        sys.exit(_message(error))
    except KeyboardInterrupt:
        print("Stopped. Nothing was left half written.", file=sys.stderr)
        sys.exit(130)


def _share_one_heap() -> None:
    """glibc would give each thread a heap of its own, whose free room no other could use."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


def _spare_the_last_collection() -> None:
    # Triton, which an encoder or a user's optimiser loads, would report its objects as leaks.
    if "triton" not in sys.modules:
        gc.freeze()


def _run_hydra(command: str, module: str, start: str) -> None:
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises errors, and does not print them
    # argparse's check of help strings fails on one of Hydra's.
    setattr(argparse.ArgumentParser, "_check_help", lambda *_: None)  # noqa: B010

    OmegaConf.register_new_resolver("groups", list_groups, replace=True)

    def task(config: DictConfig) -> float | None:
        return _run_job(command, module, start, config)

    hydra.main(str(CONF), command, version_base="1.3")(task)()


def _run_job(command: str, module: str, start: str, config: DictConfig) -> float | None:
    runtime = HydraConfig.get()
    in_sweep = runtime.mode == RunMode.MULTIRUN
    # Without the choice of launcher, a job's command repeats that job alone.
    own = [o for o in runtime.overrides.task if not o.startswith(SWEEPERS)]
    job = Job(
        config,
        Path(runtime.runtime.output_dir),
        start,
        own,
        Path(runtime.sweep.dir) if in_sweep else None,
    )
    run = partial(import_module(module).run, job)
    if in_sweep:
        return sweeps.record(job, run) if command == "train" else run()
    try:
        return run()
    except (InputError, OSError) as error:  # here, or Hydra adds a complaint of its own
        sys.exit(_message(error))
    finally:
        with suppress(OSError):
            job.folder.rmdir()  # which leaves it unless it is empty


def _message(error: InputError | OSError) -> str:
    remedy = ". Check the path, its permissions and the space on the disk."
    return f"Error: {printable(str(error))}{remedy if isinstance(error, OSError) else ''}"
