"""EPUB: the pages in their reading order, without the contents or the notes."""

import io
import posixpath
import zipfile
from urllib.parse import unquote

from lxml import etree

from stylonet.reading.formats.html import text_of
from stylonet.reading.formats.reading import Reading, decode

_NOT_TEXT = {"toc", "cover", "title-page", "copyright-page", "colophon", "notes", "index"}


def read(data: bytes) -> Reading:
    parser = etree.XMLParser(resolve_entities=False)
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        container = etree.fromstring(book.read("META-INF/container.xml"), parser)
        path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(path), parser)
        items = {item.get("id"): item for item in package.iter("{*}item")}
        skipped = {
            r.get("href") for r in package.iter("{*}reference") if r.get("type") in _NOT_TEXT
        }
        spine = [
            items[r.get("idref")] for r in package.iter("{*}itemref") if r.get("linear") != "no"
        ]
        pages = [
            posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href"))))
            for item in spine
            if item.get("href") not in skipped and "nav" not in item.get("properties", "").split()
        ]
        texts = [text_of(decode(book.read(page))).text for page in dict.fromkeys(pages)]
    texts = [f"{text}\n" for text in texts if text.strip()]
    return Reading.of_parts((f"section {i}", text) for i, text in enumerate(texts, 1))
