"""What each term adds to a line of an account, and which terms a reader is shown."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import regex

from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, STEM
from stylonet.features.written import Written
from stylonet.reading.text import as_written
from stylonet.settings import FamilyName

Term = tuple[str, FamilyName, tuple[float, ...]]  # as counted, and writers' rates
# Words and the usual marks, but no initial, number, masked name or piece of a broken word.
_LEGIBLE = regex.compile(
    r"(?:(?:[\p{L}\p{M}'/]{2,}|[aeiouyAIàèéÀвикосуя]|\p{Lo}\p{M}*|[,;:.?!])(?: |$))+"
)


@dataclass(frozen=True, slots=True)
class Clue:
    """`push` is in log odds, for the chosen author. Rates are per 1,000.

    `author_rates` are the candidates' in their order; against a stranger, the chosen one's and the
    other writers'. A `scarce` term counts because the text has less of it than is usual.
    """

    term: str
    family: FamilyName
    push: float
    rate: float
    author_rates: tuple[float, ...]
    scarce: bool = False


class Reader:
    """Shows a text's terms as it writes them, or else as the `known` texts do."""

    def __init__(self, texts: Counts, counts: Counts, text: int, known: Written) -> None:
        self._counts = counts
        self._text = text
        self._known = known
        self.lower = texts.texts[text].lower()
        own = texts.words_by_text.rows(np.array([text])).uses()
        self._forms = Written.of(own.items(), counts.spelling).before(known)

    def shown(self, term: str, family: FamilyName) -> str | None:
        """A word's beginning is shown as the word that the text uses, if it has one."""
        if FAMILIES[family].kind == "letters":  # whose table is too slow to make for each text
            return self._known.term(term, family)
        if family != "stems":
            return self._forms.term(term, family) if self._forms.has(term, family) else None
        if len(term) < STEM:
            return self.shown(term, "words")
        word = self._counts.words_by_text.commonest_starting(term, self._text)
        return word and self.shown(word, "words")


@dataclass(frozen=True)
class Line:
    """One line of some texts' accounts. `pushes` and `rates` are [texts, terms], and `describe`
    takes the same two numbers."""

    pushes: np.ndarray
    rates: np.ndarray
    usual: np.ndarray
    readers: list[Reader]
    describe: Callable[[int, int], Term]

    def strongest(self, text: int, side: float, most: int) -> list[Clue]:
        """Those that push with the sign of `side`, the strongest first."""
        push = self.pushes[text] * np.sign(side)
        tried = min(2 * most, len(push))  # since some will not be fit to show
        ends = np.sort(np.argpartition(-push, tried - 1)[:tried])
        order = ends[np.argsort(-push[ends], kind="stable")].tolist()
        clues = (self._clue(text, i) for i in order if push[i] > 0)
        return [clue for clue in clues if clue][:most]

    def _clue(self, text: int, i: int) -> Clue | None:
        """A word that the text capitalises may have been masked as a name, and must not be said to
        be absent."""
        key, family, theirs = self.describe(text, i)
        reader = self.readers[text]
        rate = float(self.rates[text, i])
        term = reader.shown(key, family)
        maybe_masked = FAMILIES[family].masks and not rate
        if not term or (maybe_masked and as_written(term).lower() in reader.lower):
            return None
        scarce = bool(rate < self.usual[i])
        return Clue(term, family, float(self.pushes[text, i]), 1000 * rate, theirs, scarce)


def legible(family: FamilyName, terms: list[str]) -> np.ndarray:
    """Whether a reader could look each term up."""
    if FAMILIES[family].kind != "words" and family != "stems":
        return np.ones(len(terms), bool)
    return np.array([bool(_LEGIBLE.fullmatch(term)) for term in terms], bool)


def borne_out(pushes: np.ndarray, excess: np.ndarray, favour: np.ndarray) -> np.ndarray:
    """Whether a reader can check each push against the rates shown beside it: an `excess` of a
    term that the author's rate is in `favour` of should speak for him."""
    return pushes * excess * favour > 0
