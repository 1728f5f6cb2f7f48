"""Run each case's task in a process of its own, which can be cancelled."""

import multiprocessing
import os
import shutil
import signal
import sys
import threading
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import Any

from stylonet.app.cases import CaseFolder, Status, load
from stylonet.errors import InputError

_CUT_SHORT = (
    "The work stopped before it was done, as it does if the app is closed or the memory runs out. "
    "Your texts and choices are kept, so you can start it again."
)


class Jobs:
    """Hold the `lock` from a look at a case to a change in it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._running: dict[CaseFolder, BaseProcess] = {}
        # Or a new Python would import from where the app was started, which may hold anything.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._context: Any = multiprocessing.get_context("spawn")
        # Loading torch takes seconds. Where forking is safe, one idle process does it for all.
        if sys.platform == "linux":
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload(["stylonet.app.warming"])
            import_module("multiprocessing.forkserver").ensure_running()

    def check_idle(self, case: CaseFolder) -> None:
        if self.status(case).stage:
            raise InputError("This case is busy. Wait until it is done, or cancel that.")

    def start(self, case: CaseFolder, task: str, *arguments: str) -> None:
        with self.lock:
            self.check_idle(case)
            self._clear(case)
            case.save(Status(stage="Reading the texts"))
            process = self._context.Process(target=_work, args=(case, task, *arguments))
            process.start()
            self._running[case] = process

    def status(self, case: CaseFolder) -> Status:
        with self.lock:
            # In this order, or a job that ended in between would seem to have died.
            alive = case in self._running and self._running[case].is_alive()
            status = load(case.path, Status)
            if status.stage and not alive:
                status = Status(fault=_CUT_SHORT)
            if not status.stage and case in self._running:
                self._clear(case)
            return status

    def cancel(self, case: CaseFolder) -> None:
        with self.lock:
            self._clear(case)
            case.save(Status())

    def cancel_all(self) -> None:
        with self.lock:
            for case in list(self._running):
                self._clear(case)

    def _clear(self, case: CaseFolder) -> None:
        """End its process, and remove what that left unfinished."""
        if process := self._running.pop(case, None):
            process.kill()
            process.join()
        shutil.rmtree(case.scratch, ignore_errors=True)


def _work(case: CaseFolder, task: str, *arguments: str) -> None:
    """Imported here, so that the server itself stays small and starts at once."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C stops the server, which ends this
    import_module("stylonet.app.tasks").work(case, task, *arguments)
