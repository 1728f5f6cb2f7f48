"""Footers, headers, signatures and running heads: what recurs word for word in different texts.

They are found in the known texts alone and kept as fingerprints, so that a text in question is
cleaned alike in training and in `predict`, whatever other texts come with it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from stylonet.arrays import numbered
from stylonet.audit.runs import LONG, Runs
from stylonet.notes import note
from stylonet.reading.documents import Document
from stylonet.reading.prints import among
from stylonet.reading.text import close_up, equal_parts, space_out

_END = 150  # words from either end, where a header or footer lies
_LONGEST = 600  # words of a footer
_OWN = 10  # the fewest words of its own in a text that has one
_READ = 1000, 20_000  # the fewest and the most characters from each end of a text
_READ_IN_ALL = 30_000_000
_PIECE = 2_000_000  # characters cleaned at a time
_QUOTED = 5


@dataclass(frozen=True)
class Boilerplate:
    fingerprints: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))

    @classmethod
    def find(cls, known: Sequence[Document]) -> Boilerplate:
        distinct = list({d.text: d for d in known}.values())
        if len(distinct) < 2:
            return cls()
        reach = int(np.clip(_READ_IN_ALL // (2 * len(distinct)), *_READ))
        repeats = _Repeats([Runs.of(_ends(d.text, reach).split(" ")) for d in distinct])
        # Versions of one text share most of it, and are the business of the search for duplicates.
        shared = repeats.shared
        own = repeats.words - repeats.shared
        apart = (shared < 9 * own) | ((shared <= _LONGEST) & (own >= _OWN))
        texts = repeats.texts(apart)
        ends = repeats.texts(apart & repeats.at_end)
        likely = texts >= 5
        for fewest, most in ((3, 0.6), (2, 0.35)):  # the fewer have it, the less of them it may be
            likely |= repeats.texts(shared < most * repeats.words) >= fewest

        # The greatest share of one author's texts that have the run.
        authors = numbered([str(d.author) for d in distinct])
        habit = texts / len(distinct)
        counted = apart & likely[repeats.run]
        for author, total in enumerate(np.bincount(authors)):
            if total > 1 and (his := counted & (authors[repeats.text] == author)).any():
                habit = np.maximum(habit, repeats.texts(his) / total)

        # A few texts happen to have the same word just before a footer, and that is no part of it.
        framing = (ends >= 3) & (3 * texts >= repeats.most_nearby(texts))
        signature = (ends >= 2) & (habit >= 0.5)  # at an end of most of one author's texts
        formula = (texts >= 4) & (habit >= 0.3)  # anywhere, in many of them
        long = framing | signature | formula
        # A few words may recur by chance, so they must be in more texts.
        widespread = (texts >= 4) | ((texts == 3) & (habit >= 0.6))
        short = widespread & (habit >= repeats.bars)
        return cls(repeats.prints[likely & np.where(repeats.bars > 0, short, long)])

    def remove(self, text: str) -> tuple[str, list[str]]:
        """The text without it, and the passages taken out."""
        if not len(self.fingerprints):
            return text, []
        kept: list[str] = []
        removed: list[str] = []
        for piece in equal_parts(text, len(text) // _PIECE + 1):
            words = space_out(piece).split(" ")
            gone = Runs.of(words).cover(self.fingerprints)
            for a, b in pairwise([0, *(np.flatnonzero(np.diff(gone)) + 1).tolist(), len(words)]):
                (removed if gone[a] else kept).append(" ".join(words[a:b]))
        return close_up(" ".join(kept)) if removed else text, list(map(close_up, removed))


class _Repeats:
    """The runs that occur more than once: their sorted `prints`, and their `bars`.

    Per occurrence: which `run` it is, in which `text`, whether it is `at_end`, and how many of that
    text's `words` are `shared` with others.
    """

    def __init__(self, texts: list[Runs]) -> None:
        prints = np.concatenate([t.prints for t in texts])
        ordered = np.sort(prints)
        self.prints = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
        self._rows = rows = np.flatnonzero(among(prints, self.prints))
        self.run = self.prints.searchsorted(prints[rows])
        self._many = len(texts)
        self.text = np.cumsum([len(t.prints) for t in texts]).searchsorted(rows, "right")
        self.bars = np.zeros(len(self.prints))
        self.bars[self.run] = np.concatenate([t.bars for t in texts])[rows]
        starts = np.concatenate([t.starts for t in texts])[rows]
        self.words = np.array([t.words for t in texts])[self.text]
        self.at_end = np.minimum(starts, self.words - starts) < _END
        shared = self.prints[self.texts(self.text >= 0) > 1]
        self.shared = np.array([t.cover(shared).sum() for t in texts])[self.text]

    def texts(self, counted: np.ndarray) -> np.ndarray:
        """For each run, how many texts have one of the `counted` occurrences."""
        pairs = np.unique(self.run[counted] * self._many + self.text[counted])
        return np.bincount(pairs // self._many, minlength=len(self.prints))

    def most_nearby(self, values: np.ndarray) -> np.ndarray:
        """For each run, the greatest value among the runs that overlap it."""
        most = values.copy()
        for step in range(1, LONG):
            close = self._rows[step:] - self._rows[:-step] < LONG
            close &= self.text[step:] == self.text[:-step]
            earlier = self.run[:-step][close]
            later = self.run[step:][close]
            np.maximum.at(most, earlier, values[later])
            np.maximum.at(most, later, values[earlier])
        return most


def quote(removed: Sequence[Sequence[str]]) -> list[str]:
    """Notes on the passages that were taken out, given for each text."""
    passages = Counter(passage for found in removed for passage in set(found))
    notes: list[str] = []
    for passage, n in passages.most_common(_QUOTED):
        notes += note("boilerplate", texts=n, passage=passage[:300] + "..." * (len(passage) > 300))
    more = len(passages) - _QUOTED
    return [*notes, *note("more_boilerplate", passages=more) * (more > 0)]


def _ends(text: str, reach: int) -> str:
    return space_out(text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}")
