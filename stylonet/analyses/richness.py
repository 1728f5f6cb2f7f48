"""Vocabulary richness, and Holmes's similarity between texts."""

from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import Field
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from scipy.special import gammaln

from stylonet.analyses.material import MOST_DRAWN, MOST_PAIRED, Material
from stylonet.charts import Chart, Dendrogram, Lines, Row, Series, Study, square
from stylonet.features import syntax
from stylonet.features.ngrams import count_by_text
from stylonet.settings import Section

Measure = Literal["honore_r", "sichel_s", "yule_k", "ttr_at_equal_length"]


class Options(Section):
    count: Literal["words", "nouns", "tags", "rules"]
    pipeline: str
    measures: Annotated[tuple[Measure, ...], Field(min_length=1)]


def run(material: Material, options: Options) -> Study:
    units = material.units()
    if options.count == "words":
        table = units.words
    else:
        parse = syntax.parse([d.text for d in units.documents], options.pipeline)
        table = count_by_text(getattr(parse, options.count))
    shortest = max(int(table.totals.min()), 1)
    drawn = units.longest(MOST_DRAWN)
    rows = []
    equal = []
    spectra = []
    hapax = []
    curves = []
    for i, (start, stop) in enumerate(pairwise(table.counts.indptr)):
        counts = table.counts.data[start:stop].astype(int)
        name = units.names[i]
        rows.append(units.row(i) | measures(counts))
        ratio = expected_types(counts, shortest) / shortest
        equal.append({"text": name, "tokens": shortest, "ttr_at_equal_length": ratio})
        times, types = np.unique(counts, return_counts=True)
        spectra += [
            {"text": name, "times": t, "types": v} for t, v in zip(times, types, strict=True)
        ]
        once = table.counts.indices[start:stop][counts == 1]
        hapax += [{"text": name, "hapax": table.terms[column]} for column in once.tolist()]
        if i in drawn:
            shares = 100 * np.bincount(counts, minlength=11)[1:11] / max(len(counts), 1)
            curves.append(Series(name, np.arange(1, 11), shares))

    paired = units.longest(MOST_PAIRED)
    names = [units.names[i] for i in paired]
    values = np.array([[(rows[i] | equal[i])[m] for m in options.measures] for i in paired], float)
    alike = similarity(values)
    charts: list[Chart] = [
        Lines("spectrum", "The frequency spectrum.", "Times used", "Per cent of types", curves)
    ]
    if len(paired) > 1:
        tree = linkage(squareform(1 - alike), "average")
        caption = f"Texts joined by their similarity in {', '.join(options.measures)}."
        charts.append(
            Dendrogram("dendrogram", caption, "1 - similarity", names, units.authors(paired), tree)
        )
    return Study(
        f"Richness in {options.count}",
        [
            f"The type/token ratio falls with length, so equal_length.csv gives it at {shortest:,} "
            "tokens.",
            *units.only(MOST_PAIRED, "The similarities are those of"),
        ],
        {
            "table": rows,
            "equal_length": equal,
            "similarity": square(names, alike),
            "spectrum": spectra,
            "hapax": hapax,
        },
        charts,
        "Honoré's R (1979), Sichel's S (1975) and Yule's K (1944). The similarity is Holmes's "
        "(1992), averaged over the measures, with average linkage.",
        ["holmes"],
    )


def measures(counts: np.ndarray) -> Row:
    """From each type's count. Honoré's R has no value when every type occurs once."""
    n = int(counts.sum())
    v = len(counts)
    once = int((counts == 1).sum())
    twice = int((counts == 2).sum())
    return {
        "tokens": n,
        "types": v,
        "hapax": once,
        "dislegomena": twice,
        "ttr": v / n if n else None,
        "honore_r": 100 * np.log(n) / (1 - once / v) if once < v else None,
        "sichel_s": twice / v if n else None,
        "yule_k": 10_000 * (int(counts @ counts) - n) / n**2 if n else None,
    }


def expected_types(counts: np.ndarray, size: int) -> float:
    """In `size` tokens drawn without replacement."""
    n = counts.sum()
    others = n - counts[n - counts >= size]  # tokens of other types, where a draw can miss the type
    missed = (
        gammaln(others + 1) - gammaln(others - size + 1) + gammaln(n - size + 1) - gammaln(n + 1)
    )
    return len(counts) - float(np.exp(missed).sum())


def similarity(values: np.ndarray) -> np.ndarray:
    """1 - (difference / range)², averaged over the measures that every text has."""
    values = values[:, ~np.isnan(values).any(axis=0)]
    ranges = np.ptp(values, axis=0)
    scaled = values / np.where(ranges > 0, ranges, 1)
    return 1 - squareform(pdist(scaled, "sqeuclidean")) / max(values.shape[1], 1)
