"""Mail: a message or a mailbox, and in each message only what its sender wrote."""

import email
import email.header
import email.utils
import re
import tempfile
from collections import Counter
from contextlib import closing, suppress
from email.message import Message as Mail
from pathlib import Path

from stylonet.reading.formats.reading import Message, Reading, decode

_HEADERS = re.compile(r"(?:From \S+ .*\d{4}.*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}")
_SAYS = r"(?:wrote|writes|said|schrieb.*|écrit ?|escribió|scritto|escreveu|schreef.*|skrev.*|@.*):"
# The line that introduces a quotation may be wrapped.
_QUOTED = re.compile(
    rf"(?m)(?:^(?:(?:On|Am|Le|El|In article) .*\n)?.*{_SAYS}[ \t]*\n\s*)?(?:^[ \t]*>.*\n?)+"
)
# A bare ">" may be a quotation mark that OCR misread.
_REPLY = re.compile(
    r"(?im)\n(?:>[ >].*\n>|>(?<=:\n>) |>(?<=:\n\n>) |\n?>(?:(?<=wrote:\n>)|(?<=wrote:\n\n>))|-- \n"
    r"|-+ ?(?:original|forwarded) message ?-+|begin forwarded message"
    r"|from: .*\n(?:sent|date|to): |on .{10,120}\d:\d\d.{1,120}wrote:$)"
)
_EARLIER = re.compile(
    r"(?ms)^\*?(?:From|Von|De) ?:[^\n]*\n\*?(?:Sent|Date|To|Gesendet|Envoyé) ?:.*"
)
_SIGNATURE = re.compile(r"(?ms)^(?:-- ?|_{20,}|Sent from my [^\n]{1,40}|Get Outlook for [^\n]+)$.*")


def has_headers(opening: str) -> bool:
    block = _HEADERS.match(opening)
    names = set(re.findall(r"(?m)^([\w-]+):", block[0].lower())) if block else set()
    return "from" in names and bool(names & {"date", "sent", "subject", "to", "message-id"})


def with_body(text: str) -> str:
    """With an empty line after the headers, where a page has none."""
    return _HEADERS.sub(r"\g<0>\n", text, 1)


def read(data: bytes) -> Reading:
    left_out = Counter[str]()
    data = re.sub(rb"\r\r\n|\r\n?", b"\n", data).removeprefix(b"\xef\xbb\xbf").lstrip()
    mails = _mailbox(data) if data.startswith(b"From ") else [email.message_from_bytes(data)]
    if not any(mail["From"] for mail in mails):
        raise ValueError("it is not mail, as no message has a From line")
    messages = [_message(mail, left_out) for mail in mails]
    return Reading("\n".join(m.text for m in messages), messages=messages, left_out=left_out)


def if_a_reply(text: str) -> Reading:
    """Mail is often saved without its headers, and is then known by what it quotes."""
    left_out = Counter[str]()
    if _REPLY.search(f"\n{text}"):
        text = own_words(text, left_out)
    return Reading(text, left_out=left_out)


def own_words(text: str, left_out: Counter[str]) -> str:
    """A reply may stand above, below or among the lines that it quotes."""
    import quotequail

    text, quoted = _QUOTED.subn("\n", re.sub(r"(?m)^>(?=From )", "", text))
    (_, text), *forwarded = quotequail.quote(text, limit=len(text) + 1, quote_intro_line=True)
    text, copied = _EARLIER.subn("", text)
    text, signed = _SIGNATURE.subn("", text)
    left_out += {
        "quotations": quoted,
        "earlier messages": len(forwarded) + copied,
        "signatures": signed,
    }
    return text


def _mailbox(data: bytes) -> list[Mail]:
    import mailbox

    with tempfile.TemporaryDirectory() as scratch:  # since it reads only from a path
        (path := Path(scratch, "mbox")).write_bytes(data)
        with closing(mailbox.mbox(path)) as box:
            return list(box)


def _message(mail: Mail, left_out: Counter[str]) -> Message:
    name, address = email.utils.parseaddr(sender := _header(mail, "From"))
    if "@" not in address or "," in sender.partition("<")[0]:  # which it splits at the comma
        name, _, address = (part.strip(' "<>') for part in sender.partition("<"))
    date = written = _header(mail, "Date") or _header(mail, "Sent") or None
    with suppress(ValueError, TypeError):
        date = email.utils.parsedate_to_datetime(str(written)).date().isoformat()
    ids = " ".join(_header(mail, key) for key in ("Message-ID", "In-Reply-To", "References"))
    left_out["headers"] += 1
    text = own_words(_body(mail, left_out).replace("\r\n", "\n"), left_out)
    links = tuple(re.findall(r"<[^<>]+>", ids))
    return Message(text, name, address.lower(), date, links, _header(mail, "Subject"))


def _header(mail: Mail, name: str) -> str:
    parts = email.header.decode_header(mail.get(name, ""))
    return " ".join("".join(p if isinstance(p, str) else _text(p, c) for p, c in parts).split())


def _body(part: Mail, left_out: Counter[str]) -> str:
    kind, content = part.get_content_type(), part.get_payload()
    if kind.startswith("multipart/") and isinstance(content, list):
        texts = (_body(inner, left_out) for inner in content if isinstance(inner, Mail))
        return (
            next(filter(str.strip, texts), "") if kind.endswith("alternative") else "\n".join(texts)
        )
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        left_out["attachments"] += 1
        return ""
    data = part.get_payload(decode=True)
    text = _text(data, part.get_content_charset()) if isinstance(data, bytes) else ""
    if kind == "text/html":
        from stylonet.reading.formats.html import text_of

        return text_of(text, left_out, "blockquote").text
    return text


def _text(data: bytes, charset: str | None) -> str:
    """Mail often names no encoding, or the wrong one."""
    with suppress(LookupError, UnicodeError):
        return data.decode(charset or "utf-8")
    return decode(data)
