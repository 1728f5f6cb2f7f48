"""The language of some texts."""

from collections.abc import Sequence
from threading import Thread

lazy import py3langid

from stylonet.reading.text import excerpt

_TEXTS = 20  # the most that are looked at
_READ = 12_000  # characters of them all
# What a language's older or informal writing is taken for.
_TAKEN_FOR = {
    "ar": ("ary", "arz"),
    "en": ("pcm",),
    "no": ("da", "nn"),
    "sr": ("bs", "hr"),
    "zh": ("wuu", "yue"),
}


def load_early() -> None:
    """The model is slow to unpack, which another core can do while a run reads its texts."""
    Thread(target=py3langid.classify, args=[""], daemon=True).start()


def language_of(texts: Sequence[str], characters: int = _READ) -> str:
    """Its code, with which the names of its kinds of writing begin."""
    some = sorted(texts)[:: len(texts) // _TEXTS + 1]
    found, _ = py3langid.classify(" ".join(excerpt(text, characters // len(some)) for text in some))
    return next((code for code, others in _TAKEN_FOR.items() if found in others), found)
