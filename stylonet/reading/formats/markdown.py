"""Markdown (CommonMark, with GitHub's tables and deletions, footnotes and front matter)."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from stylonet.reading.formats.html import text_of
from stylonet.reading.formats.reading import Reading, decode
from stylonet.reading.taken import Ledger

# Front matter opens with a key. A rule at the top, with prose under it, is only a rule.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*\n(?:#.*\n)*[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TAG = re.compile(r"(?<!\\)<(?!(?:br|hr|img|wbr|p|li)\b)([A-Za-z]+)(?=[ >])(?![^<>]*/>)")


def read(data: bytes) -> Reading:
    source = decode(data)
    closed = set(re.findall(r"</([a-z]+)", source.lower()))
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin)
    # What only looks like a tag, and is never closed, is the writer's words in angle brackets.
    source = _TAG.sub(lambda tag: ("" if tag[1].lower() in closed else "\\") + tag[0], source)
    taken = Ledger()
    markup = parser.render(taken.take("front matter", _FRONT_MATTER, source.lstrip("\n")))
    return text_of(markup, taken)
