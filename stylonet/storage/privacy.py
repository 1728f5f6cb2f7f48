"""People share models and references, so the notes that are saved quote no text and name nobody
who was left out."""

import re
from collections.abc import Callable, Sequence

from stylonet.notes import Note, note
from stylonet.storage.codecs import Codec

# The notes that say how far to trust a model. They name only its own writers and texts.
_SAVED = {
    *("shortened", "thinned", "pooled", "shared_passages", "duplicates", "single_work"),
    *("damaged_author", "genre", "date", "known_writers"),
    *("few_writers", "one_writer", "misfits"),
}
# Earlier formats kept every note, as its sentence alone. These quoted passages, named senders, or
# listed the guesses of the respelling.
_EARLIER = re.compile(
    "Taken out of|Left out, as they sent|Not candidates, as|Not read, as|.* to one spelling"
)


def shareable(notes: Sequence[str]) -> list[str]:
    """A note that is only a sentence was saved before, and so is fit to be."""
    return _keeping(notes, lambda n: not isinstance(n, Note) or n.kind in _SAVED)


def from_earlier(notes: Sequence[str]) -> list[str]:
    return _keeping(notes, lambda n: not _EARLIER.match(n))


def _keeping(notes: Sequence[str], fit: Callable[[str], bool]) -> list[str]:
    kept = [*filter(fit, notes), *note("not_saved") * (not all(map(fit, notes)))]
    return list(map(str, kept))


NOTES = Codec(lambda notes, _: shareable(notes), lambda notes, _: notes)
