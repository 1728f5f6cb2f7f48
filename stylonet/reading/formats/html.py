"""HTML, parsed as browsers do (the WHATWG standard)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger


def _epub(kinds: str) -> str:
    return ", ".join(f"[epub\\:type~={kind}]" for kind in kinds.split())


_NO_TEXT = """script, style, noscript, template, title, iframe, object, video, audio, canvas, svg,
    select, textarea, button, datalist, rp"""
# What is not the author's running text, by its cause.
_APPARATUS = {
    "hidden text": "dialog:not([open]), [hidden]",
    "deleted text": "del, s, strike",
    "reading aid": "rt",
    "navigation": "nav, aside, header, footer, [role=navigation]",
    "speaker or stage direction": ".speaker, .stage",
    "page or line number": f".pagenum, .linenum, [role=doc-pagebreak], {_epub('pagebreak')}",
    "note": f"""sup > a, a > sup, .footnote, .footnotes, .fnanchor, .sdfootnote, .sdfootnoteanc,
        [role=doc-noteref], [role=doc-footnote], [role=doc-endnotes],
        .MsoFootnoteReference, .MsoFootnoteText, .MsoEndnoteReference, .MsoEndnoteText,
        {_epub("noteref footnote footnotes endnote endnotes rearnote rearnotes")}""",
    "front or back matter": f""".pg-boilerplate, .MsoToc1, .MsoToc2, .MsoToc3, .MsoBibliography,
        [role=doc-toc], [role=doc-bibliography], [role=doc-index],
        {_epub("toc index bibliography titlepage copyright-page colophon imprint")}""",
    # What mail programs put around other people's words. An answer may stand between Gmail's.
    "quotation": """blockquote[type=cite], blockquote.gmail_quote, .gmail_attr, .moz-cite-prefix,
        div.gmail_quote:not(:has(> blockquote)), div.gmail_quote > blockquote,
        .moz-forward-container, .yahoo_quoted, .protonmail_quote""",
    "signature": ".gmail_signature, .gmail_signature_prefix, .moz-signature, #Signature",
    "header": "table.header-part1, table.header-part2",
}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<([A-Za-z][\w:-]*+)(\s[^<>]*?)?(?<=[\s\w\"'])/>")  # as XHTML has them
# The elements that the standard's rendering section does not set in line.
_BLOCKS = frozenset(
    """address article blockquote br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu ol
    p plaintext pre search section summary table td th tr ul xmp""".split()  # noqa: SIM905
)
_TAG = re.compile(r"<(/?)([a-z][^\s<>/]*+)", re.IGNORECASE)
_UNNESTED = frozenset(
    """a area base br col dd dt embed hr img input li link meta option p param rp rt source td th tr
    track wbr""".split()  # noqa: SIM905
)
_IN_LINE = frozenset(["b", "em", "i", "span", "strong", "tbody", "thead", "u"])
_OPENING = re.compile(r"<([A-Za-z][\w:]*+)([^<>]*+>)?")
_STEPS = 300_000_000  # of the parser through open elements, which take it a second or two


class Piece(NamedTuple):
    """Some `text`, with the `tag` of the element that holds it or whose edge it is."""

    text: str
    tag: str
    is_edge: bool = False
    linked: bool = False
    heading: str = ""


def with_strays_escaped(markup: str) -> str:
    """For prose with some tags in it. A "<" is the writer's own, as in "x<y", unless it opens a tag
    that is closed, has attributes, or is a usual one. A parser would lose the words after it."""
    tags = _BLOCKS | _UNNESTED | _IN_LINE | set(re.findall(r"</(\w+)", markup.lower()))

    def escaped(found: re.Match[str]) -> str:
        name, rest = found.groups("")
        is_tag = "=" in rest or "/" in rest or (rest.strip() == ">" and name.lower() in tags)
        return found[0] if is_tag else f"&lt;{found[0][1:]}"

    return _OPENING.sub(escaped, markup)


def parse(markup: str) -> LexborHTMLParser:
    markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup.removeprefix("\ufeff"))
    _check_nesting(markup)
    return LexborHTMLParser(markup)


def text_of(markup: str, taken: Ledger, quoted: str = "") -> Reading:
    """`quoted` selects more that is not the writer's own."""
    page = parse(markup)
    return reading_of(list(pieces(page.body, unwanted(page, quoted), taken)), taken)


def reading_of(found: list[Piece], taken: Ledger) -> Reading:
    """Its headings are its landmarks."""
    return Reading.of_parts(((piece.heading, piece.text) for piece in found), taken=taken)


def lines_of(markup: str, taken: Ledger, in_mail: bool = False) -> str:
    """In the lines that a browser would show. In mail every block quotation is someone else's, and
    a mark stays in its place, as in plain mail."""
    page = parse(markup)
    lines = [""]
    for piece in pieces(page.body, unwanted(page, "blockquote" * in_mail), taken):
        if piece.tag == "pre" and not piece.is_edge:
            first, *rest = piece.text.split("\n")
            lines[-1:] = [lines[-1] + first, *rest]
        elif not piece.is_edge:
            lines[-1] += re.sub(r"[ \t\n]+", " ", piece.text)
        elif piece.tag == "taken quotation":
            lines += [">", ""] if in_mail else [""]
        elif piece.tag in ("td", "th"):
            lines[-1] += " "
        elif piece.tag == "br" or lines[-1].strip():
            lines.append("")
    return "\n".join(line.lstrip() for line in lines)


def unwanted(page: LexborHTMLParser, quoted: str = "") -> dict[int, str]:
    """The elements to leave out, each with its cause. Skipping them is linear in their number,
    where removing them one by one is not."""
    causes = {n.mem_id: cause for cause, css in _APPARATUS.items() for n in page.css(css)}
    for styled in page.css("[style]"):
        if _HIDDEN.search(styled.attrs["style"] or ""):
            causes[styled.mem_id] = "hidden text"
    node = page.css_first("#divRplyFwdMsg")  # Outlook puts the earlier message after this
    while node:
        causes[node.mem_id] = "earlier message"
        node = node.next
    causes |= {node.mem_id: "quotation" for node in (page.css(quoted) if quoted else [])}
    return causes | {node.mem_id: "" for node in page.css(_NO_TEXT)}


def pieces(root: LexborNode | None, causes: Mapping[int, str], taken: Ledger) -> Iterator[Piece]:
    pending: list[tuple[LexborNode, str, bool] | Piece] = [(root, "", False)] if root else []
    while pending:
        if isinstance(item := pending.pop(), Piece):
            yield item
            continue
        node, holder, linked = item
        tag = node.tag or ""
        if (cause := causes.get(node.mem_id)) is not None:
            if cause:
                taken.add(cause, node.text(separator=" "))
            if tag in _BLOCKS:
                yield Piece("\n", f"taken {cause}", is_edge=True)
        elif node.is_text_node:
            yield Piece(node.text_content or "", holder, linked=linked)
        else:
            if tag in ("h1", "h2") and holder not in ("h1", "h2"):
                yield Piece("", tag, heading=" ".join(node.text().split())[:60])
            if tag in _BLOCKS:
                yield Piece("\n", tag, is_edge=True)
                pending += [Piece("\n", tag, is_edge=True)] * (tag != "br")
            holder = tag if tag in _BLOCKS and holder not in ("pre", "h1", "h2") else holder
            linked = linked or (tag == "a" and "href" in node.attrs)
            children = reversed(list(node.iter(include_text=True)))
            pending += [(child, holder, linked) for child in children]


def _check_nesting(markup: str) -> None:
    """For each tag the parser looks through all that are open, so a kilobyte of zipped tags that
    are never closed could keep it for minutes."""
    if markup.count("<") ** 2 < _STEPS:
        return
    opened: list[str] = []
    counts = Counter[str]()
    steps = 0
    for tag in _TAG.finditer(markup):
        name = tag[2].lower()
        if tag[1] and counts[name]:
            closed = ""
            while closed != name:
                closed = opened.pop()
                counts[closed] -= 1
        elif not tag[1] and name not in _UNNESTED:
            opened.append(name)
            counts[name] += 1
        if (steps := steps + len(opened)) > _STEPS + 100 * tag.start():
            raise ValueError("its elements are nested too deeply")
