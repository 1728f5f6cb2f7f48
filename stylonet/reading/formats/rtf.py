"""Rich text."""

from stylonet.reading.formats.reading import Reading


def read(data: bytes) -> Reading:
    from striprtf.striprtf import rtf_to_text

    if b"{\\rtf" not in data[:20]:
        raise ValueError("it is not rich text")
    return Reading(rtf_to_text(data.decode("latin-1"), errors="replace"))
