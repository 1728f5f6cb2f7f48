"""OpenDocument text."""

import io
import zipfile

from lxml import etree

from stylonet.reading.formats.reading import Reading

_UNSEEN = (
    *("note", "annotation", "tracked-changes", "ruby-text", "hidden-text", "hidden-paragraph"),
    *("table-of-content", "bibliography", "alphabetical-index", "placeholder", "desc", "title"),
)
_SIGNS = {"s": " ", "tab": " ", "line-break": "\n", "p": "\n", "h": "\n"}


def read(data: bytes) -> Reading:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        root = etree.fromstring(
            package.read("content.xml"), etree.XMLParser(resolve_entities=False)
        )
    body = root.find("{*}body")
    etree.strip_elements(body, *(f"{{*}}{tag}" for tag in _UNSEEN), with_tail=False)
    for tag, sign in _SIGNS.items():
        for element in body.iter(f"{{*}}{tag}"):
            element.tail = sign + (element.tail or "")
    return Reading("".join(body.itertext()))
