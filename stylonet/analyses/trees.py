"""Trees and networks of texts, from their distances."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from stylonet.charts import Row

Clade = frozenset[int]  # the leaves under a join
_LINKS = (3, 2, 1)  # the weights of a text's links to its nearest three (Eder 2017)


def ward(apart: np.ndarray) -> np.ndarray:
    return linkage(squareform(apart, checks=False), "ward")


def clades(tree: np.ndarray) -> list[Clade]:
    nodes = [frozenset([leaf]) for leaf in range(len(tree) + 1)]
    for left, right in tree[:, :2].astype(int):
        nodes.append(nodes[left] | nodes[right])
    return nodes[len(tree) + 1 :]


def consensus(trees: Sequence[np.ndarray]) -> dict[Clade, float]:
    """The branches that most of the trees have, and the share that has each."""
    found = Counter(clade for tree in trees for clade in clades(tree))
    return {clade: n / len(trees) for clade, n in found.items() if 2 * n > len(trees)}


def branches(clade: Clade, among: Sequence[Clade]) -> list[Clade]:
    """The largest of the others within it, and then the leaves that none of them holds."""
    found: list[Clade] = []
    rest = set(clade)
    for other in sorted(among, key=len, reverse=True):
        if other < clade and other <= rest:
            found.append(other)
            rest -= other
    return found + [frozenset([leaf]) for leaf in sorted(rest)]


def newick(names: Sequence[str], joins: dict[Clade, float], heights: bool) -> str:
    """`joins` gives each one's height, which makes branch lengths, or else its support."""

    def write(clade: Clade, above: float | None) -> str:
        value = joins.get(clade, 0)
        if len(clade) == 1:
            node = "'" + names[min(clade)].replace("'", "''") + "'"
        else:
            node = f"({','.join(write(part, value) for part in branches(clade, list(joins)))})"
            node += "" if heights else f"{100 * value:.0f}"
        return node + (f":{above - value:.6f}" if heights and above is not None else "")

    return write(max(joins, key=len), None) + ";\n"


def network(names: Sequence[str], distances: Sequence[np.ndarray]) -> list[Row]:
    """Undirected links for Gephi, summed over all the tables of distances."""
    weights = np.zeros((len(names), len(names)), int)
    for apart in distances:
        nearest = np.argsort(apart + np.diag(np.full(len(names), np.inf)), axis=1, kind="stable")
        for rank, weight in enumerate(_LINKS[: len(names) - 1]):
            weights[np.arange(len(names)), nearest[:, rank]] += weight
    weights = np.triu(weights + weights.T)
    return [
        {"Source": names[a], "Target": names[b], "Weight": int(weights[a, b]), "Type": "Undirected"}
        for a, b in np.argwhere(weights).tolist()
    ]


def scaling(apart: np.ndarray) -> np.ndarray:
    """[texts, 2]: classical multidimensional scaling, as R's cmdscale."""
    centring = np.eye(len(apart)) - 1 / len(apart)
    sizes, axes = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    return (axes * np.sqrt(sizes.clip(min=0)))[:, :-3:-1]
