"""Tell OCR errors and an old edition's spellings from words that the known texts merely lack."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

COMMONEST = 100
# What stands in the file, and the letters that it may be for. Each goes one way only, or a clean
# text would look like a misreading of a damaged one.
_MISREADINGS = {"c": "e", "b": "h", "k": "h", "u": "nv", "f": "st", "l": "ti"}
_MISREADINGS |= {"rn": "m", "li": "h", "cl": "d", "vv": "w", "ii": "u", "ri": "n"}
_MISREADINGS |= {"1": "li", "0": "o", "5": "s"}
# Changes that OCR does not make. They show how many words lie so close to each other by chance.
_CONTROLS = {"d": "gm", "g": "rp", "m": "pt", "p": "ds", "r": "mt", "s": "d", "t": "r", "a": "e"}
# Of a text's different words. In clean novels of six languages, 98% of passages have under 0.016.
_MISREAD, _FEWEST = 0.025, 6
_NONE = frozenset[str]()


@dataclass(frozen=True)
class Speller:
    """`common` are the known texts' words, commonest first, and `words` those that look like a slip
    for one of them but are not. In a sound text, slips make up no more than the share `bar`."""

    common: list[str]
    words: list[str]
    bar: float

    @classmethod
    def fit(cls, common: list[str], real: Iterable[str], read: int) -> "Speller":
        """The `real` words were found in so many `read`. The fewer, the more are missing."""
        blank = cls(common, [], 0.05 + 0.07 * 1000 / (1000 + read))
        return replace(blank, words=sorted(filter(blank._kinds, real)))

    def slips(self, tally: Counter[str]) -> Counter[str]:
        return Counter({w: n for w, n in tally.items() if self._kinds(w) - {"control"}})

    def is_damaged(self, tally: Counter[str]) -> bool:
        slips, words = self.slips(tally), tally.total()
        kinds = Counter(kind for word in tally for kind in self._kinds(word))
        if kinds["misread"] - kinds["control"] >= max(_FEWEST, _MISREAD * len(tally)):
            return True
        # One frequent word that the known texts lack, such as "she", is no sign of damage.
        spread = sum(min(n, max(2, words // 200)) for n in slips.values())
        return len(slips) >= 2 * _FEWEST + 4 * kinds["control"] and spread > self.bar * words

    def _kinds(self, word: str) -> frozenset[str]:
        """Whether it is a known word misread, or so changed by chance, or one letter off."""
        if (kinds := self._judged.get(word)) is None:
            tests = {
                "misread": self._vocabulary.intersection(_undone(word, _MISREADINGS)),
                "control": self._vocabulary.intersection(_undone(word, _CONTROLS)),
                "near": len(word) <= 8 and self._gaps.intersection(_gaps(word)),
            }
            kinds = self._judged[word] = frozenset(filter(tests.get, tests)) or _NONE
        return kinds

    @cached_property
    def _judged(self) -> dict[str, frozenset[str]]:
        return dict.fromkeys([*self.words, *self.common[:COMMONEST]], _NONE)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self.common)

    @cached_property
    def _gaps(self) -> set[tuple[str, str]]:
        return {gap for word in self.common[:COMMONEST] if len(word) > 1 for gap in _gaps(word)}


def _undone(word: str, changes: dict[str, str]) -> Iterator[str]:
    for at in range(len(word) if len(word) > 1 else 0):
        for seen in {word[at], word[at : at + 2]}:
            for meant in changes.get(seen, ""):
                yield word[:at] + meant + word[at + len(seen) :]


def _gaps(word: str) -> list[tuple[str, str]]:
    return [(word[:i], word[i + 1 :]) for i in range(len(word))]
