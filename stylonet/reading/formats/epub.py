"""EPUB: the pages in their reading order, without the contents or the notes."""

import io
import posixpath
import zipfile
from collections import defaultdict
from urllib.parse import unquote

from lxml import etree

from stylonet.reading.formats import html
from stylonet.reading.formats.content import without_menus
from stylonet.reading.formats.markup import plain_parser
from stylonet.reading.formats.reading import Reading, decode
from stylonet.reading.taken import Ledger
from stylonet.reading.text import count_words

_SHORT = {"toc", "cover", "title-page"}
_NOT_TEXT = _SHORT | {"copyright-page", "colophon", "notes", "index"}
_MOST = 100  # words, beside its links, of a title page or the like
_CAUSE = "front or back matter"

Guide = dict[str, str]  # the kinds of part that a page has, each with its fragment


def read(data: bytes) -> Reading:
    parser = plain_parser()
    taken = Ledger()
    texts = []
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        container = etree.fromstring(book.read("META-INF/container.xml"), parser)
        path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(path), parser)

        def member(href: str) -> str:
            return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(href)))

        guides = defaultdict[str, Guide](dict)
        for reference in package.iter("{*}reference"):
            href, _, fragment = reference.get("href", "").partition("#")
            guides[member(href)][reference.get("type")] = fragment
        items = {item.get("id"): item for item in package.iter("{*}item")}
        spine: dict[str, bool] = {}  # whether each page stands aside from the reading order
        for reference in package.iter("{*}itemref"):
            item = items[reference.get("idref")]
            aside = reference.get("linear") == "no" or "nav" in item.get("properties", "").split()
            spine.setdefault(member(item.get("href")), aside)
        for name, aside in spine.items():
            if not aside:
                texts.append(_text(decode(book.read(name)), guides[name], taken))
            elif name in book.namelist():
                taken.add(_CAUSE, _text(decode(book.read(name)), {}, taken))
    texts = [f"{text}\n" for text in texts if text.strip()]
    return Reading.of_parts(((f"section {i}", t) for i, t in enumerate(texts, 1)), taken=taken)


def _text(markup: str, guide: Guide, taken: Ledger) -> str:
    """The guide says only where a part starts, and the story may go on in the same file."""
    page = html.parse(markup)
    causes = html.unwanted(page)
    parts = {kind: fragment for kind, fragment in guide.items() if kind in _NOT_TEXT}
    whole = page.body.text().strip() if parts and page.body else ""
    for node in page.css("div[id], section[id], table[id], ol[id], ul[id]") if parts else []:
        if node.id in parts.values() and node.text().strip() not in ("", whole):
            causes[node.mem_id] = _CAUSE
            parts = {kind: fragment for kind, fragment in parts.items() if fragment != node.id}
    found = list(without_menus(html.pieces(page.body, causes, taken), taken))
    text = "".join(piece.text for piece in found)
    if not parts or guide.keys() & {"text", "bodymatter"}:
        return text
    whole_file = any(kind not in _SHORT and not fragment for kind, fragment in parts.items())
    if whole_file or count_words(" ".join(p.text for p in found if not p.linked)) <= _MOST:
        taken.add(_CAUSE, text)
        return ""
    return text
