"""Chats and posts that were exported as JSON. In each channel, a day counts as one thread."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from stylonet.reading.formats.reading import Message, NotProseError, Reading, day_and_time, decode
from stylonet.reading.messages.replies import in_post
from stylonet.reading.taken import Ledger

Record = dict[str, Any]

_ASSIGNMENT = re.compile(r"\A\s*window\.YTD\.[\w.]+ *=")  # which makes a script of X's JSON
_TYPED_IN_SLACK = (None, "thread_broadcast", "me_message", "file_share")
_NOT_TYPED_IN_TELEGRAM = {"blockquote": "quotation", "pre": "code"}
_NOT_TYPED_IN_TELEGRAM |= dict.fromkeys(["link", "bot_command"], "link")


class Entry(NamedTuple):
    """A record's fields, under the same names for every program. If it is not its sender's own,
    `cause` says what it is."""

    text: str | None
    time: str | float | None
    name: str | None = None
    id: str | int | None = None
    cause: str = ""


def _telegram(m: Record, taken: Ledger) -> Entry:
    pieces = []
    for part in [m["text"]] if isinstance(m["text"], str) else m["text"]:
        if isinstance(part, str):
            pieces.append(part)
        elif cause := _NOT_TYPED_IN_TELEGRAM.get(part["type"]):
            taken.add(cause, part["text"])
        else:
            pieces.append(part["text"])
    cause = "repost" if "forwarded_from" in m else "notice" * (m["type"] != "message")
    time = m.get("date") or m.get("date_unixtime")
    return Entry("".join(pieces), time, m["from"], m.get("from_id"), cause)


def _discord(m: Record, taken: Ledger) -> Entry:
    """DiscordChatExporter names the types of message that Discord's own API numbers."""
    author = m["author"]
    typed = m["type"] in ("Default", "Reply", 0, 19)
    notice = not typed or author.get("isBot") or author.get("bot")
    text = taken.take("link", r"<(?:@[!&]?|#|a?:\w+:)\d+>", m["content"])
    name = author.get("name") or author.get("username")
    return Entry(text, m["timestamp"], name, author.get("id"), "notice" * bool(notice))


def _discord_package(m: Record, _: Ledger) -> Entry:
    return Entry(m["Contents"], m["Timestamp"])


def _slack(m: Record, taken: Ledger) -> Entry:
    text = re.sub(r"<[a-z]+:[^<>|]+\|([^<>]+)>", r"\1", m["text"])  # a link's label was typed
    text = unescape(taken.take("link", r"<[^<>]+>", text))
    notice = m.get("subtype") not in _TYPED_IN_SLACK or m.get("bot_id")
    name = (m.get("user_profile") or {}).get("real_name")
    return Entry(text, m["ts"], name, m.get("user"), "notice" * bool(notice))


def _messenger(m: Record, _: Ledger) -> Entry:
    """It writes each byte of UTF-8 as a character. Its own words on a call or a shared link stand
    where a message's would."""
    name = _rejoined(m["sender_name"])
    text = _rejoined(m.get("content", ""))
    announced = "share" in m and text.startswith((f"{name.partition(' ')[0]} ", "You sent "))
    typed = m.get("type", "Generic") in ("Generic", "Share")
    notice = announced or not typed or "call_duration" in m or m.get("is_unsent")
    return Entry(text, m["timestamp_ms"] / 1000, name, cause="notice" * bool(notice))


def _encrypted_messenger(m: Record, _: Ledger) -> Entry:
    cause = "notice" * bool(m.get("isUnsent") or m.get("type") == "placeholder")
    return Entry(m.get("text"), m["timestamp"] / 1000, m["senderName"], cause=cause)


def _x(m: Record, taken: Ledger) -> Entry:
    """X itself adds the names of those answered, and a link to a picture or a quoted post."""
    text = unescape(m["full_text"])
    text = taken.take("link", r"\A(?:@\w+ )+|https?://t\.co/\w+", text)
    user = m.get("user") or {}
    return Entry(text, m["created_at"], user.get("screen_name"), user.get("id"))


# A record is known by these keys.
_LAYOUTS: dict[tuple[str, ...], Callable[[Record, Ledger], Entry]] = {
    ("type", "from", "text", "date"): _telegram,
    ("type", "from", "text", "date_unixtime"): _telegram,
    ("type", "author", "content", "timestamp"): _discord,
    ("ID", "Timestamp", "Contents"): _discord_package,
    ("type", "ts", "text"): _slack,
    ("sender_name", "timestamp_ms"): _messenger,
    ("senderName", "timestamp"): _encrypted_messenger,
    ("full_text", "created_at", "id_str"): _x,
}


def is_export(data: bytes) -> bool:
    return any(_layout(record) for _, record in _records(_parsed(data)))


def read(data: bytes) -> Reading:
    messages = []
    damaged = []
    for number, (channel, record) in enumerate(_records(_parsed(data)), 1):
        if layout := _layout(record):
            try:
                messages.append(_message(record, layout, channel))
            except LookupError, TypeError, AttributeError:
                damaged.append(f"message {number}")
    if not messages:
        raise NotProseError("it is no export of Telegram, Discord, Slack, Messenger or X")
    messages.sort(key=lambda m: m.time or 0)  # some programs put the newest first
    return Reading.of_messages(messages, faults={"damaged": {"names": damaged}})


def directory_of(path: Path) -> Path:
    """The file that names an export's senders. X keeps it beside the posts, and Slack above."""
    return (
        path.with_name("account.js") if path.suffix == ".js" else path.parent.parent / "users.json"
    )


def names(data: bytes) -> dict[str, str]:
    """By their ids. The owner of an archive of X has none on his posts."""
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        people = _parsed(data)
        if "account" in people[0]:
            return {"": people[0]["account"]["username"]}
        return {p["id"].lower(): p.get("real_name") or p["name"] for p in people}
    return {}


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(_ASSIGNMENT.sub("", decode(data)))
    except ValueError as error:
        lines = getattr(error, "msg", "") == "Extra data"
        if not lines and re.search(rb'"messages"\s*:\s*\[|window\.YTD\.tweets?\.part\d+ =', data):
            raise  # an export that was cut short
        return None


def _records(export: Any) -> Iterator[tuple[int, Record]]:
    """With the number of their channel, since Telegram can put all of them in one file."""
    chats = export.get("chats") if isinstance(export, dict) else None
    for number, chat in enumerate(chats.get("list", []) if isinstance(chats, dict) else [export]):
        records = chat.get("messages") if isinstance(chat, dict) else chat
        for record in records if isinstance(records, list) else []:
            if isinstance(record, dict):
                yield number, inner if isinstance(inner := record.get("tweet"), dict) else record


def _layout(record: Record) -> Callable[[Record, Ledger], Entry] | None:
    return next((read for keys, read in _LAYOUTS.items() if all(k in record for k in keys)), None)


def _message(record: Record, layout: Callable[[Record, Ledger], Entry], channel: int) -> Message:
    taken = Ledger()
    entry = layout(record, taken)
    text = entry.text or ""
    if entry.cause:
        taken.add(entry.cause, text)
    text = "" if entry.cause else in_post(text, taken)
    day, time = day_and_time(_moment(entry.time))
    return Message(
        text,
        entry.name or "",
        str(entry.id or "").lower(),
        day,
        links=(f"{channel} {day}",),
        time=time,
        taken=tuple(taken),
    )


def _moment(time: str | float | None) -> datetime | None:
    def of_seconds(seconds: str) -> datetime:
        return datetime.fromtimestamp(float(seconds), UTC)

    for parse in (of_seconds, datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError, OSError):
            return parse(str(time))
    return None


def _rejoined(text: str) -> str:
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text
