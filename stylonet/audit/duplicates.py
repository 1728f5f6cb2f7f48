"""Find texts that share long runs of words."""

import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylonet.notes import note
from stylonet.reading.prints import MULTIPLIER, Index

_IGNORED = (string.punctuation + string.digits + " ").encode()
_BOILERPLATE = 200  # a run found in more texts than this is a formula, not a copy
_DENSE = 100_000_000  # characters in all, past which fingerprints get sparser
_PIECE = 2_000_000  # characters hashed at a time
RELATED = 0.25  # the share of a text that another holds too, for the two to be one work
_COPY = 0.5  # and for one to be a copy
_FEWEST = 4  # shared fingerprints; fewer could be a stock phrase


class Overlap(NamedTuple):
    """Texts `first` and `second`, and the share of each that the other holds too."""

    first: int
    second: int
    of_first: float
    of_second: float

    @property
    def of_shorter(self) -> float:
        return max(self.of_first, self.of_second)


class Prints(NamedTuple):
    """Fingerprints of some of a text's `runs` of words, and of the `whole`, unless it is empty."""

    runs: np.ndarray
    whole: int | None

    @property
    def sparse(self) -> np.ndarray:
        """One run in 256, cut to 32 bits: enough to know a text again, and small to keep."""
        return np.unique(self.runs[self.runs < 2**56].astype(np.uint32))

    @classmethod
    def of(cls, text: str, among: int = 0) -> Prints:
        """`among` so many characters in all: more get sparser fingerprints, to fit in memory."""
        below = 2**61 // (1 + among // _DENSE)
        pieces = (text[at : at + _PIECE] for at in range(0, len(text) + 1, _PIECE))
        runs = np.unique(np.concatenate([_fingerprints(piece, below) for piece in pieces]))
        return cls(runs, hash(text) if text else None)


class Originals(NamedTuple):
    """The known texts' names and fingerprints, which were taken `among` so many characters."""

    names: Sequence[str] = ()
    prints: Sequence[Prints] = ()
    among: int = 0

    def copies(self, asked: Sequence[tuple[str, str]]) -> tuple[dict[str, str], list[str]]:
        """From the name of each text that repeats a known one, to that one's; and notes."""
        names = [*self.names, *(name for name, _ in asked)]
        n = len(self.names)
        prints = [*self.prints, *(Prints.of(text, self.among) for _, text in asked)]
        close = [p for p in overlaps(prints if asked else [], _COPY) if p.second >= n]
        copies = {names[p.second]: names[p.first] for p in close if p.first < n}
        notes = [
            made for name, known in copies.items() for made in note("copy", name=name, known=known)
        ]
        twins = [f"{names[a]} and {names[b]}" for a, b, *_ in close if a >= n]
        return copies, [*notes, *note("twins", pairs=twins)]


def overlaps(texts: Sequence[Prints], least: float) -> list[Overlap]:
    """Pairs in which the shorter text has at least the share `least` in common with the other."""
    if not texts:
        return []
    sizes = np.array([len(text.runs) for text in texts])
    index = Index.of([text.runs for text in texts]).shared(np.arange(len(texts)))
    _, columns, spread = np.unique(index.prints, return_inverse=True, return_counts=True)
    kept = spread[columns] <= _BOILERPLATE
    shape = len(texts), len(spread)
    holds = sparse.csr_array((np.ones(kept.sum()), (index.owners[kept], columns[kept])), shape)
    shared = sparse.triu(holds @ holds.T, k=1).tocoo()
    close = enough_shared(shared.data, np.minimum(sizes[shared.row], sizes[shared.col]), least)
    pairs = np.column_stack(shared.coords)[close].tolist()
    found = {
        (a, b): Overlap(a, b, n / sizes[a], n / sizes[b])
        for (a, b), n in zip(pairs, shared.data[close], strict=True)
    }
    first_seen: dict[int, int] = {}
    for b, text in enumerate(texts):
        if text.whole is not None and (a := first_seen.setdefault(text.whole, b)) != b:
            found[a, b] = Overlap(a, b, 1.0, 1.0)
    return sorted(found.values())


def enough_shared(shared: np.ndarray, shorter: np.ndarray, least: float) -> np.ndarray:
    """Whether so many fingerprints are the `least` share of those of the `shorter` text."""
    return shared >= np.maximum(_FEWEST, least * shorter)


def _fingerprints(text: str, below: int) -> np.ndarray:
    """Hashes of up to one in eight of the runs of 32 bytes of letters, picked by their content.

    That is about seven English words, or eleven Chinese characters. Saved references hold these
    values, which is why copies have a hash of their own.
    """
    letters = text.lower().encode().translate(None, _IGNORED)
    hashes = np.frombuffer(letters, np.uint8).astype(np.uint64)
    for width in (1, 2, 4, 8, 16):
        hashes = (hashes[:-width] * MULTIPLIER + np.uint64(width)) ^ hashes[width:]
        hashes = (hashes ^ (hashes >> np.uint64(29))) * MULTIPLIER
    return hashes[hashes < below]
