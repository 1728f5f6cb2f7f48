"""TEI (P5, and P4): the words of the text's body, as its source has them."""

import re
from html import unescape
from html.entities import html5

from lxml import etree

from stylonet.reading.formats.markup import tag_of
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger


def _names(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


ROOTS = _names("tei tei.2 teicorpus teicorpus.2 text body ets eebo")
# What is not the author's text: that which stands between words, and that which may be inside one.
_APPARATUS = _names(
    "teiheader header idg standoff facsimile front back note notegrp speaker stage head castlist "
    "trailer byline docauthor signed figure figdesc bibl listbibl argument epigraph label formula "
    "space"
)
_MARKUP = _names("del surplus fw desc metamark index interp interpgrp wit witdetail rt listapp")
_EDITORS_PARTS = _names("notes footnotes endnotes apparatus index contents toc")
_DIVISIONS = _names("body div div1 div2 div3 div4 div5 div6 div7")
_BLOCKS = _DIVISIONS | _names(
    "p l lg sp ab item cell row line salute dateline opener closer postscript u text floatingtext"
)
_PARTS = _names("act scene prologue epilogue book part chapter letter poem canto")
_BREAKS = _names("lb pb cb milestone")
# Of the alternatives in a choice, the first of these: the source's spelling, less its misprints.
_PREFERRED = ("lem", "orig", "corr", "abbr", "sic", "rdg")
# Signs for where white space must go, for a landmark, and for a tagged word's start and end.
_JOIN, _MARK, _START, _STOP = "\uf8ff\uf8fe\uf8fd\uf8fc"
_JOINED = re.compile(rf"(?:(?<!\s)\s+|[-\u00ac\u00ad\u2010=]\s*)?({_MARK}?){_JOIN}\s*")
_TOUCHING = re.compile(rf"(?<=[{_STOP},;:.!?]){_START}")  # tagged words, which are still two


def read(root: etree._Element) -> Reading:
    walk = _Walk(root)
    walk.read(root, ())
    text = _JOINED.sub(r"\1", "".join(walk.pieces))
    text = _TOUCHING.sub(" ", text).replace(_START, "").replace(_STOP, "")
    offsets = [mark.start() - i for i, mark in enumerate(re.finditer(_MARK, text))]
    landmarks = list(zip(offsets, walk.landmarks, strict=True))
    included = [
        link.get("href", "") for link in root.iter("{http://www.w3.org/2001/XInclude}include")
    ]
    faults = {"entities": {"names": sorted(walk.unknown)}, "included": {"names": included}}
    return Reading(text.replace(_MARK, ""), landmarks, _author(root), faults, taken=walk.taken)


class _Walk:
    """Gathers the text's `pieces`, the names of its `landmarks`, the `unknown` entities, and
    what is `taken`."""

    def __init__(self, root: etree._Element) -> None:
        self.pieces: list[str] = []
        self.landmarks: list[str] = []
        self.unknown: set[str] = set()
        self.taken = Ledger()
        # A transcription of the pages repeats the text, and serves only where there is no other.
        has_text = root.find(".//{*}text") is not None
        self._skipped = _APPARATUS | ({"sourcedoc"} if has_text else set())
        self._parted = any(map(_part, root.iter()))
        dtd = root.getroottree().docinfo.internalDTD
        self._entities = {e.name: e.content for e in dtd.iterentities()} if dtd is not None else {}

    def read(self, element: etree._Element, place: tuple[str, ...]) -> None:
        tag = tag_of(element)
        kind = _kind(element)
        # An apparatus that points at its place stands beside a text that has its own reading.
        if tag in _MARKUP or tag == "gap" or (tag == "app" and element.get("from")):
            self._take(element)
            # An illegible letter leaves one word, but illegible words leave a gap.
            extent = f"{element.get('unit', '')} {element.get('extent', '')}"
            self.pieces.append(" " * (tag == "gap" and not re.search("letter|char", extent)))
            return
        if tag in self._skipped or (tag in _DIVISIONS and kind in _EDITORS_PARTS):
            self._take(element)
            self.pieces.append(" ")
            return
        if part := _part(element):
            earlier = sum(_part(other) == part for other in element.itersiblings(preceding=True))
            place = (*place, f"{part} {element.get('n') or earlier + 1}")
            self._mark(", ".join(place))
        elif tag == "pb" and element.get("n") and not self._parted:
            self._mark(f"page {element.get('n')}")
        before, after = _edges(element, tag)
        self.pieces.append(before)
        if tag in ("choice", "app", "rdggrp", "subst"):  # whose white space is only indentation
            readings = [child for child in element if tag_of(child) not in self._skipped | _MARKUP]
            chosen = readings if tag == "subst" else sorted(readings, key=_rank)[:1]
            for child in element:
                if child in chosen:
                    self.read(child, place)
                else:
                    self._take(child)
        else:
            self.pieces.append(element.text or "")
            for child in element:
                if child.tag is etree.Entity:
                    self._expand(child.name)
                else:
                    self.read(child, place)
                self.pieces.append(child.tail or "")
        self.pieces.append(after)

    def _take(self, element: etree._Element) -> None:
        if tag_of(element):
            self.taken.add(f"TEI's <{tag_of(element)}>", " ".join(element.itertext()))

    def _mark(self, name: str) -> None:
        self.landmarks.append(name)
        self.pieces.append(_MARK)

    def _expand(self, name: str) -> None:
        """A DTD is never fetched, but most of the names that one declares are ISO's."""
        if not (text := self._entities.get(name) or html5.get(f"{name};")):
            self.unknown.add(name)
        self.pieces.append(unescape(re.sub("<[^>]*>", "", text or "")))


def _kind(element: etree._Element) -> str:
    return str(element.get("type", "") if tag_of(element) else "").lower()


def _part(element: etree._Element) -> str:
    """The kind of part that it is, if any. Perseus gives that as a subtype."""
    kind = (
        (element.get("subtype") or _kind(element)).lower() if tag_of(element) in _DIVISIONS else ""
    )
    return kind if kind in _PARTS else ""


def _rank(reading: etree._Element) -> int:
    if tag_of(reading) == "rdggrp":
        return min(map(_rank, reading), default=len(_PREFERRED))
    return (*_PREFERRED, tag_of(reading)).index(tag_of(reading))


def _edges(element: etree._Element, tag: str) -> tuple[str, str]:
    """What parts an element from the text before and after it."""
    parent = element.getparent()
    if tag in _BREAKS:
        return _JOIN if element.get("break") == "no" else " " if tag == "milestone" else "\n", ""
    if tag == "w" and tag_of(parent) != "w":
        join = element.get("join")
        return _START * (join not in ("left", "both")), _STOP * (join not in ("right", "both"))
    if tag == "g" and "EOLhyphen" in element.get("ref", ""):
        return _JOIN, _JOIN
    if tag in _BLOCKS or (tag in ("quote", "q", "cit") and tag_of(parent) in _DIVISIONS):
        return "\n", "\n"
    return " " * (tag == "s"), ""


def _author(root: etree._Element) -> str | None:
    authors = root.findall("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author")
    if len(authors) != 1:
        return None
    etree.strip_elements(authors[0], "{*}idno", "{*}note", with_tail=False)
    named = authors[0].find("{*}persName")
    name = " ".join(" ".join((authors[0] if named is None else named).itertext()).split())
    return re.sub(r"\s*\(.*", "", name).replace(" ,", ",") or None  # ELTeC adds the dates
