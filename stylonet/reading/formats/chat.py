"""The exports of WhatsApp and Telegram. A day's messages count as one thread."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from stylonet.reading.formats.reading import Message, NotProseError, Reading, decode

_STAMP = re.compile(
    r"(?m)^[ \u200e]*\[?(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})\.?,?\s+(?:à |um )?"
    r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[^\W\d]\.?\s?[^\W\d]\.?)?(?:\]|\s[-\u2013])\s"
)
_TITLE = re.compile(r"(?:[^\n]{0,79}[^\n.:!?]\n+){1,3}")
_SAID = re.compile(r"(?s)([^:\n]{1,60}):\s(.*)")
# WhatsApp's own words stand in angle brackets or after an invisible mark.
_NO_WORDS = re.compile(
    r"(?s)\u200e.*|<[^<>]+>|null|(?:This message was|You) deleted(?: this message)?\.?"
    r"|\S+\.\w{3,4} \([^()]+\)|(?:image|video|audio|sticker|GIF|document) omitted|Missed \w+ call"
)
_NOT_TYPED = ("blockquote", "link", "pre", "bot_command")


def is_whatsapp(opening: str) -> bool:
    """A short title may stand above it, but no prose that merely quotes a chat."""
    said = [s for s in _STAMP.finditer(opening) if _SAID.match(opening, s.end())]
    titled = len(said) > 1 and _TITLE.fullmatch(opening, 0, said[0].start())
    return bool(_STAMP.match(opening) or titled)


def whatsapp(text: str) -> Reading:
    _, *cells = _STAMP.split(text.replace("\u00a0", " "))
    entries = list(zip(*(cells[i::4] for i in range(4)), strict=True))
    firsts, seconds = (max(int(entry[i]) for entry in entries) for i in (0, 1))
    said = []
    for a, b, c, line in entries:
        year = c if len(c) == 4 else f"20{c}"
        # Where nothing shows which is the day and which the month, only the year is kept.
        month, day = (b, a) if firsts > 12 else (a, b)
        date = f"{year}-{month:0>2}-{day:0>2}" if max(firsts, seconds) > 12 else year
        date = f"{a}-{b:0>2}-{c:0>2}" if len(a) == 4 else date
        name, words = found.groups() if (found := _SAID.match(line.strip())) else ("", "")
        words = re.sub(r" ?\u200e?<[^<>]+>$", "", words.strip())  # it was edited
        typed = "" if _NO_WORDS.fullmatch(words) else words
        said.append(
            Message(typed, name.strip("\u200e\u202a\u202c~\u202f "), "", date, (f"{a} {b} {c}",))
        )
    return chat_of(said)


def read(data: bytes) -> Reading:
    """Telegram's JSON, of one chat or of all."""
    export = json.loads(decode(data)) if b'"messages"' in data else None
    chats = export.get("chats", {}).get("list", [export]) if isinstance(export, dict) else []
    entries = [(i, m) for i, chat in enumerate(chats) for m in chat.get("messages", [])]
    if not any(isinstance(m, dict) and "from" in m and "date" in m for _, m in entries):
        raise NotProseError("it is JSON, but no export of Telegram's")
    return chat_of(
        Message(_typed(m), m.get("from") or m.get("from_id", ""), "", day, (f"{i} {day}",))
        for i, m in entries
        for day in [m.get("date", "")[:10]]
    )


def _typed(message: dict[str, Any]) -> str:
    text = message.get("text", "")
    if message.get("type") != "message" or "forwarded_from" in message:
        return ""
    parts = [text] if isinstance(text, str) else text
    return "".join(
        p if isinstance(p, str) else p["text"] * (p["type"] not in _NOT_TYPED) for p in parts
    )


def chat_of(entries: Iterable[Message]) -> Reading:
    entries = list(entries)
    said = [m for m in entries if m.text.strip() and m.name]
    left_out = +Counter(
        {"time stamps": len(entries), "media, forwards and notices": len(entries) - len(said)}
    )
    return Reading("\n".join(m.text for m in said), messages=said, left_out=left_out)
