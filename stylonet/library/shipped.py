"""The kinds of writing that come with stylonet, and whom they are owed to."""

import csv
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(__file__).resolve().parent / "languages"


class Source(NamedTuple):
    """Several genres may have one `form`, such as plays. `typed` texts have their writers' own
    spelling and punctuation, and no editor's. A pool `ships`: "yes", "no" or "as strangers"."""

    language: str
    genre: str
    form: str
    compiled_by: str
    terms: str
    typed: bool
    ships: str


@cache
def sources() -> dict[str, Source]:
    with (SHIPPED.parent / "sources.csv").open(encoding="utf-8", newline="") as file:
        rows = islice(csv.reader(file), 1, None)
        return {
            name: Source(language, genre, form, by, terms, spelling == "typed", ships)
            for name, language, genre, form, by, terms, spelling, ships in rows
        }


def kinds() -> dict[str, Source]:
    """Those that `reference` can name."""
    return {name: source for name, source in sources().items() if source.ships == "yes"}


def language_code(kind: str) -> str:
    return kind.partition("-")[0]
