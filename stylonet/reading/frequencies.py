"""A table of word frequencies in place of texts, which is how corpora in copyright are shared."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylonet.errors import InputError
from stylonet.reading.formats import read_with
from stylonet.reading.formats.reading import decode

NEEDS_TEXTS = (
    "is a table of frequencies, which serves only explore's analysis=cluster. This needs the texts."
)
_SUFFIXES = (".csv", ".tsv", ".txt")
_LEAST = 3  # columns of numbers
_PHONE = 8  # the most parts of a phone number, with its label


@dataclass(frozen=True)
class Frequencies:
    """`rates` is [texts, terms], with the terms in the table's own order."""

    names: list[str]
    terms: list[str]
    rates: np.ndarray


def read_frequencies(path: Path) -> Frequencies | None:
    """As stylo writes it or as CSV, either way up. None if the file is no such table."""
    if path.suffix.lower() not in _SUFFIXES or not path.is_file():
        return None
    content = read_with(decode, path)[0]
    lines = [line for line in content.splitlines() if line.strip(",; \t")]
    # With semicolons between the cells, a comma is a decimal point.
    separator = next((s for s in ";\t, " if len(lines) > 2 and _is_row(lines[-1], s)), None)
    if not separator:
        return None
    numbers = [i for i, line in enumerate(lines) if i and _is_row(line, separator)]
    header, *rows = (_cells(line, separator) for line in lines[numbers[0] - 1 :])
    if separator == " " and len(_cells(lines[-1], " ")) <= _PHONE:
        mostly_prose = len(numbers) < max(len(lines) - len(numbers), 2)
        under_a_sentence = len(header) > len(rows[0]) + 1  # the corner may have two words
        if mostly_prose or under_a_sentence:  # a letter that ends in a phone number
            return None
    labels = [row[0] for row in rows]
    columns = header[1 - len(rows[0]) :]  # R leaves the corner out
    try:
        rates = np.array([_numbers(row) for row in rows])
        if rates.shape[1] != len(columns) or not (rates >= 0).all():
            raise ValueError("a number is negative, or a heading is missing")
    except ValueError as error:
        raise InputError(
            f"{path} looks like a table of frequencies, but {str(error)[:80]}. Give every text a "
            "number for every word."
        ) from None
    # Texts' totals are much alike, while words' differ by orders of magnitude.
    by_row, by_column = (np.std(np.log(rates.sum(axis) + 1e-9)) for axis in (1, 0))
    return (
        Frequencies(labels, columns, rates)
        if by_row <= by_column
        else Frequencies(columns, labels, rates.T)
    )


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator))


def _numbers(row: list[str]) -> list[float]:
    return [float(cell.replace(",", ".")) for cell in row[1:]]


def _is_row(line: str, separator: str) -> bool:
    try:
        return len(_numbers(_cells(line, separator))) >= _LEAST
    except ValueError, csv.Error:
        return False
