"""A table in JSON: as lines, as a list of records, or with a list or a mapping for each column."""

import json
from collections.abc import Iterator
from typing import Any

from stylonet.reading.documents import cell
from stylonet.reading.formats.reading import decode

RECORDS = (".json", ".jsonl", ".ndjson")


def read_records(data: bytes) -> list[dict[str, str]]:
    """Each has only its own keys, which may differ from one to the next. A nested field is called
    by its path, such as user.name."""
    text = decode(data)
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        found = [json.loads(line) for line in text.split("\n") if line.strip()]
    found = _from_mapping(found) if isinstance(found, dict) else found
    if isinstance(found, list) and found and all(isinstance(row, list) for row in found):
        found = [dict(zip(map(str, found[0]), row, strict=False)) for row in found[1:]]
    if not isinstance(found, list) or not all(isinstance(record, dict) for record in found):
        raise ValueError("it is JSON, but no table: it needs a record for each text")
    return [dict(_fields(record)) for record in found]


def _from_mapping(found: dict[str, Any]) -> list[Any]:
    """Records under some key, or columns, or else one record."""
    lists = (v for v in found.values() if isinstance(v, list) and v and isinstance(v[0], dict))
    if records := next(lists, None):
        return records
    if not all(isinstance(value, list | dict) for value in found.values()):
        return [found]
    rows: dict[Any, dict[str, Any]] = {}
    for name, column in found.items():
        for key, value in column.items() if isinstance(column, dict) else enumerate(column):
            rows.setdefault(key, {})[name] = value
    return list(rows.values())


def _fields(record: dict[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if key == "pair" and isinstance(value, list):  # PAN's two texts
            yield from _fields({str(i): text for i, text in enumerate(value)}, "pair.")
        elif isinstance(value, dict):
            yield from _fields(value, f"{above}{key}.")
        else:
            yield above + key, cell(value)
