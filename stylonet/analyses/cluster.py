"""Distances on the commonest words, with principal components and a dendrogram."""

from collections import Counter
from statistics import fmean
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeInt
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from stylonet.analyses.material import MOST_PAIRED, Material
from stylonet.baselines import TITLES
from stylonet.baselines.delta import distances, percentages, principal_components
from stylonet.charts import Dendrogram, Scatter, Series, Study, square, wide
from stylonet.errors import InputError
from stylonet.features.ngrams import Table
from stylonet.settings import Distance, Section


class Options(Section):
    size: Annotated[int, Field(ge=2)]
    culling: Annotated[float, Field(ge=0, le=100)]
    distance: Distance
    bootstrap: NonNegativeInt
    seed: NonNegativeInt


def run(material: Material, options: Options) -> Study:
    units = material.units().several(10)
    words, names = _split_at_apostrophes(units.words), units.names
    found_in = 100 * np.bincount(words.counts.indices, minlength=len(words.terms)) / len(names)
    ranked = words.commonest(None, 1 / words.totals)  # or the longest texts would choose
    terms = [t for t in ranked if found_in[words.index[t]] >= options.culling][: options.size]
    rates = percentages(words, terms)
    varies = np.flatnonzero(np.ptp(rates, axis=0) > 0)
    if not len(varies):
        raise InputError(
            "No word is left whose rate differs between the texts. Lower analysis.culling, or "
            "add texts."
        )
    terms, rates = [terms[i] for i in varies], rates[:, varies]
    mean, deviation = rates.mean(axis=0), rates.std(axis=0, ddof=1)

    def between(
        a: np.ndarray, b: np.ndarray, columns: np.ndarray | slice = slice(None)
    ) -> np.ndarray:
        scale = mean[columns], deviation[columns]
        return distances(a[:, columns], b[:, columns], options.distance, *scale).clip(min=0)

    rows = []
    for at in range(0, len(names), 500):
        for i, apart in enumerate(between(rates[at : at + 500], rates), at):
            apart[i] = np.inf
            rows.append(units.row(i) | {"nearest": names[apart.argmin()], "distance": apart.min()})
    author = {d.name: d.author for d in units.documents}
    texts = Counter(author.values())  # an author's only text has no fellow to be near
    same = [
        author[r["nearest"]] == r["author"] for r in rows if r["author"] and texts[r["author"]] > 1
    ]

    paired, tabled = units.longest(MOST_PAIRED), units.longest(5 * MOST_PAIRED)
    shown, rng = rates[paired], np.random.default_rng(options.seed)
    tree = _tree(between(shown, shown))
    draws = np.sort(rng.integers(len(terms), size=(options.bootstrap, len(terms))))
    resampled = [set(_clades(_tree(between(shown, shown, columns)))) for columns in draws]
    support = [fmean(c in other for other in resampled) for c in _clades(tree) if resampled]

    z = (rates - mean) / deviation
    axes, explained = principal_components(z)
    points, groups = z @ axes, np.array(units.authors(np.arange(len(names))))
    labels = np.array(names)
    series = [
        Series.of(g, points[groups == g], labels[groups == g].tolist())
        for g in dict.fromkeys(groups.tolist())
    ]
    x, y = (f"Component {i} ({share:.0%})" for i, share in enumerate(explained, 1))
    heavy = np.argsort(-np.hypot(*axes.T))[:30]
    loadings = Series.of("words", axes[heavy], [terms[i] for i in heavy])
    title = TITLES[options.distance]
    matched = f"The nearest text has the same author for {sum(same)} of {len(same)}."
    return Study(
        f"{title} on {len(terms):,} words",
        [
            *([matched] if same else []),
            *units.only(MOST_PAIRED, "The dendrogram shows"),
            *units.only(5 * MOST_PAIRED, "The tables of distances and frequencies hold"),
        ],
        {
            "table": rows,
            "distances": square([names[i] for i in tabled], between(rates[tabled], rates[tabled])),
            "frequencies": wide([names[i] for i in tabled], terms, rates[tabled]),
            "components": wide(names, ["first", "second"], points),
            "loadings": wide(terms, ["first", "second"], axes),
        },
        [
            Dendrogram(
                "dendrogram",
                "Ward's clustering. A number is the per cent of resamplings of the words in which "
                "a branch recurs.",
                title,
                [names[i] for i in paired],
                units.authors(paired),
                tree,
                support,
            ),
            Scatter("components", "The first two principal components.", x, y, series),
            Scatter("loadings", "The words that weigh most in those components.", x, y, [loadings]),
        ],
        "Words are split at apostrophes and ranked by their mean rate, and the rates are z-scored "
        "over the texts (Burrows 2002; Evert et al. 2017). Culling keeps the words found in at "
        "least that per cent of the texts. Frequencies are in per cent.",
    )


def _split_at_apostrophes(words: Table) -> Table:
    """As stylo does. Editions differ over "could n't", and "l'homme" is two words."""
    parts = [term.split("'") for term in words.terms]
    terms = sorted({part for term in parts for part in term})
    index = {term: i for i, term in enumerate(terms)}
    columns = [index[part] for term in parts for part in term]
    rows = np.repeat(np.arange(len(parts)), [len(term) for term in parts])
    holds = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)))
    return Table(words.counts @ holds, terms)


def _tree(apart: np.ndarray) -> np.ndarray:
    return linkage(squareform(apart, checks=False), "ward")


def _clades(tree: np.ndarray) -> list[frozenset[int]]:
    """The leaves under each join."""
    nodes = [frozenset([leaf]) for leaf in range(len(tree) + 1)]
    for left, right in tree[:, :2].astype(int):
        nodes.append(nodes[left] | nodes[right])
    return nodes[len(tree) + 1 :]
