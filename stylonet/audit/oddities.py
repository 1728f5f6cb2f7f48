"""Find a text that is set unlike the rest, so that its setting is not taken for a style."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from stylonet.audit.language import language_of
from stylonet.audit.misreadings import COMMONEST, Proofreader
from stylonet.reading.documents import Document
from stylonet.reading.text import excerpt

Oddity = Literal["encoding", "repetition", "language", "damage"]

_VOCABULARY = 3000  # words of which a misreading is recognised
_READ = 20_000  # characters
_FEWEST = 20  # words; fewer show nothing
_NO_MARKS = str.maketrans(dict.fromkeys(string.punctuation + "\u2013\u2014\u2026\u00ab\u00bb", " "))
# What one encoding makes of another's bytes: accented letters and symbols, several in a row.
_GARBLED = re.compile("[\x80-\u024f\u02c6-\u02dd\u2020-\u2022\u2030-\u25ff]{2,}|\ufffd")
# UTF-8's curly quotes and western accents as Windows reads them, which start with real letters.
_MISREAD_UTF8 = re.compile("\u00e2\u20ac|[\u00c2\u00c3][\xa1-\xba]")
_MISREAD_WORD = re.compile(r"(?=.*\D)(\D*\d){0,2}\D*")
_QUOTES = "\u00ab\u00bb\u00bf\u00a1\u2039\u203a"


@dataclass(frozen=True)
class Usual:
    """How the known texts are set: their words, the `share` of a text that their commonest
    words make up, their `alphabet` beyond ASCII, and their `language`."""

    proofreader: Proofreader
    share: float
    alphabet: str
    language: str | None = None

    @classmethod
    def fit(cls, known: Sequence[Document]) -> tuple[Usual, list[Oddity | None]]:
        """With what is odd about each of the known texts themselves."""
        texts = [excerpt(d.text, _READ) for d in known]
        tallies = list(map(_words, texts))
        letters = Counter(c for text in texts if not text.isascii() for c in set(text))
        usual = max(min(2, len(texts)), 0.3 * len(texts))
        alphabet = "".join(sorted(c for c, n in letters.items() if n >= usual))
        by_author: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
        for d, tally in zip(known, tallies, strict=True):
            by_author[d.author].update(tally)

        # At first only the words of several authors count, so that no edition vouches for itself.
        users = Counter(word for words in by_author.values() for word in words)
        least = min(max(2, len(by_author) // 10), len(by_author))
        shared = {word for word, n in users.items() if n >= least}
        spread = Counter(word for tally in tallies for word in tally)
        common = _common(tallies, spread, shared)
        share = median(_uses(common, tally) / max(tally.total(), 1) for tally in tallies)
        language = language_of(texts)

        def knowing(real: set[str]) -> Usual:
            return cls(Proofreader.fit(common, real), share, alphabet, language)

        draft = knowing(shared)
        odd = [draft._oddity(*pair) for pair in zip(texts, tallies, strict=True)]
        # Where that is no author's habit, his other texts may vouch for a text's words too.
        editions = mostly_damaged(known, odd)
        stray = [i for i, d in enumerate(known) if odd[i] == "damage" and d.author not in editions]
        if stray:
            lenient = knowing(shared | {word for word, n in spread.items() if n > 2})
            for i in stray:
                odd[i] = lenient._oddity(texts[i], tallies[i])
        sound = [t for i, t in enumerate(tallies) if not odd[i] and known[i].author not in editions]
        return knowing(shared.union(*sound)), odd

    def oddity(self, text: str) -> Oddity | None:
        text = excerpt(text, _READ)
        return self._oddity(text, _words(text))

    def misspellings(self, texts: Sequence[str]) -> list[str]:
        found = self.proofreader.slips(_words(" ".join(excerpt(text, _READ) for text in texts)))
        return [word for word, _ in found.most_common(6)]

    def _oddity(self, text: str, tally: Counter[str]) -> Oddity | None:
        n = tally.total()
        garbled = [] if text.isascii() else _GARBLED.findall(text)
        if sum(map(self._is_garbled, garbled)) >= max(3, n / 400):
            return "encoding"
        if n < _FEWEST:
            return None
        if max(tally.values()) > 0.4 * n or len(tally) < 1.5 * n**0.5:
            return "repetition"
        # Genre alone can halve the usual share. It must be less by far more than chance would give.
        usual = self.share * n
        used = _uses(self.proofreader.common, tally)
        if usual - used > max(0.3 * usual, 4.5 * (usual * (1 - self.share)) ** 0.5):
            its = language_of([text])
            if its != self.language if self.language else used < 0.25 * usual:
                return "language"
        return "damage" if self.proofreader.is_damaged(tally) else None

    def _is_garbled(self, run: str) -> bool:
        """A row of ornaments is not, nor are the language's own accents, in quotes or out. A few
        small letters may stand together, as in old Romanian."""
        if run == "\ufffd" or _MISREAD_UTF8.match(run):
            return True
        run = run.strip(_QUOTES)
        spelt = len(set(run)) > 1 and any(map(str.isalpha, run))
        accented = run.isalpha() and run.islower() and (len(run) < 5 or min(run) > "\xff")
        return spelt and not accented and not set(run.lower()) & set(self.alphabet)


def mostly_damaged(known: Sequence[Document], odd: Sequence[Oddity | None]) -> list[str]:
    """The authors most of whose texts are misspelt."""
    texts = Counter(d.author for d in known)
    damaged = Counter(d.author for d, oddity in zip(known, odd, strict=True) if oddity == "damage")
    return [str(author) for author, n in damaged.items() if 2 * n > texts[author]]


def _common(tallies: list[Counter[str]], spread: Counter[str], shared: set[str]) -> list[str]:
    """First those of most texts and several authors, so that no odd text has a say in them."""
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(dict(tally.most_common(COMMONEST)))
    half = max(spread.values(), default=0) / 2
    first = sorted(shared & total.keys(), key=lambda w: (-min(spread[w], half), -total[w], w))
    rest = sorted(spread, key=lambda w: (-spread[w], w))[:_VOCABULARY]
    return list(dict.fromkeys([*first[:COMMONEST], *rest]))


def _uses(common: list[str], tally: Counter[str]) -> int:
    return sum(tally[word] for word in common[:COMMONEST])


def _words(text: str) -> Counter[str]:
    tally = Counter(filter(str.isalnum, text.lower().translate(_NO_MARKS).split()))
    # OCR puts a digit for a letter now and then. More make a number, or a private code.
    return Counter({w: n for w, n in tally.items() if w.isalpha() or _MISREAD_WORD.fullmatch(w)})
