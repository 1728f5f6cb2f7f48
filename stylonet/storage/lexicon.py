"""The spelling of models of format 3, and of references of format 2.

Their terms are words in the spelling of a lexicon, so a text must be counted in it too. They also
guessed at a word's variants from its frequency, and that is left out.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from stylonet.features.folding import INNER_HYPHEN
from stylonet.reading.text import WORD, plain

_ANDS = ("and", "und", "et", "e", "y", "och", "og", "és", "en")
_SHAPES = str.maketrans("ϲϹςيىكۀةأإآ", "σΣσییکههااا")
_ALIKE = str.maketrans("vjѣіѳ", "uiеиф", "'ъ")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]+")
_ELIDED = re.compile(r"'(?<!\w')([Tt])(is|was|were|will|would)\b")
_CONTRACTED = re.compile(r"\b(?:[A-Za-z]+'(?:t|ll|re|ve|m|s|d)|[Cc]annot)\b(?!')")
_ENDINGS = {"n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'m": " am"}
_ENDINGS |= {"'d": "ed", "'s": "s"}
_IRREGULAR = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}
_IRREGULAR |= {"ain't": "ain't", "let's": "let us"}
_IRREGULAR |= {
    f"{w}'s": f"{w} is" for w in ("it", "he", "she", "that", "there", "here", "what", "who")
}
_IRREGULAR |= {f"{w}'d": f"{w} would" for w in ("i", "you", "he", "she", "we", "they", "who")}


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """The `uses` of words in lower case. `names` are those that usually have a capital."""

    uses: dict[str, int]
    names: Sequence[str]
    kind: str = "lexicon"

    def fold(self, text: str) -> str:
        if not text.isascii():
            text = _GREEK.sub(lambda found: _unaccented(found[0]), text.translate(_SHAPES))
        text = _ELIDED.sub(r"it \2", INNER_HYPHEN.sub(" ", text))
        text = _CONTRACTED.sub(lambda found: _in_full(found[0]), text)
        ampersand = max(_ANDS, key=lambda word: self.uses.get(word, 0))
        if ampersand in self.uses:
            text = text.replace(" & ", f" {ampersand} ")
        return WORD.sub(lambda found: self._word(found[0]), text)

    def _word(self, word: str) -> str:
        lower = word.lower()
        usual = lower if lower in self.uses else self._by_letters.get(_letters(lower))
        if usual is None:
            return _plainest(word)
        return usual.capitalize() if usual in self._names else usual

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        """The commonest word that has them."""
        return {_letters(word): word for word in sorted(self.uses, key=self.uses.__getitem__)}

    @cached_property
    def _names(self) -> set[str]:
        return set(self.names)


def _letters(word: str) -> str:
    return plain(word).translate(_SHAPES).translate(_ALIKE)


@lru_cache(maxsize=2**16)
def _plainest(word: str) -> str:
    lower = re.sub(r"(.)\1+", r"\1", plain(word).replace("v", "u").replace("j", "i"))
    lower = re.sub("σ$", "ς", lower.removesuffix("e") if len(lower) > 4 else lower)
    return lower.capitalize() if word[0].isupper() else lower


def _unaccented(word: str) -> str:
    letters = (c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    return re.sub("σ$", "ς", "".join(letters))


def _in_full(word: str) -> str:
    if (lower := word.lower()) in _IRREGULAR:
        return _IRREGULAR[lower]
    ending = next((e for e in _ENDINGS if lower.endswith(e)), "")
    return word[: -len(ending)] + _ENDINGS[ending] if ending else word
