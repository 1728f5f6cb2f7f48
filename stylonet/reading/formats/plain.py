"""Plain text, and what is often saved under that name."""

import re
from html import unescape
from html.entities import html5

from stylonet.reading.formats import rtf, subtitles, treebank
from stylonet.reading.formats.reading import Reading, decode
from stylonet.reading.messages import mail, replies, whatsapp
from stylonet.reading.taken import Ledger

_CITED = re.compile(r"(?m)^<[^<>\n\d]*+\d[^<>\n]*>")  # as Tesserae's lines are
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{1,32}));")


def read(data: bytes) -> Reading:
    text = decode(data)
    opening = text[:5000].lstrip()
    if opening.startswith("{\\rtf"):
        return rtf.read(data)
    if treebank.TOKEN.search(opening):
        return treebank.read(data)
    if subtitles.OPENING.match(opening):
        return subtitles.read(data)
    if whatsapp.is_chat(text):
        return whatsapp.chat(text)
    if mail.begins_as_mail(text):
        return mail.read(data if b"charset=" in data else text.lstrip().encode())
    return prose(text, Ledger())


def prose(text: str, taken: Ledger) -> Reading:
    """A file's text or a table's cell, which must come out alike."""
    if "&" in text:  # left over from a web page
        text = _ENTITY.sub(_character, text)
    if _CITED.match(text[:5000].lstrip()):
        text = taken.take("line numbers", _CITED, text)
    return Reading(replies.if_pasted(text, taken), taken=taken)


def _character(entity: re.Match[str]) -> str:
    return html5.get(f"{entity[1]};", entity[0]) if entity[1] else unescape(entity[0])
