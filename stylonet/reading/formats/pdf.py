"""PDF, page by page, without page numbers or running heads."""

import io
import logging
import re
from collections import Counter

from pypdf import PdfReader

from stylonet.reading.formats.limits import FILE_LIMIT, MB
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger

_ROMAN = r"(?=[ivxlc])(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"[-\u2013\u2014\[( ]*(?:(?i:page|p\.|seite|página|pagina) ?)?"
    rf"(?:\d+|{_ROMAN}|(?=..){_ROMAN.upper()})"
    r"(?: ?(?:of|/|von|de|di|sur) ?\d+)?[-\u2013\u2014\]). ]*"
)
_RUNNING = 3  # pages, and a fifth of them all, that a head or foot must stand on


def read(data: bytes) -> Reading:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # the pages it gives up on are counted
    pages = []
    length = 0
    for page in PdfReader(io.BytesIO(data)).pages:
        text = page.extract_text()
        if (length := length + len(text)) > FILE_LIMIT:
            raise ValueError(f"its text is over the limit of {FILE_LIMIT // MB} MB a file")
        pages.append([line for line in map(str.strip, text.splitlines()) if line])

    # A running head may carry the page number, so digits are not compared.
    edges = Counter(key for lines in pages for key in set(map(_key, lines[:2] + lines[-2:])))
    running = {key for key, n in edges.items() if n >= max(_RUNNING, len(pages) / 5)}
    texts = []
    taken = Ledger()
    for lines in pages:
        for edge in (0, -1) * 3:
            if lines and (_PAGE_NUMBER.fullmatch(lines[edge]) or _key(lines[edge]) in running):
                taken.add("page number or running head", lines.pop(edge))
        texts.append("".join(f"{line}\n" for line in lines))
    faults = {"blank_pages": {"blank": texts.count(""), "pages": len(pages)}} if "" in texts else {}
    parts = ((f"page {i}", text) for i, text in enumerate(texts, 1))
    return Reading.of_parts(parts, faults=faults, taken=taken)


def _key(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()
