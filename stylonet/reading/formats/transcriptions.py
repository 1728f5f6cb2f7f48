"""ALTO and PAGE, in which OCR programs and Transkribus give the lines of a scanned page."""

import re

from lxml import etree

from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger

_MARGINS = ("{*}TopMargin", "{*}BottomMargin", "{*}LeftMargin", "{*}RightMargin")
# PAGE's own kinds of region, and those of the SegmOnto vocabulary.
_NOT_TEXT = re.compile(
    r"(?i)header|footer|page-number|catch-word|signature-mark|marginalia|footnote|endnote|toc-entry"
    r"|(?:RunningTitle|Numbering|QuireMarks|MarginText|Stamp|DigitizationArtefact)Zone"
)


def alto(root: etree._Element) -> Reading:
    labels = {tag.get("ID"): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}
    taken = Ledger()
    pages = []
    for number, sheet in enumerate(root.iter("{*}Page"), 1):
        texts = []
        for block in sheet.iter("{*}TextBlock"):
            text = "".join(map(_alto_line, block.iter("{*}TextLine")))
            kinds = (labels.get(tag, "") for tag in block.get("TAGREFS", "").split())
            if any(map(_NOT_TEXT.match, kinds)) or list(block.iterancestors(*_MARGINS)):
                taken.add("margin", text)
            else:
                texts.append(text)
        pages.append((f"page {number}", "".join(texts)))
    return Reading.of_parts(pages, taken=taken)


def _alto_line(line: etree._Element) -> str:
    words = list(line.iter("{*}String"))
    text = " ".join(word.get("CONTENT", "") for word in words)
    broken = line.find("{*}HYP") is not None or (words and words[-1].get("SUBS_TYPE") == "HypPart1")
    return text.rstrip("-\u00ac") + "\u00ad\n" if broken else f"{text}\n"


def page(root: etree._Element) -> Reading:
    order = _reading_order(root)
    taken = Ledger()
    texts = []
    for region in sorted(
        root.iter("{*}TextRegion", "{*}TableCell"), key=lambda r: _place(r, order)
    ):
        text = "".join(f"{_page_line(line)}\n" for line in region.iterfind("{*}TextLine"))
        if not text.strip() and region.find("{*}TextRegion") is None:
            text = f"{_transcribed(region)}\n"
        # Transkribus keeps a region's kind in an attribute of its own.
        kinds = [region.get("type", ""), *re.findall(r"type:([\w-]+)", region.get("custom", ""))]
        if any(map(_NOT_TEXT.match, kinds)):
            taken.add("margin", text)
        else:
            texts.append(text)
    return Reading("".join(texts), taken=taken)


def _reading_order(root: etree._Element) -> dict[str, int]:
    def regions(group: etree._Element) -> list[str]:
        members = sorted(group, key=_index)
        return [group.get("regionRef", ""), *(name for m in members for name in regions(m))]

    names = [name for group in root.iter("{*}ReadingOrder") for name in regions(group) if name]
    return {name: i for i, name in enumerate(names)}


def _place(region: etree._Element, order: dict[str, int]) -> int:
    """One that the reading order leaves out goes with the region that holds it, or else last."""
    names = (element.get("id") for element in (region, *region.iterancestors()))
    return next((order[name] for name in names if name in order), len(order))


def _page_line(line: etree._Element) -> str:
    return _transcribed(line) or " ".join(map(_transcribed, line.iterfind("{*}Word")))


def _transcribed(element: etree._Element) -> str:
    """Of several transcriptions, the one with the lowest index is the main one."""
    main = min(element.iterfind("{*}TextEquiv"), key=_index, default=None)
    return "" if main is None else main.findtext("{*}Unicode") or ""


def _index(element: etree._Element) -> int:
    return int(element.get("index", 0))
