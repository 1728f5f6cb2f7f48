"""Count n-grams of any kind of token with integer arithmetic and one sort per order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from stylonet.features.tokens import Tokens, compact

_AT_A_TIME = 1000  # rows, which then fit in the processor's cache


@dataclass(frozen=True)
class Table:
    """Counts, with a row per stretch of text and a column per term."""

    counts: sparse.csr_array
    terms: list[str]

    @cached_property
    def index(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def rows(self, rows: np.ndarray) -> Table:
        return self._with(self.counts[rows])

    def pooled(self, pool: sparse.csr_array) -> Table:
        return self._with(pool @ self.counts)

    def _with(self, counts: sparse.csr_array) -> Table:
        table = Table(counts, self.terms)
        table.__dict__["index"] = self.index  # the columns are the same, and indexing is slow
        return table

    @property
    def totals(self) -> np.ndarray:
        return np.asarray(self.counts.sum(axis=1, dtype=float))

    def select(self, terms: Sequence[str], pool: sparse.csr_array | None = None) -> np.ndarray:
        """Dense counts of these terms, present or not. Each row of a `pool` marks rows to sum."""
        if (columns := self._columns.get(key := tuple(terms))) is None:
            columns = self._columns[key] = np.array([self.index.get(t, -1) for t in key], int)
        # Every other term goes to a spare column. Cells that coincide add up as they are made
        # dense, which is several times quicker than a sparse product.
        place = np.full(len(self.terms) + 1, len(terms), np.int32)
        place[columns] = np.arange(len(terms))
        if pool is None:
            pool = sparse.eye_array(self.counts.shape[0], format="csr")
        dense = np.zeros((pool.shape[0], len(terms)), np.float32)
        edges = np.unique(pool.indptr.searchsorted(np.arange(0, pool.nnz, _AT_A_TIME), "right") - 1)
        for start, stop in pairwise([*edges, pool.shape[0]]):
            bounds = pool.indptr[start : stop + 1]
            rows = self.counts[pool.indices[bounds[0] : bounds[-1]]]
            cells = rows.data, place[rows.indices], rows.indptr[bounds - bounds[0]]
            summed = sparse.csr_array(cells, shape=(stop - start, len(terms) + 1))
            dense[start:stop] = summed.toarray()[:, :-1]
        again = np.flatnonzero((place[columns] != np.arange(len(terms))) & (columns >= 0))
        dense[:, again] = dense[:, place[columns[again]]]  # a term may be asked for twice
        return dense

    @cached_property
    def _columns(self) -> dict[tuple[str, ...], np.ndarray]:
        return {}

    def uses(self) -> Counter[str]:
        """Of each term that any row has."""
        sums = self.counts.sum(axis=0)
        return Counter({self.terms[i]: int(sums[i]) for i in np.flatnonzero(sums).tolist()})

    def commonest_starting(self, start: str, row: int) -> str | None:
        """Among single words, whose columns run alphabetically."""
        low = bisect_left(self.terms, start)
        high = bisect_left(self.terms, start + "\U0010ffff")
        cells = slice(*self.counts.indptr[row : row + 2])
        columns = self.counts.indices[cells]
        used = self.counts.data[cells] * ((columns >= low) & (columns < high))
        return self.terms[columns[used.argmax()]] if used.any() else None

    def commonest(self, size: int | None, weights: np.ndarray | None = None) -> list[str]:
        """The terms with the greatest sums, each row counting by its weight."""
        sums = (np.ones(self.counts.shape[0]) if weights is None else weights) @ self.counts
        seen = np.flatnonzero(sums)
        # Rounded, so that terms which tie do so whatever the order of the additions.
        order = np.argsort(-sums[seen].astype(np.float32), kind="stable")[:size]
        return [self.terms[column] for column in seen[order].tolist()]


def count_by_text(tokens: Tokens) -> Table:
    return count_ngrams(tokens, tokens.bounds, 1, 1, " ")


def count_ngrams(tokens: Tokens, edges: np.ndarray, low: int, high: int, joiner: str) -> Table:
    """Count n-grams of `low` to `high` tokens, each in the row where it starts.

    Row r starts at token ``edges[r]``; the last edge is the number of tokens. No n-gram crosses
    from one text into the next. Columns run by order, then alphabetically, so the relative
    place of two terms never depends on which other texts were counted.
    """
    base = max(len(tokens.types), 1)
    n_rows = len(edges) - 1
    rows = np.repeat(np.arange(n_rows, dtype=np.int32), np.diff(edges))
    ids = tokens.ids
    names = tokens.types
    whole = np.ones(len(ids), bool)
    blocks: list[sparse.csr_array] = []
    terms: list[str] = []
    for n in range(1, high + 1):
        if n > 1:
            keys, ids = compact(ids[:-1] * np.int64(base) + tokens.ids[n - 1 :], len(names) * base)
            heads, tails = np.divmod(keys, base)
            pairs = zip(heads.tolist(), tails.tolist(), strict=True)
            names = [names[head] + joiner + tokens.types[tail] for head, tail in pairs]
            overrun = np.maximum(tokens.bounds[1:] - n + 1, tokens.bounds[:-1])
            whole[overrun[tokens.sizes > 0]] = False
        if n >= low:
            kept = whole[: len(ids)]
            blocks.append(_tally(rows[: len(ids)][kept], ids[kept], n_rows, len(names)))
            terms += names
    return Table(sparse.hstack(blocks, format="csr"), terms)


def _tally(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> sparse.csr_array:
    """How often each (row, column) occurs. Rows come sorted."""
    bits = width.bit_length()
    kind: type = np.int32 if height << bits < 2**31 else np.int64
    cells = (rows.astype(kind) << bits) | columns
    cells.sort()
    first = np.flatnonzero(np.concatenate([[len(cells) > 0], cells[1:] != cells[:-1]]))
    counts = np.diff(first, append=len(cells)).astype(np.float32)
    cells = cells[first]
    pointers = np.searchsorted(cells, np.arange(height + 1, dtype=kind) << bits)
    columns = (cells & ((1 << bits) - 1)).astype(np.int32)
    return sparse.csr_array((counts, columns, pointers.astype(np.int32)), shape=(height, width))
