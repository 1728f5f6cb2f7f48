"""Plain text, and what is often saved under that name."""

import re

from stylonet.reading.formats import chat, mail, rtf, treebank
from stylonet.reading.formats.reading import Reading, decode

_CITED = re.compile(r"(?m)^<[^<>\n]*\d[^<>\n]*>")  # as Tesserae's lines are


def read(data: bytes) -> Reading:
    text = decode(data)
    opening = text[:5000].lstrip()
    if opening.startswith("{\\rtf"):
        return rtf.read(data)
    if treebank.TOKEN.search(opening):
        return treebank.read(data)
    if chat.is_whatsapp(opening):
        return chat.whatsapp(text)
    if mail.has_headers(opening):
        return mail.read(data if b"charset=" in data else text.lstrip().encode())
    return mail.if_a_reply(_CITED.sub("", text) if _CITED.match(opening) else text)
