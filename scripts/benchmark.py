"""Score stylonet, its baselines and the rival pipeline side by side. See docs/benchmarks.md."""

import argparse
import sys
from pathlib import Path

from benchmarks import accuracy, speed
from benchmarks.problems import CANDIDATES

from stylonet.charts import Row
from stylonet.errors import InputError
from stylonet.reporting.files import write_json
from stylonet.reporting.terminal import show_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a PAN problem or a folder of them; a folder with corpus/ and truth.csv; a folder of "
        "Author_Title.txt novels; or the word federalist",
    )
    parser.add_argument("--feature", help="a feature set other than the default")
    parser.add_argument(
        "--candidates", type=int, default=CANDIDATES, help="in problems drawn from novels"
    )
    parser.add_argument("--speed", action="store_true", help="measure time instead of accuracy")
    parser.add_argument("--json", type=Path, help="also write the tables to this file")
    arguments = parser.parse_args()

    tables: dict[str, list[Row]] = {}
    for path in arguments.paths:
        if arguments.speed:
            found = {f"Speed: {path}": speed.measure(path)}
        elif path == "federalist":
            from benchmarks import federalist  # with torch, which children's memory would inherit

            found = federalist.measure(arguments.feature)
        else:
            found = accuracy.measure(Path(path), arguments.feature, arguments.candidates)
        for title, rows in found.items():
            show_table(title, rows, "the --json file")
        tables |= found
    if arguments.json:
        write_json(arguments.json, tables)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(f"Error: {error}")
