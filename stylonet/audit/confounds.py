"""Genre and date can outweigh authorship: say where they might."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from stylonet.notes import note
from stylonet.reading.documents import Document

_TELLING = 0.5  # how far from chance to certainty a column must go in predicting the author
_GENERATION = 10  # years


def year(date: str | None) -> int | None:
    """A bare year, or the four digits that are the year however the rest of a date is spelt."""
    if re.fullmatch(r"-?\d{1,4}", date or ""):
        return int(str(date))
    found = re.search(r"(?<!\d)[12]\d{3}(?=\d{4}(?!\d)|(?!\d))", date or "")
    return int(found[0]) if found else None


def confounds(known: Sequence[Document], unknown: Sequence[Document]) -> list[str]:
    return [*_genres(known, unknown), *_dates(known, unknown)]


def _genres(known: Sequence[Document], unknown: Sequence[Document]) -> list[str]:
    notes = []
    pairs = Counter((d.author, d.genre) for d in known if d.genre)
    authors = sorted({str(a) for a, _ in pairs})
    genres = sorted({g for _, g in pairs})
    if len(authors) > 1 and len(genres) > 1:
        table = np.array([[pairs[author, genre] for genre in genres] for author in authors], float)
        shares = table / table.sum(axis=1, keepdims=True)
        if (shares.max(axis=0).sum() - 1) / (min(table.shape) - 1) >= _TELLING:
            notes += note("genre")
    odd = [d.name for d in unknown if genres and d.genre and d.genre not in genres]
    return [*notes, *note("other_genre", names=odd)]


def _dates(known: Sequence[Document], unknown: Sequence[Document]) -> list[str]:
    unread = [f"{d.name} ({d.date})" for d in (*known, *unknown) if d.date and not year(d.date)]
    notes: list[str] = [*note("no_year", names=unread)]
    dated = [(d.author, y) for d in known if (y := year(d.date))]
    if not dated:
        return notes
    authors, years = map(np.array, zip(*dated, strict=True))
    means = {author: years[authors == author].mean() for author in set(authors)}
    between = np.var([means[author] for author in authors])
    if between > _TELLING * years.var():
        notes += note("date")
    early = years.min() - _GENERATION
    late = years.max() + _GENERATION
    odd = [d.name for d in unknown if (y := year(d.date)) and not early <= y <= late]
    return [*notes, *note("other_date", first=years.min(), last=years.max(), names=odd)]
