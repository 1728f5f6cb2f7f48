"""Find a place in a text as it was written, from words that were cleaned."""

import numpy as np

from stylonet.reading.prints import skeleton
from stylonet.reading.text import WORD


class Places:
    def __init__(self, text: str) -> None:
        found = list(WORD.finditer(text))
        self._spans = np.array([word.span() for word in found], int).reshape(-1, 2)
        self._codes = np.array([_code(word[0]) for word in found], int)

    def find(self, quotation: str, share: float) -> tuple[int, int]:
        """The span that has most of its words in order, nearest that share of the way through."""
        codes = [_code(word) for word in WORD.findall(quotation)][: len(self._codes)]
        if not codes:
            return 0, 0
        starts = np.arange(len(self._codes) - len(codes) + 1)
        matched = sum(self._codes[starts + i] == code for i, code in enumerate(codes))
        best = np.argmax(matched - 3 * np.abs(starts / len(starts) - share))
        return int(self._spans[best, 0]), int(self._spans[best + len(codes) - 1, 1])


def _code(word: str) -> int:
    return hash(skeleton(word))
