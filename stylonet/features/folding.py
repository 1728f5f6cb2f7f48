"""Count each word under a key that any edition of it shares, so that none can pass for a hand.

The folding is fixed: a word's key follows from its letters and its language, and nothing is
guessed. Keys are for counting, and readers are shown words as they were written.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

from stylonet.reading.text import WORD, excerpt, plain

# Letters that are one in every edition but for their shape: sigmas, and Arabic's and Persian's.
SHAPES = str.maketrans("ϲςيىكۀةأإآ", "σσییکههااا")
INNER_HYPHEN = re.compile(r"-(?<=[^\W\d]-)(?=[^\W\d])")
_BARE_WORD = re.compile(r'("?)([A-Za-z]+)([,.;:!?"]*)')  # as most chunks are, and quick to match
_COMMON = 15_000  # words whose capitals are dropped
_READ = 20_000_000  # characters from which they are learned


class Spelling(Protocol):
    """What a text is counted under: a `Folding`, or that of a model of an earlier format."""

    @property
    def kind(self) -> str: ...

    def fold(self, text: str) -> str: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True, eq=False, repr=False)
class Folding:
    """Printers differ in their capitals, so the `common` keys lose theirs. Any other word keeps
    its first, as it may be a name."""

    language: str
    common: Sequence[str] = ()
    kind: str = "fixed"

    @classmethod
    def fit(cls, language: str, texts: Sequence[str]) -> Folding:
        """Who wrote the texts plays no part."""
        chunks: Counter[str] = Counter()
        for text in texts:
            chunks.update(excerpt(text, _READ // len(texts)).split(" "))
        uses: Counter[str] = Counter()
        lower: Counter[str] = Counter()
        for chunk, n in chunks.items():
            for word in WORD.findall(chunk):
                key = _key(language, word.lower())
                uses[key] += n
                lower[key] += n * word.islower()
        common = [key for key, n in lower.items() if n >= 3 and 5 * n >= uses[key]]
        return cls(language, sorted(common, key=lambda key: (-uses[key], key))[:_COMMON])

    def fold(self, text: str) -> str:
        return " ".join(map(self._fold_chunk, text.split(" ")))

    @cached_property
    def _fold_chunk(self) -> Callable[[str], str]:
        """What lies between two spaces recurs, and is folded once."""
        common = set(self.common)
        ampersand = _key(self.language, _table(self.language).get("ampersand", "&"))

        def word(written: str) -> str:
            key = _key(self.language, written.lower())
            if written[0].isupper() and key.partition(" ")[0] not in common:
                return key.capitalize()
            return key

        @lru_cache(maxsize=2**18)
        def chunk(text: str) -> str:
            if bare := _BARE_WORD.fullmatch(text):
                return bare[1] + word(bare[2]) + bare[3]
            if text == "&":
                return ampersand
            return WORD.sub(lambda found: word(found[0]), INNER_HYPHEN.sub(" ", text))

        return chunk


def key_of(word: str, spelling: Spelling | None) -> str:
    """For a word in lower case. Without a spelling, words are counted as they are written."""
    return spelling.fold(word).lower() if spelling else word


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _table(language: str) -> dict[str, Any]:
    return _tables().get(language, {})


@cache
def _patterns(language: str, step: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in _table(language).get(step, ())]


@cache
def _letters(language: str) -> dict[int, str]:
    return {ord(old): new for old, new in _table(language).get("letters", "").split()}


@lru_cache(maxsize=2**18)
def _key(language: str, word: str) -> str:
    for pattern, replacement in _patterns(language, "contractions"):
        word = pattern.sub(replacement, word)
    return " ".join(_single_key(language, part) for part in word.replace("'", "").split())


def _single_key(language: str, word: str) -> str:
    table = _table(language)
    if word in table.get("words", ()):
        return table["words"][word]
    word = word.translate(SHAPES)
    if not table.get("accents", True):
        word = plain(word)
    word = word.translate(_letters(language))
    for pattern, replacement in _patterns(language, "rules"):
        word = pattern.sub(replacement, word)
    return word
