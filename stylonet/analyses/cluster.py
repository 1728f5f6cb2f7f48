"""Distances on the commonest terms, with trees, maps and a network."""

from collections import Counter
from itertools import islice
from statistics import fmean
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt
from scipy import sparse

from stylonet.analyses import trees
from stylonet.analyses.material import MOST_PAIRED, Material
from stylonet.baselines import TITLES
from stylonet.baselines.delta import distances, percentages, principal_components
from stylonet.charts import Chart, Consensus, Dendrogram, Row, Scatter, Series, Study, square, wide
from stylonet.errors import InputError
from stylonet.features.ngrams import Table, count_ngrams
from stylonet.features.tokens import characters
from stylonet.features.wordlists import PRONOUNS, word_list
from stylonet.network.threads import blas_threads
from stylonet.reading.documents import Corpus, Document
from stylonet.reading.folders import author_prefix
from stylonet.reading.frequencies import Frequencies
from stylonet.settings import Distance, Section

_SIZES = 10  # of the word list, behind a consensus
_AT_A_TIME = 500


class Options(Section):
    count: Literal["words", "characters"]
    ngram: Annotated[int, Field(ge=1, le=6)]
    size: Annotated[int, Field(ge=2)]
    culling: Annotated[float, Field(ge=0, le=100)]
    stop_words: str | tuple[str, ...] | None
    delete_pronouns: bool
    distance: Distance
    bootstrap: NonNegativeInt
    consensus: tuple[PositiveInt, PositiveInt] | None
    seed: NonNegativeInt


def run(material: Material, options: Options) -> Study:
    units = material.units().several(10)
    if options.count == "words" and options.ngram == 1:
        table = _split_at_apostrophes(units.words)
    else:
        units.check_size(ngrams=True)
        by_word = options.count == "words"
        tokens = (
            units.tokens.words if by_word else characters([d.text.lower() for d in units.documents])
        )
        table = count_ngrams(tokens, tokens.bounds, options.ngram, options.ngram, " " * by_word)
    found_in = np.bincount(table.counts.indices, minlength=len(table.terms)) / len(units.names)
    per_word = 1 / np.maximum(table.totals, 1)  # or the longest texts would choose
    ranked = table.commonest(None, per_word)
    terms = _choose(ranked, found_in[[table.index[term] for term in ranked]], options)
    return _compare(units, terms, percentages(table, terms), options)


def listed(table: Frequencies) -> list[Document]:
    """A table's texts, whose authors are read from their names as Author_Title."""
    return list(Corpus([Document(n, "", author_prefix(n) or None) for n in table.names]).documents)


def run_on_table(table: Frequencies, documents: list[Document], options: Options) -> Study:
    terms = _choose(table.terms, (table.rates > 0).mean(axis=0), options)
    index = {term: i for i, term in enumerate(table.terms)}
    return _compare(Material(documents), terms, table.rates[:, [index[t] for t in terms]], options)


def _choose(ranked: list[str], found_in: np.ndarray, options: Options) -> list[str]:
    """An n-gram of words goes if any of its words is to go."""
    unwanted = set(word_list(options.stop_words) if options.stop_words else ())
    if options.delete_pronouns:
        common = {word for term in ranked[:300] for word in term.lower().split()}
        unwanted.update(
            max(PRONOUNS.values(), key=lambda words: len(common & words) ** 2 / len(words))
        )
    if unwanted and options.count == "characters":
        raise InputError("Stop words and pronouns can be deleted only with analysis.count=words.")
    kept = (
        term
        for term, share in zip(ranked, found_in, strict=True)
        if 100 * share >= options.culling and unwanted.isdisjoint(term.lower().split())
    )
    return list(islice(kept, max(options.size, *(options.consensus or [0]))))


def _compare(units: Material, terms: list[str], rates: np.ndarray, options: Options) -> Study:
    varies = np.flatnonzero(np.ptp(rates, axis=0) > 0)
    if not len(varies):
        raise InputError(
            "No term is left whose rate differs between the texts. Lower analysis.culling, or "
            "add texts."
        )
    names = units.names
    every = rates[:, varies]
    mean = every.mean(axis=0)
    deviation = every.std(axis=0, ddof=1)
    used = slice(options.size)
    terms = [terms[i] for i in varies[used]]
    rates = every[:, used]

    def between(
        a: np.ndarray | slice, b: np.ndarray | slice, columns: np.ndarray | slice = used
    ) -> np.ndarray:
        ours = every[a][:, columns]
        theirs = every[b][:, columns]
        scale = deviation[columns]
        return distances(ours, theirs, options.distance, mean[columns], scale).clip(min=0)

    rows = []
    for at in range(0, len(names), _AT_A_TIME):
        for i, apart in enumerate(between(slice(at, at + _AT_A_TIME), slice(None)), at):
            apart[i] = np.inf
            rows.append(units.row(i) | {"nearest": names[apart.argmin()], "distance": apart.min()})

    paired = units.longest(MOST_PAIRED)
    tabled = units.longest(5 * MOST_PAIRED)
    leaves, shown = ([names[i] for i in chosen] for chosen in (paired, tabled))
    apart = between(tabled, tabled)
    tree = trees.ward(between(paired, paired))
    draws = np.random.default_rng(options.seed).integers(
        len(terms), size=(options.bootstrap, len(terms))
    )
    with blas_threads(1):  # many small products, which threads only slow
        resampled = [
            set(trees.clades(trees.ward(between(paired, paired, d)))) for d in np.sort(draws)
        ]
    support = [fmean(c in other for other in resampled) for c in trees.clades(tree) if resampled]
    title = TITLES[options.distance]
    caption = (
        "Ward's clustering. A number is the per cent of resamplings of the terms in which a "
        "branch recurs."
    )
    charts: list[Chart] = [
        Dendrogram("dendrogram", caption, title, leaves, units.authors(paired), tree, support)
    ]
    files = {
        "tree.nwk": trees.newick(
            leaves, dict(zip(trees.clades(tree), tree[:, 2], strict=True)), True
        )
    }

    linked = [apart]
    if options.consensus:
        sizes = np.unique(
            np.linspace(*options.consensus, _SIZES).round().clip(2, len(varies)).astype(int)
        )
        agreed = trees.consensus([trees.ward(between(paired, paired, slice(n))) for n in sizes])
        linked = [between(tabled, tabled, slice(n)) for n in sizes]
        caption = (
            f"The branches found in most of {len(sizes)} trees, on {sizes[0]:,} to {sizes[-1]:,} "
            "terms. A number is the per cent of them that have the branch, where not all do."
        )
        parts = {clade: trees.branches(clade, list(agreed)) for clade in agreed}
        charts.insert(
            0, Consensus("consensus", caption, leaves, units.authors(paired), parts, agreed)
        )
        files["consensus.nwk"] = trees.newick(leaves, agreed, False)

    z = (rates - mean[used]) / deviation[used]
    axes, explained = principal_components(z)
    points = z @ axes
    scaled = trees.scaling(apart)
    x, y = (f"Component {i} ({share:.0%})" for i, share in enumerate(explained, 1))
    heavy = np.argsort(-np.hypot(*axes.T))[:30]
    loadings = Series.of("terms", axes[heavy], [terms[i] for i in heavy])
    mapped = "Multidimensional scaling: the distances, kept as well as two dimensions allow."
    charts += [
        Scatter(
            "components",
            "The first two principal components.",
            x,
            y,
            _by_author(units, np.arange(len(names)), points),
        ),
        Scatter("scaling", mapped, "Dimension 1", "Dimension 2", _by_author(units, tabled, scaled)),
        Scatter("loadings", "The terms that weigh most in the components.", x, y, [loadings]),
    ]
    kind = options.count if options.ngram == 1 else f"{options.count[:-1]} {options.ngram}-grams"
    return Study(
        f"{title} on {len(terms):,} {kind}",
        [
            *_matched(rows),
            *units.only(MOST_PAIRED, "The trees show"),
            *units.only(5 * MOST_PAIRED, "The network, the scaling and the tables of pairs hold"),
        ],
        {
            "table": rows,
            "distances": square(shown, apart),
            "frequencies": wide(shown, terms, rates[tabled]),
            "components": wide(names, ["first", "second"], points),
            "scaling": wide(shown, ["first", "second"], scaled),
            "loadings": wide(terms, ["first", "second"], axes),
            "network": trees.network(shown, linked),
        },
        charts,
        "Single words are split at apostrophes. Terms are ranked by their mean rate, and the rates "
        "are z-scored over the texts (Burrows 2002; Evert et al. 2017). Culling keeps the terms "
        "found in at least that per cent of the texts. Frequencies are in per cent. In the "
        "network, each text is linked to its nearest three with weights 3, 2 and 1 (Eder 2017).",
        ["burrows", "eder", "evert"],
        files,
    )


def _matched(rows: list[Row]) -> list[str]:
    author = {row["text"]: row["author"] for row in rows}
    texts = Counter(author.values())  # an author's only text has no fellow to be near
    same = [
        author[r["nearest"]] == r["author"] for r in rows if r["author"] and texts[r["author"]] > 1
    ]
    return [f"The nearest text has the same author for {sum(same)} of {len(same)}."] if same else []


def _by_author(units: Material, texts: np.ndarray, points: np.ndarray) -> list[Series]:
    groups = np.array(units.authors(texts))
    labels = np.array(units.names)[texts]
    return [
        Series.of(g, points[groups == g], labels[groups == g].tolist())
        for g in dict.fromkeys(groups.tolist())
    ]


def _split_at_apostrophes(words: Table) -> Table:
    """As stylo does. Editions differ over "could n't", and "l'homme" is two words."""
    parts = [term.split("'") for term in words.terms]
    terms = sorted({part for term in parts for part in term})
    index = {term: i for i, term in enumerate(terms)}
    columns = [index[part] for term in parts for part in term]
    rows = np.repeat(np.arange(len(parts)), [len(term) for term in parts])
    holds = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)))
    return Table(words.counts @ holds, terms)
