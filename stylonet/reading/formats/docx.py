"""Word documents (ECMA-376, transitional or strict): the main story, with changes accepted."""

import io
import posixpath
import zipfile

from lxml import etree

from stylonet.reading.formats.markup import plain_parser
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger

# Deleted and moved-away runs, reading aids, properties, and the second copy of a drawing.
_UNSEEN = ("del", "moveFrom", "rt", "pPr", "Fallback")
# Content controls that Word fills in itself.
_GENERATED = ("Table of Contents", "Bibliographies", "Cover Pages")
_FIELDS = ("showingPlcHdr", "bibliography", "citation")
_NOTES = {"footnotes": "note", "endnotes": "note", "comments": "comment"}
_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-", "p": "\n"}


def read(data: bytes) -> Reading:
    parser = plain_parser(huge=True)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = etree.fromstring(package.read("_rels/.rels"), parser)
        main = next(p.get("Target") for p in parts if p.get("Type", "").endswith("/officeDocument"))
        root = etree.fromstring(package.read(main := main.lstrip("/")), parser)
        beside = {
            name: etree.fromstring(package.read(part), parser)
            for name in ("styles", *_NOTES)
            if (part := posixpath.join(posixpath.dirname(main), f"{name}.xml"))
            in package.namelist()
        }
    unseen = _unseen_styles(beside.pop("styles", root))
    taken = Ledger()
    for name, notes in beside.items():
        for one in notes:
            _take(one, _NOTES[name], taken)
    for gone in root.iter("{*}del"):
        taken.add("deleted text", "".join(gone.itertext("{*}delText")))
    for control in root.iterfind(".//{*}sdt/{*}sdtPr"):
        gallery = _value(control.find(".//{*}docPartGallery"))
        if gallery in _GENERATED or any(control.find(f"{{*}}{tag}") is not None for tag in _FIELDS):
            _take(control.getparent(), "generated text", taken)
    for paragraph in root.iter("{*}p"):
        if _value(paragraph.find("{*}pPr/{*}pStyle")) in unseen:
            _take(paragraph, "contents or hidden text", taken)
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:  # so it runs on into the next
            paragraph.tag = "joined"
    for run in root.iter("{*}r"):
        hides = run.find("{*}rPr/{*}vanish")
        styled = hides is None and _value(run.find("{*}rPr/{*}rStyle")) in unseen
        marks_note = any(
            run.find(f"{{*}}{kind}noteReference") is not None for kind in ("foot", "end")
        )
        if _is_on(hides) or styled or marks_note:
            _take(run, "note" if marks_note else "hidden text", taken)
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNSEEN), with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end"), tag="{*}*"):
        if (tag := etree.QName(element).localname) == "t" and event == "start":
            pieces.append(element.text or "")
        elif (
            tag == "p"
            and event == "start"
            and getattr(element.getprevious(), "tag", "") == "joined"
        ):
            continue
        elif tag in _SIGNS and (event == "start" or tag == "p"):
            pieces.append(_SIGNS[tag])
    embeds = root.find(".//{*}altChunk") is not None
    return Reading("".join(pieces), faults={"embedded": {}} if embeds else {}, taken=taken)


def _unseen_styles(styles: etree._Element) -> set[str]:
    """Those that hide their text, and those of the contents and the bibliography."""
    found = {f"TOC{level}" for level in ("Heading", *range(1, 10))} | {"Bibliography"}
    for style in list(styles.iter("{*}style")) * 2:  # twice, for those based on a later one
        name, base = (_value(style.find(f"{{*}}{tag}")) for tag in ("name", "basedOn"))
        generated = name.lower().startswith(("toc ", "bibliography", "placeholder text"))
        if generated or base in found or _is_on(style.find("{*}rPr/{*}vanish")):
            found.add(_value(style, "styleId"))
    return found - {""}


def _value(element: etree._Element | None, name: str = "val") -> str:
    attributes = {} if element is None else element.attrib
    return next((v for k, v in attributes.items() if etree.QName(k).localname == name), "")


def _is_on(switch: etree._Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _take(element: etree._Element, cause: str, taken: Ledger) -> None:
    taken.add(cause, "".join(element.itertext("{*}t", with_tail=False)))
    for text in element.iter("{*}t"):
        text.text = ""
