"""Let paths and names be typed as they are, and answer a mistyped setting with the choices."""

import os
import re
from collections.abc import Iterator
from typing import Any

from hydra.core.override_parser.types import Quote, QuotedString

from stylonet.errors import InputError, needs_extra, not_a_choice, user_path
from stylonet.settings import compose, groups, options

SWEEPERS = ("launcher=", "search=")  # each implies -m
_FOLDERS = ("hydra.run.dir", "hydra.sweep.dir")
_TEXTS = (
    "corpus",
    "pools",
    "cache",
    "reference",
    "name",
    "run",
    "texts",
    "label",
    "pairs",
    "feature.encoder",
    "analysis.target",
    "analysis.reference",
    "analysis.etymologies",
)
_NAMES = ("authors", "writers", "unknown")
_LISTS = (*_NAMES, "feature.words", "analysis.words", "analysis.stop_words")
_VALUES = re.compile(r"""\s*(?:\[.*?\]|"[^"]*"|'[^']*')(?=\s*(?:,|$))|[^,]+""")  # of a sweep
_EXTRAS = {"joblib": "joblib", "submitit": "slurm", "optuna": "optuna"}


def prepare(arguments: list[str]) -> list[str]:
    """Hydra's grammar rejects accents, commas, brackets and more, unless they are quoted."""
    flags = ("-m", "--multirun")
    sweeping = any(a in flags or a.startswith(SWEEPERS) for a in arguments)
    # Hydra cannot parse -m between settings, and refuses it beside --cfg or --info.
    mode = ["-m"] if sweeping and not {"--cfg", "-c", "--info", "-i"} & set(arguments) else []
    unused, wanted = _FOLDERS if sweeping else _FOLDERS[::-1]
    keys = {argument.partition("=")[0] for argument in arguments}
    if unused in keys and wanted not in keys and "hydra.mode" not in keys:
        raise InputError(
            f"{'A sweep' if sweeping else 'A single run'} ignores {unused}. Use {wanted}."
        )
    if garbled := next((a for a in arguments if re.search("[\ud800-\udfff]", a)), None):
        raise InputError(f"{garbled} is not valid UTF-8. Rename the file or folder.")
    return mode + [_quoted(a, sweeping) for a in arguments if a not in flags]


def _quoted(argument: str, sweeping: bool) -> str:
    key, _, value = argument.partition("=")
    if key.startswith("baselines.classifiers"):  # their names are the user's, and not in conf
        return f"++{argument}"
    if value in ("", "null") or re.fullmatch(r"""(['"]).*\1""", value):
        return argument
    if key in _FOLDERS:  # these may use Hydra's ${now:...}, which a backslash would escape
        return f"{key}={_quote(user_path(value).as_posix())}"
    if key not in (*_TEXTS, *_LISTS, "analysis.pattern"):
        return argument
    # Unlike pathlib's, this does not fail on a list that is too long for a file's name.
    if not sweeping or os.path.exists(user_path(value)):  # noqa: PTH110
        return (
            f"{key}={_one_value(key, f'[{value}]' if key in _NAMES and value[0] != '[' else value)}"
        )
    value = choice[1] if (choice := re.fullmatch(r"choice\((.*)\)", value)) else value
    values = (value.strip() for value in _VALUES.findall(value))
    return f"{key}=" + ",".join(_one_value(key, value) for value in values)


def _one_value(key: str, value: str) -> str:
    if value == "null" or re.fullmatch(r"""(['"]).*\1""", value):
        return value
    if key in _LISTS and value.startswith("[") and value.endswith("]"):
        return _quote_items(value[1:-1])
    return _quote_items(value) if key in _NAMES else _quote(value.replace("${", r"\${"))


def _quote(text: str) -> str:
    return QuotedString(text, Quote.double).with_quotes()


def _quote_items(items: str) -> str:
    found = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'(?=\s*(?:,|$))|([^,]+))""", items)
    return "[" + ",".join(_quote("".join(item).strip()) for item in found) + "]"


def explain(error: Exception, command: str, arguments: list[str]) -> str:
    """Hydra's complaint, in terms of what the user typed."""
    message = str(error).strip() or str(error.__cause__)
    for plugin, extra in _EXTRAS.items():
        if re.search(f"Could not find 'hydra/\\w+/{plugin}", message):
            return needs_extra("This", extra)
    if "Ambiguous value" in message:
        return f"{message.splitlines()[0]}. Add -m to sweep, or write a list as [a,b]."
    try:
        _check_names(command, arguments)
    except InputError as fault:
        return str(fault)
    return f"{message.splitlines()[0]} (--help lists the settings)"


def list_groups(command: str) -> str:
    """For --help. Hydra's own list would have every command's groups."""
    lines = "".join(f"{group}: {', '.join(options(group))}\n" for group in groups(command))
    return lines and f"Groups, each chosen as NAME=OPTION:\n\n{lines}\n"


def _check_names(command: str, arguments: list[str]) -> None:
    chosen = groups(command)
    given = dict(
        a.split("=", 1) for a in arguments if "=" in a and not a.startswith(("-", "+", "~"))
    )
    for group in chosen.keys() & given.keys():
        for option in given[group].split(","):
            if option not in options(group):
                raise not_a_choice(group, option, options(group))
            chosen[group] = option
    keys = [*chosen, *_keys(compose(command, **chosen))]
    for key in given:
        if key not in keys and not key.startswith("hydra"):
            section = key.partition(".")[0] + "."
            raise not_a_choice(
                "setting", key, dict.fromkeys([k for k in keys if k.startswith(section)] or keys)
            )
    for argument in arguments:
        if "=" not in argument and not argument.startswith(("-", "~")):
            raise InputError(
                f"'{argument}' is not SETTING=VALUE. Write corpus=PATH, say, with quotes around a "
                "path that has spaces."
            )


def _keys(config: Any, prefix: str = "") -> Iterator[str]:
    for key, value in config.items():
        yield from _keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]
