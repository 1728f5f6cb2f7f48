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
    """Each order is a file in the `folder`. Every process hears of it, and the first to come takes
    it, so that none is idle while another has a queue."""

    processes: list[Popen[bytes]]
    folder: Path
    ordered: set[str] = field(default_factory=set)

    def order(self, charts: Sequence[Chart], authors: Sequence[str]) -> None:
        """One that was ordered before is not drawn again."""
        for chart in charts:
            if chart.name in self.ordered:
                continue
            self.ordered.add(chart.name)
            (self.folder / chart.name).write_bytes(pickle.dumps((chart, authors)))
            for process in self.processes:
                assert process.stdin
                with suppress(OSError):
                    process.stdin.write(f"{chart.name}\n".encode())

    def finish(self) -> list[Path]:
        """The figures' files. If any failed, the page draws them, and meets the fault itself."""
        for process in self.processes:
            process.communicate()
        failed = any(process.returncode for process in self.processes)
        return [] if failed else list(self.folder.iterdir())


@contextmanager
def painting(many: int = 2) -> Iterator[Painter]:
    """Start it early, so that its processes load matplotlib while the corpus is read."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        command = sys.executable, "-P", "-m", __name__, folder
        processes = []
        for _ in range(many):
            process = stack.enter_context(Popen(command, bufsize=0, stdin=PIPE, stderr=DEVNULL))
            stack.callback(process.kill)
            processes.append(process)
        yield Painter(processes, Path(folder))


def _paint(folder: Path) -> None:
    gc.disable()  # the process is short
    warm_up()
    mine = folder / f"taken-{os.getpid()}"
    for name in sys.stdin:
        try:
            (folder / name.strip()).rename(mine)
        except FileNotFoundError:
            continue
        chart, authors = pickle.loads(mine.read_bytes())
        mine.unlink()
        save_figures([chart], folder, authors)
    os._exit(0)  # the files are closed, and the command is waiting


if __name__ == "__main__":
    _paint(Path(sys.argv[1]))
