"""An imitator borrows a writer's phrases, and more of them than the writer does from himself.

Half of the runs of four words are known, by their fingerprints. With all of them, a text could be
rebuilt from a saved model, a word at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import pdtrc

from stylonet.arrays import ranges
from stylonet.audit.quotations import Words
from stylonet.reading.prints import Index, sampled

_RUN = 4  # words in a phrase
_ONE_IN = 2  # phrases to one that is known
# The policy: a text borrows if it has so many times the greatest share of his phrases that one of
# his own works has, if chance would give it so many this seldom, and if the share could matter.
_FAR_MORE = 2
_CHANCE = 0.01
_LEAST = 0.02


class Borrowing(NamedTuple):
    """A text has the `share` of its phrases from an `author`, whose own works have at most the
    `usual` share from each other. So many `words` were set aside."""

    author: str
    share: float
    usual: float
    words: int


@dataclass(frozen=True, repr=False)
class Phrases:
    """The `authors`' `prints` in order, the one who `owns` each, and each one's `usual` share."""

    authors: Sequence[str]
    prints: np.ndarray
    owners: np.ndarray
    usual: np.ndarray

    @classmethod
    def of(
        cls, authors: Sequence[str], texts: Sequence[str], labels: np.ndarray, works: np.ndarray
    ) -> Phrases:
        known = [_known(Words(text, _RUN))[1] for text in texts]
        prints = []
        usual = []
        for author in range(len(authors)):
            his = np.flatnonzero(labels == author)
            by_work = [
                np.concatenate([known[i] for i in his[works[his] == work]])
                for work in np.unique(works[his])
            ]
            distinct, spread = np.unique(
                np.concatenate([*map(np.unique, by_work)]), return_counts=True
            )
            reused = distinct[spread > 1]
            sizes = np.array([len(own) + 1 for own in by_work])
            # One more than was seen, since a short work may happen to have none.
            shares = np.array([np.isin(own, reused).sum() + 1 for own in by_work]) / sizes
            # A work is set against the rest, but a text in question against them all.
            shares *= sizes.sum() / np.maximum(sizes.sum() - sizes, 1)
            prints.append(distinct)
            usual.append(min(shares.max(), 1))
        return cls(authors, *Index.of(prints), np.array(usual))

    def set_aside(self, text: str) -> tuple[str, list[Borrowing]]:
        """The text without the phrases of anyone from whom it borrows."""
        words = Words(text, _RUN)
        runs, prints = _known(words)
        places, owners = Index(self.prints, self.owners).matches(prints)
        found = np.bincount(owners, minlength=len(self.authors))
        expected = self.usual * len(runs)
        many = found >= np.maximum(_FAR_MORE * expected, _LEAST * len(runs))
        borrows = many & (pdtrc(found - 1, expected) <= _CHANCE)
        spans: list[slice] = []
        borrowings = []
        for author in np.flatnonzero(borrows).tolist():
            # A phrase goes on for about as far as known ones lie apart.
            firsts = (runs[places[owners == author]] - _ONE_IN).clip(min=0)
            lasts = (firsts + _RUN + 2 * _ONE_IN - 1).clip(max=len(words.at) - 1)
            spans += map(slice, words.at[firsts], words.at[lasts] + 1, strict=False)
            taken = len(np.unique(ranges(firsts, lasts - firsts + 1)))
            share = float(found[author] / len(runs))
            usual = float(self.usual[author])
            borrowings.append(Borrowing(self.authors[author], share, usual, taken))
        return words.without(spans), borrowings


def _known(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """The words at which the known half of the phrases start, and their fingerprints."""
    runs = sampled(words.prints, _ONE_IN)
    return runs, (words.prints[runs] >> np.uint64(24)).astype(np.uint32)
