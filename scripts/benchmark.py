"""Score stylonet, its baselines and the rival pipeline side by side. See docs/benchmarks.md."""

import argparse
import sys
from pathlib import Path
from typing import Any

from benchmarks import accuracy, speed
from benchmarks.problems import CANDIDATES
from stylonet.charts import Row
from stylonet.errors import InputError
from stylonet.reporting.files import write_json
from stylonet.reporting.terminal import show_table
lazy from benchmarks import (
    federalist,
    genres,
    open_set,
    pairs,
    questions,
    sharing,
    traps,
    verification,
)

_DRAW = ("candidates", "outsiders", "works", "known_words", "words", "draws", "seed")
_FIXED = (  # the measures that take no settings
    *("against", "speed", "traps", "pairs", "questions"),
    *("sharing", "genres", "other_genre", "disputes"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a PAN problem or a folder of them; a folder with corpus/ and truth.csv; a folder of "
        "Author_Title.txt novels; or the word federalist, or with --speed limits",
    )
    parser.add_argument("--feature", help="a feature set other than the default")
    parser.add_argument("--reference", help="the setting of that name, if not auto")
    parser.add_argument("--closed", action="store_true", help="assume that a candidate wrote each")
    parser.add_argument("--speed", action="store_true", help="measure time instead of accuracy")
    parser.add_argument("--against", type=Path, help="time the Federalist beside this checkout")
    parser.add_argument("--sharing", action="store_true", help="test what the folds share")
    parser.add_argument("--json", type=Path, help="also write the tables to this file")
    draws = parser.add_argument_group("verdicts on problems drawn from any corpus")
    draws.add_argument("--open-set", action="store_true", help="with strangers among the texts")
    draws.add_argument("--subject", action="store_true", help="strangers share a candidate's")
    draws.add_argument(
        "--rivals", type=Path, help="a pool of another genre, for two more candidates"
    )
    draws.add_argument("--genres", action="store_true", help="on eleven pools of these populations")
    draws.add_argument("--other-genre", action="store_true", help="on writers who are in two pools")
    draws.add_argument(
        "--judges",
        type=Path,
        help="a run of train_judge, for --genres, --traps, --questions and --pairs",
    )
    parser.add_argument("--traps", action="store_true", help="spelling, quotation and two hands")
    parser.add_argument("--questions", action="store_true", help="who else, which work, which part")
    parser.add_argument("--disputes", action="store_true", help="a folder of settled disputes")
    parser.add_argument("--pairs", type=int, help="compare so many pairs of passages from each")
    for name in _DRAW:
        draws.add_argument(f"--{name.replace('_', '-')}", type=int)
    arguments = parser.parse_args()

    tables: dict[str, list[Row]] = {}
    for path in arguments.paths[:1] if arguments.traps or arguments.pairs else arguments.paths:
        found = _measure(path, arguments)
        for title, rows in found.items():
            show_table(title, rows, "the --json file")
        tables |= found
    if arguments.json:
        write_json(arguments.json, tables)


def _measure(path: str, arguments: argparse.Namespace) -> dict[str, list[Row]]:
    """Torch is imported late, since the processes that are timed would inherit its memory."""
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    settings: dict[str, Any] = {
        name: given[name] for name in ("feature", "reference", "closed", "seed") if name in given
    }
    verifying = any(Path(path).glob("**/truth.txt"))
    if verifying or any(given.get(name) for name in _FIXED):
        _refuse(settings, but=["seed"] * arguments.genres)
    if arguments.against:
        return {"Speed": speed.against(arguments.against)}
    if arguments.speed:
        return {f"Speed: {path}": speed.measure(path)}
    if arguments.traps:
        pools = list(map(Path, arguments.paths))
        return {"Traps": traps.measure(pools, arguments.judges, arguments.draws or 10)}
    if arguments.pairs:
        pools = list(map(Path, arguments.paths))
        return {"Pairs": pairs.measure(pools, arguments.judges, arguments.pairs)}
    if arguments.questions:
        return questions.measure(Path(path), arguments.judges)
    if arguments.sharing:
        return {f"Sharing: {path}": sharing.measure(Path(path))}
    if arguments.open_set or arguments.genres or arguments.other_genre or arguments.disputes:
        plan = open_set.Plan(**{n: given[n] for n in (*_DRAW, "subject", "rivals") if n in given})
        if arguments.genres:
            return genres.measure(Path(path), arguments.judges, plan)
        if arguments.other_genre:
            return {"In another genre": genres.other_genre(Path(path))}
        if arguments.disputes:
            return genres.disputes(Path(path))
        return {
            f"Verdicts: {path}": [open_set.measure(open_set.read_pool(Path(path)), plan, settings)]
        }
    if path == "federalist":
        _refuse(settings, but=["feature"])
        return federalist.measure(arguments.feature)
    if verifying:
        return {f"Verification: {path}": verification.measure(Path(path))}
    return accuracy.measure(Path(path), settings, arguments.candidates or CANDIDATES)


def _refuse(settings: dict[str, Any], but: list[str]) -> None:
    if unused := [name for name, value in settings.items() if value and name not in but]:
        raise InputError(f"This measure does not take --{unused[0]}. Leave it out.")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(f"Error: {error}")
