"""Draw a command's figures in other processes, while it goes on with its work."""

import gc
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

from stylonet.charts import Chart
lazy from stylonet.reporting.figures import save_figures, warm_up


@dataclass(frozen=True)
class Painter:
    processes: list[Popen[bytes]]
    folder: Path
    ordered: set[str] = field(default_factory=set)

    def order(self, charts: Sequence[Chart], authors: Sequence[str]) -> None:
        """They are dealt out in turn. One that was ordered before is not drawn again."""
        for chart in charts:
            if chart.name in self.ordered:
                continue
            orders = self.processes[len(self.ordered) % len(self.processes)].stdin
            assert orders
            self.ordered.add(chart.name)
            with suppress(OSError):
                pickle.dump(([chart], self.folder, authors), orders)
                orders.flush()

    def finish(self) -> list[Path]:
        """The figures' files. If any failed, the page draws them, and meets the fault itself."""
        for process in self.processes:
            process.communicate()
        failed = any(process.returncode for process in self.processes)
        return [] if failed else list(self.folder.iterdir())


@contextmanager
def painting(many: int = 2) -> Iterator[Painter]:
    """Start it early, so that its processes load matplotlib while the corpus is read."""
    command = sys.executable, "-P", "-m", __name__
    with TemporaryDirectory() as folder, ExitStack() as stack:
        processes = []
        for _ in range(many):
            process = stack.enter_context(Popen(command, stdin=PIPE, stderr=DEVNULL))
            stack.callback(process.kill)
            processes.append(process)
        yield Painter(processes, Path(folder))


def _paint() -> None:
    gc.disable()  # the process is short
    warm_up()
    with suppress(EOFError):
        while True:
            save_figures(*pickle.load(sys.stdin.buffer))
    os._exit(0)  # the files are closed, and the command is waiting


if __name__ == "__main__":
    _paint()
