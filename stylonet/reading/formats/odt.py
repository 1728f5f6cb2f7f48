"""OpenDocument text, with tracked changes accepted."""

import io
import zipfile

from lxml import etree

from stylonet.reading.formats.markup import plain_parser
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger

_INDEXES = ("alphabetical", "illustration", "table", "object", "user")
_UNSEEN = {
    "note": "note",
    "annotation": "comment",
    "tracked-changes": "deleted text",
    "ruby-text": "reading aid",
    **dict.fromkeys(["hidden-text", "desc", "title"], "hidden text"),
    **dict.fromkeys(["table-of-content", "bibliography", "placeholder"], "generated text"),
    **dict.fromkeys([f"{kind}-index" for kind in _INDEXES], "generated text"),
    "binary-data": "",
}
_SIGNS = {"s": " ", "tab": " ", "line-break": "\n", "p": "\n", "h": "\n"}
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


def read(data: bytes) -> Reading:
    parser = plain_parser()
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        root = etree.fromstring(package.read("content.xml"), parser)
        styled = "styles.xml" in package.namelist()
        sheets = [etree.fromstring(package.read("styles.xml"), parser)] if styled else []
    hiding = _hiding_styles([*sheets, root])
    body = root.find("{*}body")
    for tag, sign in _SIGNS.items():
        for element in body.iter(f"{{*}}{tag}"):
            element.text = sign + (element.text or "")
            element.tail = sign * (tag in ("p", "h")) + (element.tail or "")
    taken = Ledger()
    walk = etree.iterwalk(body, events=("start",), tag="{*}*")
    unseen = []
    for _, element in walk:
        cause = _UNSEEN.get(etree.QName(element).localname)
        if cause is not None or _is_hidden(element, hiding):
            if cause != "":
                taken.add(cause or "hidden text", "".join(element.itertext()))
            unseen.append(element)
            walk.skip_subtree()
    for element in unseen:
        element.clear(keep_tail=True)
    return Reading("".join(body.itertext()), taken=taken)


def _hiding_styles(sheets: list[etree._Element]) -> set[str]:
    """A style that says nothing of it does as its parent does."""
    styles = {s.get(f"{_STYLE}name"): s for sheet in sheets for s in sheet.iter(f"{_STYLE}style")}

    def hides(name: str | None, depth: int = 20) -> bool:
        if name not in styles or not depth:
            return False
        looks = styles[name].find(f"{_STYLE}text-properties[@{_TEXT}display]")
        if looks is not None:
            return bool(looks.get(f"{_TEXT}display") == "none")
        return hides(styles[name].get(f"{_STYLE}parent-style-name"), depth - 1)

    return {name for name in styles if name and hides(name)}


def _is_hidden(element: etree._Element, hiding: set[str]) -> bool:
    """By its style; as a section; or as a paragraph with a field that hides it."""
    fields = element.iterfind(f"{_TEXT}hidden-paragraph") if len(element) else ()
    return (
        element.get(f"{_TEXT}style-name") in hiding
        or element.get(f"{_TEXT}display") == "none"
        or any(e.get(f"{_TEXT}is-hidden") == "true" for e in (element, *fields))
    )
