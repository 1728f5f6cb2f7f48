"""Markdown (CommonMark, with GitHub's tables and deletions, footnotes and front matter)."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from stylonet.corpus.formats.html import text_of
from stylonet.corpus.formats.reading import Reading, decode

# Front matter opens with a key. A rule at the top, with prose under it, is only a rule.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*\n(?:#.*\n)*[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)


def read(data: bytes) -> Reading:
    source = decode(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin)
    markup = parser.render(_FRONT_MATTER.sub("", source.lstrip("\n")))
    return Reading(text_of(markup))
