"""The words and phrases that part one author or text from the rest, or from a reference."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

import numpy as np
import regex
from pydantic import Field, PositiveInt
from scipy import sparse
from scipy.special import chdtrc, fdtrc, xlogy
from scipy.stats import false_discovery_control, hypergeom

from stylonet.analyses.material import Material
from stylonet.arrays import numbered, offsets_of, summing
from stylonet.charts import Bars, Chart, Row, Study
from stylonet.errors import not_a_choice
from stylonet.features.ngrams import count_ngrams
from stylonet.reading.documents import Document
from stylonet.reading.layouts import read_texts
from stylonet.reading.text import term_pattern
from stylonet.settings import Section

_FALSE_DISCOVERIES = 0.05
_MOST = 500  # markers listed per side
_QUOTED = 10  # of which these get concordance lines


class Options(Section):
    target: str | None
    reference: str | None
    phrase: Annotated[int, Field(ge=1, le=4)]
    segment: PositiveInt


@dataclass(frozen=True)
class _Tally:
    """By side and term: occurrences, and the texts and segments that have any. Then the totals."""

    used: sparse.csr_array
    in_texts: sparse.csr_array
    in_segments: sparse.csr_array
    totals: np.ndarray  # [sides, 3]: words, texts, segments
    dispersion: np.ndarray
    freedom: int
    terms: list[str]


def run(material: Material, options: Options) -> Study:
    if material.sample:
        material = material.samples(material.sample)
    reference = list(read_texts(options.reference).documents) if options.reference else []
    if not reference and len({material.group(d) for d in material.documents}) < 2:
        material = Material(material.documents).several(2)
    documents = material.documents
    names = list(dict.fromkeys(material.group(d) for d in documents))
    if options.target and options.target not in names:
        raise not_a_choice(f"{material.by} called", options.target, names)
    index = {name: i for i, name in enumerate(names)}
    sides = np.array([index[material.group(d)] for d in documents] + [len(names)] * len(reference))
    tally = _count(Material(documents + reference), sides, options)

    # A disputed text may be anyone's, so it is no part of "the rest" while there are known ones.
    known = {index[material.group(d)] for d in documents if d.author}
    pool = [len(names)] if reference else sorted(known if len(known) > 1 else set(sides.tolist()))
    counts = tally.used, tally.in_texts, tally.in_segments
    pooled = np.array([count[pool].sum(axis=0) for count in counts]), tally.totals[pool].sum(axis=0)
    found: list[tuple[int, Row]] = []
    quotes: list[Row] = []
    for name in [options.target] if options.target else names:
        markers = _markers(tally, index[name], *pooled, index[name] in pool)
        found += [(rank, {"of": name} | row) for rank, row in enumerate(markers)]
        own = [documents[i] for i in np.flatnonzero(sides == index[name])]
        quotes += [{"of": name} | q for row in markers[:_QUOTED] for q in _quote(row["term"], own)]

    rows = [row for _, row in sorted(found, key=lambda pair: pair[0])]  # each side's best first
    best = sorted(rows[:30], key=lambda row: index[row["of"]])
    caption = "The steadiest markers, each under the side that uses it more."
    labels, values, groups = (
        [row[key] for row in best] for key in ("term", "log_likelihood", "of")
    )
    charts: list[Chart] = [
        Bars("markers", caption, "Log-likelihood", "Term", labels, values, groups)
    ]
    against = "the reference" if reference else "the rest"
    return Study(
        "Markers",
        [f"{len(rows):,} terms are commoner on one side than in {against}, beyond chance."],
        {"table": rows, "concordance": quotes},
        charts if rows else [],
        "Rates are per 1,000 words. The test is Dunning's (1993) log-likelihood, or Fisher's exact "
        "test where under five occurrences are expected. It is divided by how much the term varies "
        "between texts, so that one that comes in bursts, as a subject's do, does not pass. "
        "q is Benjamini and Hochberg's correction, "
        f"and at most {_FALSE_DISCOVERIES}. Zeta is the difference in the share of segments that "
        "have the term.",
        ["dunning"],
    )


def _count(material: Material, sides: np.ndarray, options: Options) -> _Tally:
    material.check_size(ngrams=options.phrase > 2)
    tokens = material.tokens.respell(str.lower)
    words = material.tokens.words
    parts = np.maximum(np.round(words.sizes / options.segment), 1).astype(int)
    edges = [tokens.bounds[i] + tokens.sizes[i] * np.arange(n) // n for i, n in enumerate(parts)]
    bounds = np.concatenate([*edges, tokens.bounds[-1:]])
    table = count_ngrams(tokens, bounds, 1, options.phrase, " ")
    # Counting with the punctuation in place keeps a phrase from running over a stop.
    common = np.flatnonzero(table.counts.sum(axis=0) >= 3).tolist()
    kept = [i for i in common if all(token[0].isalpha() for token in table.terms[i].split(" "))]
    counts = table.counts[:, kept].astype(float)
    is_word = np.array([token[0].isalpha() for token in tokens.types])[tokens.ids]
    sizes = np.diff(offsets_of(is_word)[bounds])

    by_text = summing(np.repeat(np.arange(len(parts)), parts))
    of_texts = summing(sides)
    by_side = of_texts @ by_text
    totals = np.column_stack([by_side @ sizes, of_texts.sum(axis=1), by_side.sum(axis=1)])
    used = by_side @ counts
    # Works count as one text, and where texts are few their segments must show the bursts.
    parts_of = [f"{sides[i]} {d.work or f'/{i}'}" for i, d in enumerate(material.documents)]
    by_work = summing(numbered(parts_of))
    works = (of_texts @ by_work.T).sign()
    across = _dispersion(by_work @ by_text @ counts, by_work @ by_text @ sizes, works)
    dispersion = np.maximum(across, _dispersion(counts, sizes, by_side))
    freedom = works.shape[1] - works.shape[0]
    spread = of_texts @ (by_text @ counts).sign(), by_side @ counts.sign()
    terms = [table.terms[i] for i in kept]
    return _Tally(used, *spread, totals, dispersion, freedom if freedom >= 10 else 10**6, terms)


def _dispersion(counts: sparse.csr_array, sizes: np.ndarray, sides: sparse.csr_array) -> np.ndarray:
    """Pearson's chi-squared of the rows about their side's rate, per degree of freedom. It is 1
    for a word that falls at random, and more for one that comes in bursts."""
    used = sides @ counts
    squares = sides @ (counts.power(2) * (1 / np.maximum(sizes, 1))[:, None]).tocsr()
    pearson = (squares * used.power(-1)).T @ (sides @ sizes) - used.sum(axis=0)
    return np.maximum(pearson / np.maximum(used.sign().T @ (sides.sum(axis=1) - 1), 1), 1)


def _markers(
    tally: _Tally, side: int, pool: np.ndarray, pool_totals: np.ndarray, in_pool: bool
) -> list[Row]:
    columns = np.sort(tally.used[[side]].indices)
    counts = tally.used, tally.in_texts, tally.in_segments
    here = np.vstack([c[[side]][:, columns].toarray() for c in counts])
    totals = tally.totals[side]
    rest = pool[:, columns] - here * in_pool
    rest_totals = pool_totals - totals * in_pool
    g2, p = keyness(here[0], totals[0], rest[0], rest_totals[0])
    # A term must stand out against its own variation between texts: the quasi-Poisson F test.
    p = np.maximum(p, fdtrc(1, tally.freedom, g2 / tally.dispersion[columns]))
    # The terms that this side lacks count as tests too.
    q = false_discovery_control(np.append(p, np.ones(len(tally.terms) - len(p))))[: len(p)]
    share = here / np.maximum(totals, 1)[:, None]
    other = rest / np.maximum(rest_totals, 1)[:, None]
    marks = (q <= _FALSE_DISCOVERIES) & (share[0] > other[0])
    steadiest = np.argsort(-g2 / tally.dispersion[columns], kind="stable")
    return [
        {
            "term": tally.terms[columns[i]],
            "rate": 1000 * share[0, i],
            "rest_rate": 1000 * other[0, i],
            "texts": f"{here[1, i]:.0f} of {totals[1]:.0f}",
            "rest_texts": f"{rest[1, i]:.0f} of {rest_totals[1]:.0f}",
            "log_likelihood": g2[i],
            "q": q[i],
            "zeta": share[2, i] - other[2, i],
        }
        for i in steadiest[marks[steadiest]][:_MOST]
    ]


def keyness(a: np.ndarray, n: float, b: np.ndarray, m: float) -> tuple[np.ndarray, np.ndarray]:
    """G² and its two-sided p, for `a` occurrences in `n` words against `b` in `m`."""
    share = (a + b) / (n + m)
    cells = (a, n * share), (b, m * share), (n - a, n * (1 - share)), (m - b, m * (1 - share))
    g2 = 2 * np.sum([xlogy(o, o / np.maximum(e, 1e-300)) for o, e in cells], axis=0).clip(min=0)
    p = chdtrc(1, g2)
    rare = min(n, m) * share < 5
    # Rare counts repeat, and the exact test is slow.
    (seen, total), which = np.unique([a[rare], (a + b)[rare]], axis=1, return_inverse=True)
    at_least = hypergeom.sf(seen - 1, n + m, total, n)
    at_most = 1 - at_least + hypergeom.pmf(seen, n + m, total, n)
    p[rare] = np.minimum(2 * np.minimum(at_least, at_most), 1)[which.ravel()]
    return g2, p


def _quote(term: str, documents: list[Document]) -> list[Row]:
    pattern = regex.compile(term_pattern(term), regex.V1 | regex.IGNORECASE)
    lines = (
        {
            "text": d.name,
            "before": d.text[max(hit.start() - 50, 0) : hit.start()],
            "term": hit[0],
            "after": d.text[hit.end() : hit.end() + 50],
        }
        for d in documents
        for hit in islice(pattern.finditer(d.text), 3 if len(documents) < 3 else 1)
    )
    return list(islice(lines, 3))
