"""Plain text."""

from stylonet.corpus.formats.reading import Reading, decode


def read(data: bytes) -> Reading:
    text = decode(data)
    if text.startswith("{\\rtf"):
        raise ValueError("it is rich text (RTF), despite its name")
    return Reading(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
