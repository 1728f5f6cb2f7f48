"""Tell OCR errors from words that the known texts merely lack."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

# What stands in the file, and the letters that it may be for. Each goes one way only, or a clean
# text would look like a misreading of a damaged one.
_MISREADINGS = {"c": "e", "b": "h", "k": "h", "u": "n", "f": "st", "l": "ti"}
_MISREADINGS |= {"rn": "m", "li": "h", "cl": "d", "ii": "u", "ri": "n"}
_MISREADINGS |= {"1": "li", "0": "o", "5": "s"}
# Changes that OCR does not make. They show how many words lie so close to each other by chance.
_CONTROLS = {"d": "gm", "g": "rp", "m": "pt", "p": "ds", "r": "mt", "s": "d", "t": "r", "a": "e"}
# Of a text's different words. In clean novels of six languages, 98% of passages have under 0.016.
_MISREAD = 0.025
_FEWEST = 6
COMMONEST = 100


@dataclass(frozen=True)
class Proofreader:
    """`common` are the known texts' words, commonest first, and `words` those that look like a slip
    for one of them but are not."""

    common: list[str]
    words: list[str]

    @classmethod
    def fit(cls, common: list[str], real: set[str]) -> Proofreader:
        blank = cls(common, [])
        return cls(common, sorted(word for word in real if any(blank._kinds(word))))

    def slips(self, tally: Counter[str]) -> Counter[str]:
        return Counter({word: n for word, n in tally.items() if self._kinds(word)[0]})

    def is_damaged(self, tally: Counter[str]) -> bool:
        excess = sum(misread - control for misread, control in map(self._kinds, tally))
        return excess >= max(_FEWEST, _MISREAD * len(tally))

    def _kinds(self, word: str) -> tuple[bool, ...]:
        """Whether it is a known word misread, and whether it is one so changed by chance."""
        if (kinds := self._judged.get(word)) is None:
            undone = (_undone(word, changes) for changes in (_MISREADINGS, _CONTROLS))
            kinds = self._judged[word] = tuple(not self._vocabulary.isdisjoint(w) for w in undone)
        return kinds

    @cached_property
    def _judged(self) -> dict[str, tuple[bool, ...]]:
        return dict.fromkeys([*self.words, *self.common[:COMMONEST]], (False, False))

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self.common)


def _undone(word: str, changes: dict[str, str]) -> Iterator[str]:
    for at in range(len(word) if len(word) > 1 else 0):
        for seen in {word[at], word[at : at + 2]}:
            for meant in changes.get(seen, ""):
                yield word[:at] + meant + word[at + len(seen) :]
