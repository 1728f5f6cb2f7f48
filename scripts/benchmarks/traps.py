"""Can spelling, quotation, a second hand or repetition decide a verdict?"""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import stylonet
from benchmarks.open_set import Pool, as_corpus, excerpt, read_pool
from benchmarks.unseen import prepare, unseen
from simulation.processes import in_parallel
from stylonet.charts import Row

# Editors' habits, by language. The folding knows most of them, as they are well known to history.
SPELLINGS = {
    "en": [(r"\b(s?[hwmb])e\b", r"\1ee"), (r"\b([dg])o\b", r"\1oe"), (r"(?<=[a-z])v", "u"),
           (r"\bu", "v"), (r"(?<=\w\w)ed\b", "'d"), (" and ", " & "), (r"(?<=\w)ness\b", "nesse")],
    "de": [(r"\b([Tt])(?=[aeouü])", r"\1h"), (r"(?<=[sbw])ei", "ey"), ("ß", "ss"),
           (r"\bzu\b", "zue"), (r"(?<=[nr])k", "ck"), (r"\bund\b", "vnd")],
    "fr": [(r"ai(?=(s|t|ent)\b)", "oi"), (r"(?<=[mtsl]o)i\b", "y"), ("ê", "es"), ("è", "e"),
           (" et ", " & "), (r"(?<=[a-z])v", "u"), (r"\bj", "i")],
}  # fmt: skip


def measure(paths: list[Path], judges: Path | None, draws: int) -> list[Row]:
    """A pool of the populations is split, so that the library lacks the writers tested."""
    prepare(path for path in paths if not any(path.glob("*.txt")))
    found = in_parallel(partial(_pool, judges, draws), paths)
    return [
        {"trap": trap} | {p.name: f[trap] for p, f in zip(paths, found, strict=True)}
        for trap in found[0]
    ]


def _pool(judges: Path | None, draws: int, path: Path) -> Row:
    if any(path.glob("*.txt")):
        return _traps(read_pool(path), "en", {}, draws)
    pool, settings = unseen(path, judges)
    return _traps(pool, path.name[:2], settings, draws)


def _traps(pool: Pool, language: str, settings: dict[str, Any], draws: int) -> Row:
    rng = np.random.default_rng(0)
    seen = defaultdict[str, list[bool]](list)

    def respelt(texts: list[str]) -> list[str]:
        for pattern, replacement in SPELLINGS[language]:
            texts = [re.sub(pattern, replacement, text) for text in texts]
        return texts

    def cuts(works: list[str], words: int = 2000) -> list[str]:
        return [excerpt(rng, works[rng.integers(len(works))], words) for _ in range(4)]

    def note(trap: str, model: Any, texts: list[str], *outcomes: str) -> None:
        verdicts = stylonet.attribute(model, texts)
        seen[trap] += [bool({v.verdict, v.reason, v.cause} & set(outcomes)) for v in verdicts]

    for _ in range(draws):
        pair = rng.permutation([name for name in pool if len(pool[name]) > 2])[:2].tolist()
        a, b = ([pool[name][i] for i in rng.permutation(len(pool[name]))] for name in pair)
        others = [text for name in pool if name not in pair for text in pool[name]]
        known = {
            name: [excerpt(rng, t, 8000) for t in w[:2]]
            for name, w in zip("AB", (a, b), strict=True)
        }
        model = stylonet.fit(as_corpus(known), **settings)
        note("plain, named rightly", model, cuts(b[2:]), "B")
        note("one hand, called mixed", model, cuts(b[2:], 6000) + cuts(others, 6000), "mixed")
        quoting = [
            " ".join(
                f"{' '.join(text.split()[i : i + 400])} {excerpt(rng, known['A'][0], 100)}"
                for i in range(0, 1600, 400)
            )
            for text in cuts(b[2:]) + cuts(others)
        ]
        note("quoting A, named A", model, quoting, "A")
        note("quoting A, named rightly", model, quoting[:4], "B")
        halves = list(map(" ".join, zip(cuts(a[2:], 1000), cuts(b[2:], 1000), strict=True)))
        note("halves, given to one", model, halves, "A", "B")
        note("halves, called mixed", model, halves, "mixed")
        note("repeated, ruled out", model, [f"{t} " * 13 for t in cuts(a[2:], 150)], "none_of_them")

        model = stylonet.fit(as_corpus(known | {"A": respelt(known["A"])}), **settings)
        note("A's spelling, named A", model, respelt(cuts(b[2:]) + cuts(others)), "A")
        note("A in another spelling, ruled out", model, cuts(a[2:]), "none_of_them")
        note("A in another spelling, named rightly", model, cuts(a[2:]), "A")
    return {trap: float(np.mean(found)) for trap, found in seen.items()}
