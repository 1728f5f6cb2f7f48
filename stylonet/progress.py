"""A progress bar. Bars that are open at once share one display."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache

from rich.console import Console, Group
from rich.live import Live
from rich.progress import Progress
from rich.text import Text

from stylonet.errors import printable

# Who else hears of each stage and the share of it that is done, as the app does.
LISTENER = ContextVar[Callable[[str, float | None], None]]("listener", default=lambda *_: None)


@cache
def _console() -> Console:
    return Console(stderr=True)


@contextmanager
def progress_bar(
    description: str, shown: bool | None = None, hint: str = ""
) -> Iterator[Callable[[float], None]]:
    """Unless told whether it is `shown`, only in a terminal. The `hint` vanishes with it."""
    console = _console()
    bar = Progress(console=console)
    task = bar.add_task(description, total=None)
    listener = LISTENER.get()

    def advance(done: float) -> None:
        bar.update(task, total=1, completed=done)
        listener(description, done)

    listener(description, None)
    picture = Group(Text(printable(hint), "dim"), bar) if hint else bar
    visible = console.is_terminal if shown is None else shown
    with Live(picture, console=console, transient=True) if visible else nullcontext():
        yield advance
