"""Verdicts in many genres, on writers whom neither the library nor the judge has seen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import stylonet
from benchmarks import open_set
from benchmarks.open_set import Plan, as_corpus, counted, read_pool, shares
from benchmarks.problems import read_truth
from benchmarks.rows import means
from benchmarks.unseen import prepare, unseen
from simulation.processes import in_parallel
from stylonet import Verdict
from stylonet.audit.names import full_name
from stylonet.charts import Row

# Each pool, with another genre in its language if there is one.
POOLS = {
    **{"cs-verse": "cs-novels", "de-drama": "de", "en-blogs": "en-drama", "en-drama": "en"},
    **{"en-essays1700": "en-drama1700", "en-forum": "en", "en-mail": "en", "fr-drama": "fr"},
    **{"grc-prose": "grc-verse", "ja-prose": None, "la-prose": "la-verse"},
}
_TWO_GENRES = (
    *(("de-drama", "de-verse"), ("de", "de-verse"), ("de", "de-drama")),
    *(("en-drama1700", "en-verse"), ("en-essays1700", "en-drama1700")),
)


def measure(populations: Path, judges: Path | None, plan: Plan) -> dict[str, list[Row]]:
    prepare(paths := [populations / name for name in POOLS])
    found = in_parallel(partial(_pool, judges, plan), paths)
    rows = [row for some in found for row in some]
    tables = {}
    overall = []
    for case in dict.fromkeys(row["case"] for row in rows):
        tables[case] = own = [
            {k: v for k, v in r.items() if k != "case"} for r in rows if r["case"] == case
        ]
        overall.append({"case": case} | means(own))
    return tables | {"Means over the pools": overall}


def _pool(judges: Path | None, plan: Plan, path: Path) -> list[Row]:
    pool, settings = unseen(path, judges)
    cases = {
        "two candidates": (plan, "auto"),
        "strangers on the subject": (replace(plan, subject=True), "auto"),
        "no reference, eight outsiders": (replace(plan, outsiders=8), "none"),
    }
    if other := POOLS[path.name]:
        cases["alone in his genre"] = (
            replace(plan, candidates=1, rivals=path.parent / other),
            "none",
        )
    return [
        {"case": case, "pool": path.name}
        | open_set.measure(pool, how, settings | {"reference": reference})
        for case, (how, reference) in cases.items()
    ]


def other_genre(populations: Path) -> list[Row]:
    """Writers who are known in one genre, and questioned in another."""
    return [
        shares(a for some in in_parallel(partial(_pair, populations), _TWO_GENRES) for a in some)
    ]


def _pair(populations: Path, pools: tuple[str, str]) -> list[tuple[str, Verdict]]:
    known, asked = ({full_name(a): t for a, t in read_pool(populations / p).items()} for p in pools)
    answers = []
    for person in [person for person in known if person and person in asked][:6]:
        model = stylonet.fit(as_corpus({"A": known[person]}))
        answers += [("A", bare(v)) for v in stylonet.attribute(model, asked[person][:2])]
    return answers


def disputes(folder: Path) -> dict[str, list[Row]]:
    """Each has corpus/ and truth.csv, in which `none` marks a text by no candidate."""
    cases = sorted(path.parent for path in folder.glob("*/truth.csv"))
    found = dict(zip(cases, in_parallel(_dispute, cases), strict=True))
    texts = [
        {"case": case.name, "text": v.name, "author": author, "verdict": v.verdict or v.reason}
        | {"vs stranger": v.likelihood_ratio_vs_stranger, "peers": v.peers, "bar": v.bar}
        for case, answers in found.items()
        for author, v in answers
    ]
    every = {case.name: a for case, a in found.items()} | {"all": sum(found.values(), [])}  # noqa: RUF017
    counts = [{"case": name} | _counts(answers) for name, answers in every.items()]
    return {f"Texts: {folder.name}": texts, f"Disputes: {folder.name}": counts}


def _counts(answers: list[tuple[str, Verdict]]) -> Row:
    none = dict.fromkeys(["own", "own named", "strangers", "strangers named"], 0)
    return {**none, **counted(answers)}


def _dispute(case: Path) -> list[tuple[str, Verdict]]:
    truth = {name: "" if author == "none" else author for name, author in read_truth(case).items()}
    corpus = stylonet.read_corpus(case / "corpus")
    return [(truth[v.name], bare(v)) for v in stylonet.attribute(stylonet.fit(corpus), corpus)]


def bare(v: Verdict) -> Verdict:
    """Small enough to pass between processes."""
    return replace(v, model=None)
