"""Where sentences start."""

import numpy as np

from stylonet.features.tokens import Tokens
from stylonet.reading.text import STOPS

_TITLES = {"Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Rev", "Col", "Gen", "Capt", "Mme", "Mlle"}


def sentence_starts(tokens: Tokens) -> np.ndarray:
    """Whether each of ``tokens.words`` opens a sentence.

    It does after a stop, unless it is in lower case or the stop ends a title or an initial.
    """

    def where(test: list[bool]) -> np.ndarray:
        return np.array(test, bool)[tokens.ids]

    types = tokens.types
    short = where([t in _TITLES or (len(t) == 1 and t.isupper() and t != "I") for t in types])
    stops = where([t in STOPS for t in types])
    stops[1:] &= ~(short[:-1] & where([t == "." for t in types])[1:])
    is_word = where([t[0].isalpha() for t in types])
    starts = np.diff(np.cumsum(stops)[is_word], prepend=0) > 0
    starts &= ~where([t[0].islower() for t in types])[is_word]
    words = tokens.words
    starts[words.bounds[:-1][words.sizes > 0]] = True
    return starts
