"""What a format's reader gives, and the one way from bytes to text."""

from dataclasses import dataclass, field

import chardet


@dataclass(frozen=True)
class Reading:
    """The author's words. `landmarks` are offsets in the text with a name, such as a page or a
    scene. `author` is whom the file itself names, and `notes` say what could not be read."""

    text: str
    landmarks: list[tuple[int, str]] = field(default_factory=list)
    author: str | None = None
    notes: list[str] = field(default_factory=list)


class NotProseError(ValueError):
    """A sound file that is no text, such as a catalogue. In a folder it is passed over."""


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ValueError("it holds binary data, not text")
    return data.decode(encoding)
