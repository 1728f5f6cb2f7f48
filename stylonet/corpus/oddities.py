"""Find a text that is set unlike the rest, so that its setting is not taken for a style."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Literal

from stylonet.corpus.documents import Document
from stylonet.corpus.text import excerpt

Oddity = Literal["encoding", "repetition", "language", "damage"]
CAUSES: dict[Oddity, str] = {
    "encoding": "has garbled characters, as from a wrong or mixed encoding (save it as UTF-8)",
    "repetition": "repeats a few words over and over",
    "language": "seems to be in another language than the known texts, or not to be running text",
    "damage": "misspells many common words, as OCR errors or another edition's spelling do",
}

_COMMON = 100
_READ = 20_000  # characters
_FEWEST = 20  # words; fewer show nothing
_NO_MARKS = str.maketrans(dict.fromkeys(string.punctuation + "\u2013\u2014\u2026\u00ab\u00bb", " "))
# What one encoding makes of another's bytes: accented letters and symbols, several in a row.
_GARBLED = re.compile("[\x80-\u024f\u02c6-\u02dd\u2020-\u2022\u2030-\u25ff]{2,}|\ufffd")
# UTF-8's curly quotes and western accents as Windows reads them, which start with real letters.
_MISREAD_UTF8 = re.compile("\u00e2\u20ac|[\u00c2\u00c3][\xa1-\xba]")
_QUOTES = "\u00ab\u00bb\u00bf\u00a1\u2039\u203a"


@dataclass(frozen=True)
class Usual:
    """How the known texts are set: their `common` words and the `share` of a text that these make
    up, the words one letter off that are `words` all the same, the usual share of `slips` besides,
    and the `alphabet` beyond ASCII."""

    common: list[str]
    share: float
    words: list[str]
    slips: float
    alphabet: str

    @classmethod
    def fit(cls, known: Sequence[Document]) -> tuple["Usual", list[Oddity | None]]:
        """With what is odd about each of the known texts themselves."""
        texts = [excerpt(d.text, _READ) for d in known]
        tallies = list(map(_words, texts))
        spread: Counter[str] = Counter()
        total: Counter[str] = Counter()
        by_author: defaultdict[str | None, set[str]] = defaultdict(set)
        for d, tally in zip(known, tallies, strict=True):
            spread.update(tally.keys())
            total.update(dict(tally.most_common(_COMMON)))
            by_author[d.author].update(tally)
        users = Counter(word for words in by_author.values() for word in words)
        least = min(max(2, len(by_author) // 10), len(by_author))
        # Those of most texts and several authors, so that no odd text or edition has a say.
        half, shared = max(spread.values(), default=0) / 2, [w for w in total if users[w] >= least]
        common = sorted(shared, key=lambda w: (-min(spread[w], half), -total[w], w))[:_COMMON]
        near = cls(common, 0, [], 0, "")._is_slip
        words = sorted(word for word, n in users.items() if n >= least and near(word))
        letters = Counter(c for text in texts if not text.isascii() for c in set(text))
        alphabet = "".join(sorted(c for c, n in letters.items() if n >= max(2, 0.3 * len(texts))))

        draft = cls(common, 0, words, 0, alphabet)
        shares = [draft._common(tally) / max(tally.total(), 1) for tally in tallies]
        slips = defaultdict(list)
        for d, tally in zip(known, tallies, strict=True):
            slips[d.author].append(draft.slips_in(tally).total() / max(tally.total(), 1))
        cleanest = min(map(median, slips.values()))
        usual = cls(common, median(shares), words, cleanest, alphabet)
        return usual, [usual._oddity(*pair) for pair in zip(texts, tallies, strict=True)]

    def oddity(self, text: str) -> Oddity | None:
        text = excerpt(text, _READ)
        return self._oddity(text, _words(text))

    def misspellings(self, texts: Sequence[str]) -> list[str]:
        found = sum((self.slips_in(_words(excerpt(text, _READ))) for text in texts), Counter[str]())
        return [word for word, _ in found.most_common(6)]

    def slips_in(self, tally: Counter[str]) -> Counter[str]:
        known = self._verdicts
        known.update({word: self._is_slip(word) for word in tally if word not in known})
        return Counter({word: n for word, n in tally.items() if known[word]})

    def _oddity(self, text: str, tally: Counter[str]) -> Oddity | None:
        n = tally.total()
        garbled = [] if text.isascii() else _GARBLED.findall(text)
        if sum(map(self._is_garbled, garbled)) >= max(3, n / 1000):
            return "encoding"
        if n < _FEWEST:
            return None
        if max(tally.values()) > 0.4 * n or len(tally) < 1.5 * n**0.5:
            return "repetition"
        # Under half the usual share, and by far more than a short text could be by chance.
        lacking = self.share * n - self._common(tally)
        if lacking > max(0.55 * self.share * n, 4.5 * (self.share * (1 - self.share) * n) ** 0.5):
            return "language"
        slips = self.slips_in(tally)
        return (
            "damage" if len(slips) >= 10 and slips.total() > (0.04 + 1.5 * self.slips) * n else None
        )

    def _is_garbled(self, run: str) -> bool:
        """A row of ornaments is not, nor are the language's own accents, in quotes or out."""
        if run == "\ufffd" or _MISREAD_UTF8.match(run):
            return True
        run = run.strip(_QUOTES)
        spelt = len(set(run)) > 1 and any(map(str.isalpha, run))
        return spelt and not set(run.lower()) & set(self.alphabet)

    def _common(self, tally: Counter[str]) -> int:
        return sum(tally[word] for word in self.common)

    def _is_slip(self, word: str) -> bool:
        """Whether it is one letter off a common word."""
        if len(word) > 8 or word in self.common:
            return False
        return any((word[:i], word[i + 1 :]) in self._gaps for i in range(len(word)))

    @cached_property
    def _gaps(self) -> set[tuple[str, str]]:
        return {(w[:i], w[i + 1 :]) for w in self.common if len(w) > 1 for i in range(len(w))}

    @cached_property
    def _verdicts(self) -> dict[str, bool]:
        return dict.fromkeys(self.words, False)


def _words(text: str) -> Counter[str]:
    return Counter(filter(str.isalpha, text.lower().translate(_NO_MARKS).split()))
