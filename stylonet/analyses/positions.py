"""Morton's test: where in its sentence a word stands, and whether that drifts with the date."""

import numpy as np
from scipy.stats import false_discovery_control, pearsonr

from stylonet.analyses.material import Material
from stylonet.audit.confounds import year
from stylonet.charts import Bars, Chart, Row, Scatter, Series, Study
from stylonet.features.families import listed_words
from stylonet.features.ngrams import count_by_text
from stylonet.features.sentences import sentence_starts
from stylonet.features.wordlists import word_list
from stylonet.settings import Section

PLACES = ("first", "second", "third", "last")


class Options(Section):
    words: str | tuple[str, ...] | None


def run(material: Material, options: Options) -> Study:
    units = material.units()
    words = units.tokens.words
    starts = sentence_starts(units.tokens)
    chosen = word_list(options.words) if options.words else tuple(units.words.commonest(10))
    opened = np.flatnonzero(starts)
    place = np.arange(len(starts)) - opened[np.cumsum(starts) - 1]
    masks = place == 0, place == 1, place == 2, np.append(starts[1:], True)
    tables = [units.words, *(count_by_text(words.keep(mask)) for mask in masks)]
    counts = np.stack([listed_words(t, chosen).counts.toarray() for t in tables], axis=2).astype(
        int
    )
    sentences = words.keep(starts).sizes
    rows = [
        units.row(i)
        | {"word": word, "sentences": sentences[i]}
        | dict(zip(("occurrences", *PLACES), counts[i, w].tolist(), strict=True))
        for i in range(len(sentences))
        for w, word in enumerate(chosen)
    ]

    overall = 100 * counts[:, :10, 1:].sum(axis=0) / sentences.sum()
    labels = [f"{word}, {place}" for word in chosen[:10] for place in PLACES]
    caption = "Where the words stand, in all the texts together."
    groups = PLACES * len(overall)
    charts: list[Chart] = [
        Bars(
            "positions",
            caption,
            "Per cent of sentences",
            "Word and place",
            labels,
            overall.ravel().tolist(),
            groups,
        )
    ]
    years = np.array([year(d.date) for d in units.documents], float)
    dated = ~np.isnan(years)
    rates = 100 * counts[dated, :, 1:] / sentences[dated, None, None]
    trends = _trends(years[dated], rates, chosen)
    summary = "No trend was tested: that needs by=text, and three texts with dates from a table."
    if trends:
        best = trends[0]
        title = f"'{best['word']}' in {best['position']} place"
        summary = (
            f"The strongest trend with date is {title}: r = {best['r']:.2f}, q = {best['q']:.2g} "
            f"after correcting for {len(trends)} tests."
        )
        points = rates[:, chosen.index(best["word"]), PLACES.index(best["position"])]
        series = [Series(title, years[dated], points)]
        charts.append(
            Scatter("trend", f"{title}, by date.", "Year", "Per cent of sentences", series)
        )
    return Study(
        "Positions in the sentence",
        [summary],
        {"table": rows, "trends": trends},
        charts,
        "After Morton. A trend is Pearson's correlation of the share of sentences with the year.",
    )


def _trends(years: np.ndarray, rates: np.ndarray, words: tuple[str, ...]) -> list[Row]:
    if len(years) < 3 or not np.ptp(years):
        return []
    tests = [
        (words[w], PLACES[p], *pearsonr(years, rates[:, w, p]))
        for w, p in np.argwhere(np.ptp(rates, axis=0) > 0)
    ]
    corrected = false_discovery_control([p for *_, p in tests]) if tests else []
    rows = [
        {"word": word, "position": place, "r": r, "p": p, "q": q}
        for (word, place, r, p), q in zip(tests, corrected, strict=True)
    ]
    return sorted(rows, key=lambda row: row["p"])
