"""TEI (P5, and P4): the words of the text's body, as its source has them."""

import re
from html.entities import html5

from lxml import etree

from stylonet.corpus.formats.reading import NotProseError, Reading


def _names(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


_ROOTS = _names("TEI TEI.2 teiCorpus teiCorpus.2 text body ETS EEBO")
_APPARATUS = _names(
    "teiHeader HEADER standOff facsimile front back note noteGrp speaker stage head castList fw "
    "trailer byline docAuthor signed del surplus figure figDesc gap desc bibl listBibl argument "
    "epigraph label metamark index interp interpGrp wit witDetail rt formula"
)
_BLOCKS = _names(
    "p l lg sp ab div div1 div2 div3 div4 item cell row line salute dateline opener closer "
    "postscript u s text floatingText"
)
_BREAKS = _names("lb pb cb")
# Of the alternatives in a choice, the first of these: the source's spelling, less its misprints.
_PREFERRED = ("orig", "corr", "abbr", "lem")
_JOIN = "\uf8ff"  # stands where the white space on both sides must go
_MARK = "\uf8fe"  # stands at a landmark


def read(data: bytes) -> Reading:
    root = _parse(data)
    if _tag(root) not in _ROOTS:
        raise NotProseError(f"it is XML, but not TEI: it opens with <{_tag(root)}>")
    # A transcription of the pages repeats the text, and serves only where there is no other.
    skipped = _APPARATUS | ({"sourceDoc"} if root.find(".//{*}text") is not None else set())
    pieces: list[str] = []
    names: list[str] = []
    scenes = any(div.get("type", "").lower() in ("act", "scene") for div in root.iter("{*}div"))

    def walk(element: etree._Element, place: tuple[str, ...]) -> None:
        tag = _tag(element)
        if tag in skipped:
            return
        kind = element.get("type", "").lower()
        if tag == "div" and kind in ("act", "scene"):
            earlier = sum(
                other.get("type") == element.get("type")
                for other in element.itersiblings(preceding=True)
            )
            place = (*place, f"{kind} {element.get('n') or earlier + 1}")
            names.append(", ".join(place))
            pieces.append(_MARK)
        elif tag == "pb" and element.get("n") and not scenes:
            names.append(f"page {element.get('n')}")
            pieces.append(_MARK)
        before, after = _edges(element, tag)
        pieces.append(before)
        if tag in ("choice", "app", "rdgGrp"):
            readings = [child for child in element if _tag(child) not in skipped]
            for child in sorted(readings, key=lambda child: _tag(child) not in _PREFERRED)[:1]:
                walk(child, place)
        else:
            pieces.append(element.text or "")
            for child in element:
                if child.tag is etree.Entity:  # a DTD is never fetched, but most names are ISO's
                    pieces.append(html5.get(f"{child.name};", " "))
                else:
                    walk(child, place)
                pieces.append(child.tail or "")
        pieces.append(after)

    walk(root, ())
    text = re.sub(rf"(?:(?<!\s)\s+|-\s*)?({_MARK}?){_JOIN}\s*", r"\1", "".join(pieces))
    offsets = [mark.start() - i for i, mark in enumerate(re.finditer(_MARK, text))]
    return Reading(text.replace(_MARK, ""), list(zip(offsets, names, strict=True)), _author(root))


def _parse(data: bytes) -> etree._Element:
    def parser(resolve: bool | str) -> etree.XMLParser:
        return etree.XMLParser(
            resolve_entities=resolve,
            no_network=True,
            collect_ids=False,
            remove_comments=True,
            remove_pis=True,
        )

    try:
        return etree.fromstring(data.lstrip(), parser("internal"))
    except etree.XMLSyntaxError:  # its entities are declared elsewhere, and stay as they are
        return etree.fromstring(data.lstrip(), parser(False))


def _tag(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _edges(element: etree._Element, tag: str) -> tuple[str, str]:
    """What parts an element from the text before and after it."""
    if tag in _BREAKS:
        return _JOIN if element.get("break") == "no" else "\n", ""
    if tag == "w" and _tag(element.getparent()) != "w":
        join, previous = element.get("join", ""), element.getprevious()
        # Words that touch are still two, but a mark before a word is set as the file has it.
        touches = (
            previous is not None
            and _tag(previous) == "w"
            and "right" not in previous.get("join", "")
        )
        return " " * (touches and join not in ("left", "both")), ""
    if tag == "g" and "EOLhyphen" in element.get("ref", ""):
        return _JOIN, _JOIN
    return ("\n", "\n") if tag in _BLOCKS - {"s"} else (" ", "") if tag == "s" else ("", "")


def _author(root: etree._Element) -> str | None:
    authors = root.findall("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author")
    if len(authors) != 1:
        return None
    etree.strip_elements(authors[0], "{*}idno", "{*}note", with_tail=False)
    named = authors[0].find("{*}persName")
    name = " ".join(" ".join((authors[0] if named is None else named).itertext()).split())
    return re.sub(r"\s*\(.*", "", name).replace(" ,", ",") or None  # ELTeC adds the dates
