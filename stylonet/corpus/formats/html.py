"""HTML, parsed as browsers do (the WHATWG standard)."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from stylonet.corpus.formats.reading import Reading, decode

# What is not shown, or is not the author's running text.
_APPARATUS = """
    script, style, noscript, template, title, iframe, object, video, audio, canvas, svg, select,
    textarea, button, datalist, dialog:not([open]), [hidden], del, s, strike, rt, rp,
    nav, aside, header, footer, [role=navigation], .pg-boilerplate, .speaker, .stage,
    sup > a, a > sup, .footnote, .footnotes, .fnanchor, .pagenum, [role=doc-pagebreak],
    [role=doc-noteref], [role=doc-footnote], [role=doc-endnotes],
    .MsoFootnoteReference, .MsoFootnoteText, .MsoEndnoteReference, .MsoEndnoteText,
    .sdfootnote, .sdfootnoteanc
"""
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<([A-Za-z][\w:-]*)(\s[^<>]*?)?(?<=[\s\w\"'])/>")  # as XHTML has them
# The elements that the standard's rendering section does not set in line.
_BLOCKS = frozenset(
    """address article blockquote br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu ol
    p plaintext pre search section summary table td th tr ul xmp""".split()  # noqa: SIM905
)


def read(data: bytes) -> Reading:
    return Reading(text_of(decode(data)))


def text_of(markup: str) -> str:
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", markup.removeprefix("\ufeff")))
    # Skipping is linear in their number, where removing them one by one is not.
    skipped = {node.mem_id for node in page.css(_APPARATUS.strip())}
    skipped |= {n.mem_id for n in page.css("[style]") if _HIDDEN.search(n.attrs["style"] or "")}
    pieces: list[str] = []
    pending: list[LexborNode | None] = [page.body] if page.body else []
    while pending:
        if (node := pending.pop()) is None:  # the end of a block
            pieces.append("\n")
        elif node.is_text_node:
            pieces.append(node.text_content or "")
        elif node.mem_id not in skipped:
            edge = [None] * (node.tag in _BLOCKS)
            pending += [*edge, *reversed(list(node.iter(include_text=True))), *edge]
    return "".join(pieces)
