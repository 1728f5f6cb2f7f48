"""What a format's reader gives, and the one way from bytes to text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import chardet

from stylonet.reading.taken import Ledger, Taken


class Message(NamedTuple):
    """`links` are its own identifier and those that it answers, which tie a thread together.
    `address` may be an id, and `time` is in seconds since 1970."""

    text: str
    name: str
    address: str = ""
    date: str | None = None
    links: tuple[str, ...] = ()
    subject: str = ""
    time: float | None = None
    taken: tuple[Taken, ...] = ()
    is_mail: bool = False


@dataclass(frozen=True)
class Reading:
    """The author's words. `landmarks` are offsets in the text with a name, such as a page or a
    scene. `author` is whom the file itself names. `faults` are the kinds and facts of notes on what
    could not be read. Mail and chat have `messages`, each with what was `taken` from it."""

    text: str
    landmarks: list[tuple[int, str]] = field(default_factory=list)
    author: str | None = None
    faults: dict[str, dict[str, Any]] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    taken: Ledger = field(default_factory=Ledger)

    @classmethod
    def of_messages(cls, messages: Iterable[Message], **fields: Any) -> Reading:
        messages = list(messages)
        return cls("\n".join(m.text for m in messages), messages=messages, **fields)

    @classmethod
    def of_parts(cls, parts: Iterable[tuple[str, str]], **fields: Any) -> Reading:
        """From each part's name and text. One without a name goes on from the one before."""
        names, texts = zip(("", ""), *parts, strict=True)
        starts = accumulate(map(len, texts), initial=0)
        landmarks = [(start, name) for start, name in zip(starts, names, strict=False) if name]
        return cls("".join(texts), landmarks, **fields)

    def edited(self, edit: Callable[[str], str]) -> Reading:
        """With the landmarks kept in their places."""
        edges = pairwise([0, *(start for start, _ in self.landmarks), len(self.text)])
        names = ["", *(name for _, name in self.landmarks)]
        new = Reading.of_parts(zip(names, (edit(self.text[a:b]) for a, b in edges), strict=True))
        return replace(self, text=new.text, landmarks=new.landmarks)


class NotProseError(ValueError):
    """A sound file that is no text, such as a catalogue. In a folder it is passed over."""


def day_and_time(sent: datetime | None) -> tuple[str | None, float | None]:
    """For a `Message`. A time without a zone is taken as UTC."""
    if not sent:
        return None, None
    return sent.date().isoformat(), sent.replace(tzinfo=sent.tzinfo or UTC).timestamp()


def decode(data: bytes) -> str:
    """With no byte-order mark, and one kind of line end."""
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ValueError("it holds binary data, not text")
    return even_line_ends(data.decode(encoding).removeprefix("\ufeff"))


def even_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
