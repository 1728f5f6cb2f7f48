"""CoNLL-U, the format of Universal Dependencies."""

import io
import re
from typing import Any

lazy import conllu

from stylonet.reading.formats.reading import Reading, decode

TOKEN = re.compile(r"(?m)^1(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}$")


def read(data: bytes) -> Reading:

    sentences = conllu.parse_incr(io.StringIO(decode(data)))
    return Reading("\n".join(s.metadata.get("text") or _spelt(s) for s in sentences))


def _spelt(sentence: Any) -> str:
    """A token such as "du" stands for the words that follow it, and an empty node for none."""
    pieces = []
    covered = 0
    for token in sentence:
        first, kind, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "", 0)
        if kind != "." and first > covered:
            pieces += [token["form"], " " * ((token.get("misc") or {}).get("SpaceAfter") != "No")]
            covered = last
    return "".join(pieces)
