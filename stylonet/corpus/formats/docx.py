"""Word documents (ECMA-376, transitional or strict): the main story, with changes accepted."""

import io
import zipfile

from lxml import etree

from stylonet.corpus.formats.reading import Reading

# Deleted and moved-away runs, reading aids, properties, and the second copy of a drawing.
_UNSEEN = ("del", "moveFrom", "rt", "pPr", "Fallback")
_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-", "p": "\n"}


def read(data: bytes) -> Reading:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = etree.fromstring(package.read("_rels/.rels"), parser)
        main = next(p.get("Target") for p in parts if p.get("Type", "").endswith("/officeDocument"))
        root = etree.fromstring(package.read(main.lstrip("/")), parser)
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNSEEN), with_tail=False)
    for hidden in root.iterfind(".//{*}r/{*}rPr/{*}vanish"):
        if not {"0", "false", "off"} & set(hidden.attrib.values()):
            for text in hidden.getparent().getparent().iter("{*}t"):
                text.text = ""
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end"), tag="{*}*"):
        if (tag := etree.QName(element).localname) == "t" and event == "start":
            pieces.append(element.text or "")
        elif tag in _SIGNS and (event == "start" or tag == "p"):
            pieces.append(_SIGNS[tag])
    return Reading("".join(pieces))
