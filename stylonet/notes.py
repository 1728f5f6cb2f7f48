"""What reading, the audit or training found. The sentences are in the notes.toml files."""

import tomllib
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from stylonet.errors import listing


class Note(str):
    """A record of some `kind`, with its `facts`. It reads as its sentence."""

    kind: str
    facts: dict[str, Any]


def note(kind: str, **facts: Any) -> list[Note]:
    """One note, or none if a list among its facts is empty."""
    if any(isinstance(fact, list) and not fact for fact in facts.values()):
        return []
    made = Note(_Lists().format(sentences()[kind], **facts).encode(errors="replace").decode())
    made.kind = kind
    made.facts = facts
    return [made]


@cache
def sentences() -> dict[str, str]:
    files = sorted(Path(__file__).parent.glob("*/notes.toml"))
    return tomllib.loads("".join(file.read_text("utf-8") for file in files))


class _Lists(Formatter):
    """In a sentence, {names:20} lists twenty at most."""

    def format_field(self, value: Any, spec: str) -> str:
        return listing(value, int(spec or 8)) if isinstance(value, list) else format(value, spec)
