"""The references that come with stylonet."""

import csv
from functools import cache
from itertools import islice
from typing import NamedTuple

from stylonet.audit.language import INDEX

SHIPPED = INDEX.parent


class Source(NamedTuple):
    """`typed` texts have their writers' own spelling and punctuation, and no editor's."""

    language: str
    genre: str
    compiled_by: str
    terms: str
    typed: bool
    ships: bool


@cache
def sources() -> dict[str, Source]:
    with (SHIPPED.parent / "sources.csv").open(encoding="utf-8", newline="") as file:
        return {
            name: Source(language, genre, by, terms, spelling == "typed", ships == "yes")
            for name, language, genre, by, terms, spelling, ships in islice(
                csv.reader(file), 1, None
            )
        }
