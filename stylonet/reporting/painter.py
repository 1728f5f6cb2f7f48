"""Draw figures in another process, while a run goes on with its verdicts and tables."""

import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

from stylonet.charts import Chart


@dataclass(frozen=True)
class Painter:
    process: Popen[bytes]
    folder: Path

    def begin(self, charts: Sequence[Chart], authors: Sequence[str]) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as orders:
            pickle.dump((charts, self.folder, authors), orders)

    def finish(self) -> Path | None:
        """The figures' folder. If they failed, the page draws them, and meets the fault itself."""
        return None if self.process.wait() else self.folder


@contextmanager
def painting() -> Iterator[Painter]:
    """Start it early, so that it loads matplotlib while the corpus is read."""
    command = sys.executable, "-P", "-m", __name__
    with TemporaryDirectory() as folder, Popen(command, stdin=PIPE, stderr=DEVNULL) as process:
        try:
            yield Painter(process, Path(folder))
        finally:
            process.kill()


if __name__ == "__main__":
    from stylonet.reporting.figures import save_figures

    save_figures(*pickle.load(sys.stdin.buffer))
