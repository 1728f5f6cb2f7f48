"""The references that come with stylonet: what they are, and which one suits a case."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stylonet.corpus.spelling import keys
from stylonet.corpus.text import WORD, excerpt

SHIPPED = Path(__file__).resolve().parent / "shipped"
INDEX = SHIPPED / "index.json"  # each one's writers and commonest words, to choose by
_COMMON, _TEXTS, _READ = 300, 400, 800_000  # words, from so many texts and characters at most
_TELLING = 50  # the commonest words, which tell a language
_SAME_LANGUAGE = 0.5  # the share of their use that texts in the language have too


class Source(NamedTuple):
    """`typed` texts have their writers' own spelling and punctuation, and no editor's."""

    language: str
    genre: str
    compiled_by: str
    terms: str
    typed: bool
    ships: bool


@cache
def sources() -> dict[str, Source]:
    with (SHIPPED.parent / "sources.csv").open(encoding="utf-8", newline="") as file:
        return {
            name: Source(language, genre, by, terms, spelling == "typed", ships == "yes")
            for name, language, genre, by, terms, spelling, ships in islice(
                csv.reader(file), 1, None
            )
        }


@cache
def index() -> dict[str, tuple[int, dict[str, float]]]:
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
    return shared / max(float(np.sqrt(sum(ours.values()) * sum(theirs.values()))), 1e-12)


def nearest(ours: dict[str, float]) -> str | None:
    """The one in the language of these words that uses them most alike, if there is one."""
    fits = {}
    for name, (_, theirs) in index().items():
        telling = dict(islice(theirs.items(), _TELLING))
        shared = sum(min(rate, ours.get(word, 0)) for word, rate in telling.items())
        if shared >= _SAME_LANGUAGE * sum(telling.values()):
            fits[name] = fit_of(ours, theirs)
    return max(fits, key=fits.__getitem__, default=None)
