"""The one exception that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in the input. The message gives the place, the cause and the remedy."""


def listing(names: Iterable[object], most: int = 8) -> str:
    """'a, b, c and 5 more', for messages."""
    shown = [str(name) for name in names]
    rest = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def needs_extra(what: str, extra: str) -> str:
    return f'{what} needs an extra. In the project\'s folder, run: pip install -e ".[{extra}]"'


def not_a_choice(what: str, value: str, choices: Iterable[str]) -> InputError:
    choices = list(choices)
    hint = "".join(f" Did you mean {near}?" for near in get_close_matches(value, choices, 1))
    return InputError(f"There is no {what} '{value}'.{hint} Choose from: {listing(choices, 40)}.")
