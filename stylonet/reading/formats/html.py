"""HTML, parsed as browsers do (the WHATWG standard)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from stylonet.reading.formats import chat, mail
from stylonet.reading.formats.reading import Message, Reading, decode

# What is not shown, or is not the author's running text.
_APPARATUS = """
    script, style, noscript, template, title, iframe, object, video, audio, canvas, svg, select,
    textarea, button, datalist, dialog:not([open]), [hidden], del, s, strike, rt, rp,
    nav, aside, header, footer, [role=navigation], .pg-boilerplate, .speaker, .stage,
    sup > a, a > sup, .footnote, .footnotes, .fnanchor, .pagenum, [role=doc-pagebreak],
    [role=doc-noteref], [role=doc-footnote], [role=doc-endnotes],
    .MsoFootnoteReference, .MsoFootnoteText, .MsoEndnoteReference, .MsoEndnoteText,
    .sdfootnote, .sdfootnoteanc, .MsoToc1, .MsoToc2, .MsoToc3, .MsoBibliography, .linenum,
    [role=doc-toc], [role=doc-bibliography], [role=doc-index]
"""
_APPARATUS += "".join(
    f", [epub\\:type~={kind}]"
    for kinds in (
        "noteref footnote footnotes endnote endnotes rearnote rearnotes pagebreak toc",
        "index bibliography titlepage copyright-page colophon imprint",
    )
    for kind in kinds.split()
)
# What mail programs put around other people's words, and around signatures.
_QUOTED = """
    .gmail_quote, .gmail_signature, blockquote[type=cite], .moz-cite-prefix, .moz-signature,
    .moz-forward-container, .yahoo_quoted, .protonmail_quote, #Signature,
    #divRplyFwdMsg, #divRplyFwdMsg ~ *, table.header-part1, table.header-part2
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
    markup, left_out = decode(data), Counter[str]()
    if "from_name" in markup and (messages := list(_telegram(markup))):
        return chat.chat_of(messages)
    page = text_of(markup, left_out)
    lines = re.sub(r"\n\s*\n", "\n", page.text).lstrip()
    if mail.has_headers(lines[:5000]):  # a message that was saved as a page
        return mail.read(mail.with_body(lines).encode())
    reply = mail.if_a_reply(lines)
    return replace(reply if reply.left_out else page, left_out=left_out + reply.left_out)


def _telegram(markup: str) -> Iterator[Message]:
    """A message without a name goes on from the one before."""
    name = ""
    for message in LexborHTMLParser(markup).css(".message.default > .body"):
        own = {node.attrs.get("class") or "": node for node in message.iter()}
        name = own["from_name"].text(deep=False).strip() if "from_name" in own else name
        stamp = next((n.attrs.get("title") or "" for key, n in own.items() if "date" in key), "")
        day = "-".join(stamp[:10].split(".")[::-1])
        text = text_of(own["text"].html or "", quoted="blockquote").text if "text" in own else ""
        yield Message(text, name, "", day, (day,))


def text_of(markup: str, left_out: Counter[str] | None = None, quoted: str = "") -> Reading:
    """Its headings are its landmarks. `quoted` selects more that is not the writer's own."""
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", markup.removeprefix("\ufeff")))
    others = page.css(", ".join(filter(None, [_QUOTED.strip(), quoted])))
    if left_out is not None and others:
        left_out["quotations"] += 1
    # Skipping is linear in their number, where removing them one by one is not.
    skipped = {node.mem_id for node in (*page.css(_APPARATUS.strip()), *others)}
    skipped |= {n.mem_id for n in page.css("[style]") if _HIDDEN.search(n.attrs["style"] or "")}
    pieces: list[tuple[str, str]] = []
    pending: list[LexborNode | None] = [page.body] if page.body else []
    while pending:
        if (node := pending.pop()) is None:  # the end of a block
            pieces.append(("", "\n"))
        elif node.is_text_node:
            pieces.append(("", node.text_content or ""))
        elif node.mem_id not in skipped:
            if node.tag in ("h1", "h2"):
                pieces.append((" ".join(node.text().split())[:60], ""))
            edge = [None] * (node.tag in _BLOCKS)
            pending += [*edge, *reversed(list(node.iter(include_text=True))), *edge]
    return Reading.of_parts(pieces)
