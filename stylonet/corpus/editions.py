"""Say where an edition's punctuation goes with a candidate, and which marks give it away."""

from collections.abc import Sequence

import numpy as np

from stylonet.corpus.documents import Document
from stylonet.corpus.text import excerpt
from stylonet.errors import listing

_MARKS = (*":;,!?\"'([_\u2014\u2013\u00ab\u2026", "--", "...")
_TIMES, _MORE = 4, 4  # as often, and more per 1,000 words: authors seldom differ by so much
_MOST = 2  # candidates; where more stand apart, each has habits of their own


def editions(known: Sequence[Document]) -> tuple[tuple[str, ...], list[str]]:
    """The candidates whose usual text uses a mark far more, or far less, than any other's does."""
    texts = [excerpt(d.text, 60_000) for d in known]
    rates = np.array([[1000 * t.count(m) / (t.count(" ") + 1) for m in _MARKS] for t in texts])
    names, authors = np.unique([str(d.author) for d in known], return_inverse=True)
    if len(names) < 2:
        return (), []
    low, high = np.array(
        [np.quantile(rates[authors == a], [0.25, 0.75], axis=0) for a in range(len(names))]
    ).transpose(1, 0, 2)
    usual = np.array([rates[authors == a].mean(axis=0) for a in range(len(names))])
    low, high = np.minimum(low, usual), np.maximum(high, usual)  # a short text may lack any mark
    apart, notes = [], []
    for a, name in enumerate(names.tolist()):
        rest = np.delete(usual, a, axis=0)
        more = low[a] > np.maximum(_TIMES * rest.max(axis=0), rest.max(axis=0) + _MORE)
        less = rest.min(axis=0) > np.maximum(_TIMES * high[a], high[a] + _MORE)
        if (more | less).any():
            apart.append(name)
            marks = listing(
                f"\u201c{_MARKS[m]}\u201d ({usual[a, m]:.1f} against {rest[:, m].mean():.1f})"
                for m in np.flatnonzero(more | less)
            )
            notes.append(
                f"Punctuation goes with {name}, as an edition's would. Per 1,000 words, against "
                f"the other candidates: {marks}. A name must hold by words alone, and the held-out "
                "figures may be flattered."
            )
    if len(apart) > _MOST and len(names) > 2 * _MOST:
        return (), []
    # Of two candidates, each stands apart from the other, and one note says it all.
    return (
        (tuple(names.tolist()), notes[:1]) if len(names) == 2 and apart else (tuple(apart), notes)
    )
