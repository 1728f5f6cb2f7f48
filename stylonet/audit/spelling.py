"""Bring texts to one spelling, so that an edition cannot pass for a hand.

A word that a text uses far more than the lexicon does is replaced by a look-alike that the lexicon
uses far more and the text hardly at all. That needs no language's rules.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from stylonet.reading.text import WORD, excerpt, plain

Changes = Counter[tuple[str, str]]

_OVER, _COMMONER, _SCARCE = 10, 20, 4  # times
_MISSED = 2.5  # uses that a word is expected to have, before its absence tells
_LARGE = 200_000  # words counted, after which a word never seen is a variant even beside its like
_SETTLED, _SIZE = 3, 15_000  # uses that keep a word in the lexicon, and the most words kept
_READ = 1_500_000  # characters of a case's texts that the lexicon learns from
_ANOTHER = 0.005  # the share of variants that shows another edition, and so allows loose likenesses
_GUESSED = 1000  # the commonest words, which a word one letter off may stand for

_SPLIT, _ASCII_SPLIT = regex.compile(f"({WORD.pattern})"), re.compile("([A-Za-z]+(?:'[A-Za-z]+)*)")
_ANDS = ("and", "und", "et", "e", "y", "och", "og", "és", "en")
# Letters that are one in every edition but for their shape: sigmas, and Arabic's and Persian's.
_SHAPES = str.maketrans("ϲϹςيىكۀةأإآ", "σΣσییکههااا")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]+")
_ALIKE = str.maketrans("vjѣіѳ", "uiеиф", "'ъ")
_LOOSELY_ALIKE = str.maketrans("yzk", "isc")
_INNER_HYPHEN = re.compile(r"-(?<=[^\W\d]-)(?=[^\W\d])")
_ELIDED = re.compile(r"'(?<!\w')([Tt])(is|was|were|will|would)\b")
_CONTRACTED = re.compile(r"\b(?:[A-Za-z]+'(?:t|ll|re|ve|m|s|d)|[Cc]annot)\b(?!')")
_CONTRACTIONS = {"n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'m": " am"}
_CONTRACTIONS |= {"'d": "ed", "'s": "s"}  # old editions print "lov'd", and "the kings men"
_IRREGULAR = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}
_IRREGULAR |= {"ain't": "ain't", "let's": "let us"}
_IRREGULAR |= {
    f"{w}'s": f"{w} is" for w in ("it", "he", "she", "that", "there", "here", "what", "who")
}
_IRREGULAR |= {f"{w}'d": f"{w} would" for w in ("i", "you", "he", "she", "we", "they", "who")}


@dataclass(frozen=True, repr=False)
class Speller:
    """The `lexicon` counts words in lower case. `names` are those that usually have a capital."""

    lexicon: dict[str, int]
    names: Sequence[str] = ()

    @classmethod
    def fit(
        cls, texts: Sequence[str], base: "Speller | None" = None, read: int = _READ
    ) -> "Speller":
        """Each text adds its words in the spelling of those before it. After any `base`, the most
        typical text comes first. Who wrote them plays no part."""
        texts = sorted(texts)[:: len(texts) * 2000 // read + 1]
        parts = [_split(excerpt(text, read // len(texts))) for text in texts]
        tallies = [Counter(map(str.lower, part[1::2])) for part in parts]
        total: Counter[str] = Counter()
        for tally in tallies:
            total.update(tally)
        common = total.most_common(200)

        def typical(tally: Counter[str]) -> float:
            return sum((n * tally[word]) ** 0.5 for word, n in common) / (tally.total() + 1) ** 0.5

        lexicon = _Lexicon(base.lexicon if base else {})
        uses: defaultdict[str, Counter[int]] = defaultdict(Counter)
        tallies.sort(key=typical, reverse=True)
        for text, tally in enumerate(tallies):
            respelt = lexicon.variants(tally, settled=False)
            lexicon.add((respelt.get(word, word), n) for word, n in tally.items())
            for word, n in tally.items():
                if total[word] >= _SETTLED:
                    uses[respelt.get(word, word)][text] += n
        lexicon.merge(uses, [tally.total() for tally in tallies], base.lexicon if base else {})
        kept = {word: n for word, n in lexicon.counts.most_common(_SIZE) if n >= _SETTLED}

        inner = Counter(
            w for p in parts for gap, w in zip(p[::2], p[1::2], strict=False) if gap == " "
        )
        names = {w.lower() for w, n in inner.items() if w.istitle() and n > 4 * inner[w.lower()]}
        if base:
            names = (names - base.lexicon.keys()) | set(base.names)
        return cls(kept, sorted(names & kept.keys()))

    def even(self, text: str) -> tuple[str, Changes]:
        """The text in the lexicon's spelling, with no capitals but those of names."""
        changes: Changes = Counter()
        word = max(_ANDS, key=self._words.counts.__getitem__)
        if word in self.lexicon:
            text, changes["&", word] = text.replace(" & ", f" {word} "), text.count(" & ")
        parts = _split(text)
        written = Counter(parts[1::2])
        tally: Counter[str] = Counter()
        for word, n in written.items():
            tally[word.lower()] += n
        respelt, forms = self._words.variants(tally, settled=True), {}
        for word, n in written.items():
            usual = respelt.get(lower := word.lower(), lower)
            if usual not in self._names and lower not in written and lower not in self.lexicon:
                usual = usual if _plainest(usual) == _plainest(lower) else lower  # a name
            if usual != lower:
                changes[lower, usual] += n
            if usual in self.lexicon:
                forms[word] = usual.capitalize() if usual in self._names else usual
            else:  # too rare to have a usual spelling, so only its plainest is safe
                forms[word] = _plainest(word)
        parts[1::2] = map(forms.__getitem__, parts[1::2])
        text = "".join(parts)
        for apart, word in self._compounds:
            if word not in tally and (n := text.count(apart)):
                text, changes[apart.strip(), word] = text.replace(apart, f" {word} "), n
        return text, +changes

    @cached_property
    def _words(self) -> "_Lexicon":
        return _Lexicon(self.lexicon)

    @cached_property
    def _names(self) -> set[str]:
        return set(self.names)

    @cached_property
    def _compounds(self) -> list[tuple[str, str]]:
        """Common words that some editions print as two, such as "myself"."""
        common = dict(self._words.counts.most_common(700))
        return [
            (f" {word[:at]} {word[at:]} ", word)
            for word in common
            for at in range(2, len(word) - 2)
            if word[:at] in common and word[at:] in self.lexicon and self.lexicon[word[at:]] >= 20
        ]


class _Lexicon:
    """Words' counts, and the commonest word under each of their keys."""

    def __init__(self, counts: dict[str, int]) -> None:
        self.counts, self.total, self._indexed = Counter[str](), 0, 0
        self._alike: dict[str, str] = {}
        self._near: dict[str, list[str]] = {}
        self.add(counts.items())

    def add(self, uses: Iterable[tuple[str, int]]) -> None:
        counts, alike = self.counts, self._alike
        for word, n in uses:
            counts[word] = used = counts.get(word, 0) + n
            self.total += n
            for key in keys(word):
                if alike.setdefault(key, word) != word and used > counts[alike[key]]:
                    alike[key] = word
        if self.total > 1.3 * self._indexed:
            self._indexed, self._near = self.total, {}
            for word, _ in counts.most_common(_GUESSED):
                for key in _one_off(word):
                    self._near.setdefault(key, []).append(word)

    def merge(self, uses: dict[str, Counter[int]], sizes: list[int], kept: Container[str]) -> None:
        """An edition that wavers lets both spellings in. They are one word if the texts that use
        either hardly use the other."""
        words = sum(sizes)
        for word, own in uses.items():
            for looseness, key in enumerate(keys(word) if word not in kept else ()):
                if (other := self._alike[key]) == word or not (
                    other in uses and other in self.counts
                ):
                    continue
                theirs, usual = uses[other], uses[other].total() / words
                beside = sum(n * theirs[text] / sizes[text] for text, n in own.items())
                expected = usual * sum(sizes[text] for text in own)
                if _SCARCE * beside < own.total() * usual and expected >= 2 * _MISSED * looseness:
                    self.counts[other] += self.counts.pop(word, 0)
                    break

    def variants(self, tally: Counter[str], settled: bool) -> dict[str, str]:
        """From each word of a text that seems to be another's variant, to that one. Only once the
        lexicon is `settled` does a word's absence from it say much."""
        counts, alike, found, guessed = self.counts, self._alike, {}, {}
        scale = tally.total() / max(self.total, 1)  # from the lexicon's count to the text's

        def missed(other: str) -> bool:
            return counts[other] * scale >= max(_MISSED, _SCARCE * tally.get(other, 0))

        for word, n in tally.items():
            if n < _OVER * (known := counts.get(word, 0)) * scale:
                continue
            for looseness, key in enumerate(keys(word)):
                other = alike.get(key, word)
                if other == word or counts[other] < _COMMONER * known:
                    continue
                close = not looseness or (settled and not known and (looseness < 2 or "'" in word))
                unheard = settled and not known and looseness < 2 and self.total > _LARGE
                far_commoner = settled and counts[other] >= _COMMONER**2 * max(known, 1)
                if unheard or (
                    tally.get(other, 0) < n and (close or far_commoner or missed(other))
                ):
                    found[word] = other
                    break
            else:  # only the want of a common word can show that this one took its place
                near = (
                    [w for key in _one_off(word) for w in self._near.get(key, ())] if n > 1 else []
                )
                wanted = [
                    w
                    for w in near
                    if missed(w)
                    and counts[w] >= _OVER**2 * known
                    and n * _SCARCE > counts[w] * scale > n / _SCARCE
                ]
                if wanted:
                    guessed[word] = max(wanted, key=counts.__getitem__)
        if sum(map(tally.__getitem__, found | guessed)) > _ANOTHER * tally.total():
            return found | guessed
        if not settled:
            return found
        return {word: usual for word, usual in found.items() if keys(word)[0] == keys(usual)[0]}


@lru_cache(maxsize=2**18)
def keys(word: str) -> tuple[str, str, str]:
    """Three spellings, each shared by more look-alikes than the last."""
    first = plain(word).translate(_SHAPES).translate(_ALIKE)
    second = re.sub(r"(.)\1+", r"\1", first.translate(_LOOSELY_ALIKE))
    second = second[:1] + second[1:].removesuffix("e")
    return first, f"2{second}", f"3{second[:1]}{re.sub('[eh]', '', second[1:])}"


@lru_cache(maxsize=2**16)
def _one_off(word: str) -> tuple[str, ...]:
    """Two words share one of these if a letter is added, dropped or changed."""
    word = keys(word)[0]
    return (word, *(word[:i] + word[i + 1 :] for i in range(len(word)))) if len(word) > 2 else ()


@lru_cache(maxsize=2**16)
def _plainest(word: str) -> str:
    lower = re.sub(r"(.)\1+", r"\1", plain(word).replace("v", "u").replace("j", "i"))
    lower = re.sub("σ$", "ς", lower.removesuffix("e") if len(lower) > 4 else lower)
    return lower.capitalize() if word[0].isupper() else lower


def _split(text: str) -> list[str]:
    """Into gaps and words by turns, once what no lexicon is needed for has been done."""
    if not text.isascii():
        text = _GREEK.sub(lambda found: _unaccented(found[0]), text.translate(_SHAPES))
    text = _INNER_HYPHEN.sub(" ", text)
    if "'" in text or "cannot" in text:
        text = _CONTRACTED.sub(lambda found: _in_full(found[0]), _ELIDED.sub(r"it \2", text))
    return (_ASCII_SPLIT if text.isascii() else _SPLIT).split(text)


@lru_cache(maxsize=2**16)
def _unaccented(word: str) -> str:
    letters = (c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    return re.sub("σ$", "ς", "".join(letters))


def _in_full(word: str) -> str:
    """English contractions, which editors make and unmake."""
    if (lower := word.lower()) in _IRREGULAR:
        return _IRREGULAR[lower]
    ending = next((e for e in _CONTRACTIONS if lower.endswith(e)), "")
    return word[: -len(ending)] + _CONTRACTIONS[ending] if ending else word
