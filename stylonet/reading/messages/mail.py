"""Mail: a message or a mailbox, and in each message only what its sender wrote."""

import email
import email.errors
import email.header
import email.utils
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message as Mail

from stylonet.reading.formats.reading import (
    Message,
    NotProseError,
    Reading,
    day_and_time,
    decode,
    even_line_ends,
)
from stylonet.reading.messages import replies
from stylonet.reading.messages.earlier import Envelope, is_answer
from stylonet.reading.messages.signs import ADDRESS, is_long_work
from stylonet.reading.taken import Ledger
lazy from stylonet.reading.formats.html import lines_of

_HEADERS = re.compile(r"(From \S+ .*\d{4}.*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}")
_MACHINES = {"message-id", "received", "mime-version", "content-type"}  # which nobody types
# Not every archive escapes a line of the text that starts with "From".
_SEPARATOR = re.compile(
    rb"(?m)^From (?:(?=.*\w{3} \w{3} +\d+ \d+:\d\d).*\n|.*\n(?=From:|[\w-]+:.*\n(?:[ \t]|[\w-]+:)))"
)
_ESCAPED = re.compile(r"(?m)^(>.*\n|.*:\n)?>(From .*)(?=(\n>)?)")
_APPLES_LENGTH = re.compile(rb"(\d+) *\n")  # of an .emlx file's message, which a plist follows
_VIA = re.compile(r" \(?via .*")
_COMMENTED = re.compile(
    r"([^()<>@]*?(?:@| at )[^()<>]{0,200}) \((.*)\)"
)  # ann at example.org (Ann Reed)


def begins_as_mail(text: str) -> bool:
    """A story may open with a memo. Mail has an address or a date, and if it is as long as a book,
    then also headers that only a program writes."""
    if not (block := _HEADERS.match(text[:50_000].lstrip())):
        return False
    names = set(re.findall(r"(?m)^([\w-]+):", block[0].lower()))
    if block[1] or ("from" in names and names & _MACHINES):
        return True
    typed = names & {"date", "sent"} or ADDRESS.search(block[0])
    return bool("from" in names and typed and not is_long_work(text))


def with_body(text: str) -> str:
    """With an empty line after the headers, where a page has none."""
    return _HEADERS.sub(r"\g<0>\n", text.lstrip(), 1)


def read(data: bytes) -> Reading:
    messages = []
    damaged: list[str] = []
    for number, raw in enumerate(_split(data), 1):
        bad_headers: list[str] = []
        try:
            messages.append(_message(email.message_from_bytes(raw), bad_headers))
        except ValueError, LookupError, RecursionError, email.errors.MessageError:
            damaged.append(f"message {number}")
        else:
            damaged += [f"part of the {name} line of message {number}" for name in bad_headers]
    if not messages:
        raise NotProseError("it holds no sound message with a From line")
    return Reading.of_messages(messages, faults={"damaged": {"names": damaged}})


def _split(data: bytes) -> Iterator[bytes]:
    if length := _APPLES_LENGTH.match(data):
        data = data[length.end() :][: int(length[1])]
    data = re.sub(rb"\r\r\n|\r\n?", b"\n", data).removeprefix(b"\xef\xbb\xbf").lstrip()
    return filter(bytes.strip, _SEPARATOR.split(data) if data.startswith(b"From ") else [data])


def _message(mail: Mail, bad_headers: list[str]) -> Message:
    def header(name: str) -> str:
        try:
            parts = email.header.decode_header(mail.get(name, ""))
            text = "".join(p if isinstance(p, str) else _text(p, charset) for p, charset in parts)
        except ValueError, email.errors.HeaderParseError:
            bad_headers.append(name)
            text = re.sub(r"=\?\S*\?=", "", str(mail[name]))
        return " ".join(text.split())

    name, address = _person(header("From"))
    if not name and not address:
        raise ValueError("it has no sender")
    # A list that puts its own address in the sender's place may keep his in another header.
    if _VIA.search(name) or (name and address and f":{address}>" in header("List-Post").lower()):
        name = _VIA.sub("", name).strip("'\" ")
        others = map(_person, map(header, ("X-Original-From", "Reply-To", "Cc")))
        address = next((own for called, own in others if called == name and own != address), "")
    date = header("Date") or header("Sent") or None
    time = None
    with suppress(ValueError, OverflowError):
        date, time = day_and_time(email.utils.parsedate_to_datetime(date or ""))
    subject = header("Subject")
    answered = header("In-Reply-To") + header("References")
    links = tuple(re.findall(r"<[^<>]+>", header("Message-ID") + answered))
    taken = Ledger()
    envelope = Envelope(subject, name, answers=bool(answered) or is_answer(subject))
    text = replies.in_mail(_body(mail, taken), envelope, taken)
    return Message(text, name, address, date, links, subject, time, tuple(taken), is_mail=True)


def _person(header: str) -> tuple[str, str]:
    """A name and an address. The library would split "Ash, Ann" at its comma, and does not know
    the addresses that archives disguise."""
    if commented := _COMMENTED.fullmatch(header):
        address, name = commented.groups()
    elif "<" in header:
        name, _, address = header.rpartition("<")
        address = address.partition(">")[0]
    elif "[mailto:" in header:
        name, _, address = header.rstrip("]").partition("[mailto:")
    else:
        name, address = ("", header) if re.search(r"@|^\S+ at \S+\.\S+$", header) else (header, "")
    name = email.utils.unquote(name.strip()).strip()
    return name, address.replace(" at ", "@").strip().lower()


def _body(part: Mail, taken: Ledger) -> str:
    kind = part.get_content_type()
    content = part.get_payload()
    if kind.startswith("multipart/") and isinstance(content, list):
        texts = (_body(inner, taken) for inner in content if isinstance(inner, Mail))
        if kind.endswith("alternative"):
            return next(filter(str.strip, texts), "")
        return "\n".join(texts)
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        taken.add("attachment", part.get_filename() or kind, words=0)
        return ""
    data = part.get_payload(decode=True)
    text = _text(data, part.get_content_charset()) if isinstance(data, bytes) else ""
    text = even_line_ends(text)
    if kind == "text/html":
        return lines_of(text, taken, in_mail=True)
    if str(part.get_param("delsp", "")).lower() == "yes":  # RFC 3676: a space ends a broken line
        text = re.sub(r"(?m)(?<!^--) \n(?!>)", "", text)
    return _ESCAPED.sub(_unescaped, text) if ">From " in text else text


def _unescaped(found: re.Match[str]) -> str:
    """A mailbox writes ">From" for "From". Beside a quotation or below a colon, it is quoted."""
    return found[0] if found[1] or found[3] else found[2]


def _text(data: bytes, charset: str | None) -> str:
    """Mail often names no encoding, or the wrong one."""
    with suppress(LookupError, UnicodeError):
        return data.decode(charset or "utf-8")
    return decode(data)
