"""The one exception that users are meant to see."""

import os
import re
import shlex
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class InputError(ValueError):
    """A fault in the input. The message gives the place, the cause and the remedy."""


def user_path(value: str | os.PathLike[str]) -> Path:
    """With ``~`` for the home folder. An empty path would mean the current one, by accident."""
    if not str(value).strip():
        raise InputError("A path is empty. Give a file or folder, or . for the current folder.")
    return Path(os.path.expanduser(value))  # noqa: PTH111  (pathlib's fails on ~draft.txt)


def printable(text: str) -> str:
    """Without the codes that would move a terminal's cursor, or reverse its text."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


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


def command_line(*arguments: str) -> str:
    """Double quotes serve in the shells of Windows too, where single ones do not."""

    def quoted(argument: str) -> str:
        if re.fullmatch(r"[\w+=:./-]+", argument):
            return argument
        plain = not re.search(r'[$`"!\\]', argument)
        return f'"{argument}"' if plain or os.name == "nt" else shlex.quote(argument)

    return " ".join(map(quoted, arguments))
