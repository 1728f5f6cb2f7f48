"""Tell texts' language and genre by their commonest words, beside the shipped references'."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from itertools import islice
from pathlib import Path

from stylonet.audit.spelling import keys
from stylonet.reading.text import WORD, excerpt

INDEX = Path(__file__).resolve().parent.parent / "reference" / "shipped" / "index.json"
_COMMON, _TEXTS, _READ = 300, 400, 800_000  # words, from so many texts and characters at most
_TELLING = 50  # the commonest words, which tell a language
_SAME_LANGUAGE = 0.5  # the share of their use that texts in the language have too


@cache
def index() -> dict[str, tuple[int, dict[str, float]]]:
    """Each reference's number of writers, and its commonest words."""
    return {name: (e["writers"], e["common"]) for name, e in json.loads(INDEX.read_bytes()).items()}


def commonest_words(texts: Sequence[str]) -> dict[str, float]:
    """Their mean rates in the texts, under keys that differ little between editions."""
    some, rates = sorted(texts)[:: len(texts) // _TEXTS + 1], defaultdict[str, float](float)
    for text in some:
        words = Counter(WORD.findall(excerpt(text, _READ // len(some)).lower()))
        total = words.total()
        for word, n in words.items():
            rates[keys(word)[1][1:]] += n / total / len(some)
    return {key: round(rates[key], 6) for key in nlargest(_COMMON, rates, rates.__getitem__)}


def fit_of(ours: dict[str, float], theirs: dict[str, float]) -> float:
    """How alike two sets of texts use their commonest words, from 0 to 1: the cosine of the roots
    of the rates, or Bhattacharyya's coefficient."""
    shared = sum((rate * theirs.get(word, 0)) ** 0.5 for word, rate in ours.items())
    return shared / max((sum(ours.values()) * sum(theirs.values())) ** 0.5, 1e-12)


def nearest(ours: dict[str, float]) -> str | None:
    """The one in the language of these words that uses them most alike, if there is one."""
    fits = {}
    for name, (_, theirs) in index().items():
        telling = dict(islice(theirs.items(), _TELLING))
        shared = sum(min(rate, ours.get(word, 0)) for word, rate in telling.items())
        if shared >= _SAME_LANGUAGE * sum(telling.values()):
            fits[name] = fit_of(ours, theirs)
    return max(fits, key=fits.__getitem__, default=None)


def language_of(texts: Sequence[str]) -> str | None:
    """Its code, with which the names of its references begin."""
    return (name := nearest(commonest_words(texts))) and name.partition("-")[0]
