"""Accuracy on problems with known answers. Each system runs in a process of its own."""

import resource
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
lazy from sklearn.metrics import f1_score

from benchmarks.problems import CANDIDATES, Problem, problems
from benchmarks.rows import means
from stylonet.charts import Row
lazy import stylonet
lazy from benchmarks.rival import rival_choices

NOBODY = ""
Answers = dict[str, list[str]]  # by method, for each unknown text


class Outcome(NamedTuple):
    scores: dict[str, dict[str, Row]]  # by method, then by problem
    seconds: float
    megabytes: int


def measure(path: Path, settings: dict[str, Any], candidates: int) -> dict[str, list[Row]]:
    rows: list[Row] = []
    by_problem: defaultdict[str, Row] = defaultdict(dict)
    for system in ("stylonet", "rival"):
        outcome = run_apart(system, path, settings, candidates)
        for i, (method, scores) in enumerate(outcome.scores.items()):
            mean = means(list(scores.values()))
            cost = {"seconds": outcome.seconds, "MB": outcome.megabytes}
            rows.append({"method": method} | mean | (dict.fromkeys(cost) if i else cost))
            for problem, score in scores.items():
                by_problem[problem][method] = score["macro-F1"]
    tables = {path.name: rows}
    if len(by_problem) > 1:
        tables[f"{path.name}: macro-F1"] = [{"problem": p} | row for p, row in by_problem.items()]
    return tables


def run_apart(
    system: str, path: Path, settings: dict[str, Any] | None = None, candidates: int = CANDIDATES
) -> Outcome:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run, system, path, settings or {}, candidates).result()


def _run(system: str, path: Path, settings: dict[str, Any], candidates: int) -> Outcome:
    scores: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    seconds = 0.0
    for problem in problems(path, candidates):
        start = time.perf_counter()
        answers = _stylonet(problem, settings) if system == "stylonet" else _rival(problem)
        seconds += time.perf_counter() - start
        for method, chosen in answers.items():
            scores[method][problem.name] = score(problem, chosen)
    return Outcome(dict(scores), seconds, megabytes(resource.getrusage(resource.RUSAGE_SELF)))


def megabytes(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def _stylonet(problem: Problem, settings: dict[str, Any]) -> Answers:
    verdicts = stylonet.attribute(stylonet.fit(problem.corpus, **settings), problem.corpus)
    methods = dict.fromkeys(method for v in verdicts for method in v.methods)
    forced = {method: [v.methods.get(method, NOBODY) for v in verdicts] for method in methods}
    return {"verdict": [v.verdict or NOBODY for v in verdicts]} | forced


def _rival(problem: Problem) -> Answers:
    return {"rival": rival_choices(problem)}


_MEASURES = ("accuracy", "macro-F1", "named", "named right", "outsiders named")


def score(problem: Problem, chosen: list[str]) -> Row:
    """Accuracy, and the share that is named, are of the candidates' texts. Naming an outsider's
    text counts against "named right" and against macro-F1, which is over candidates (PAN)."""
    documents = problem.corpus.documents
    unknown = [d.name for d in documents if not d.author]
    pairs = [
        (problem.truth[n], c) for n, c in zip(unknown, chosen, strict=True) if n in problem.truth
    ]
    true, said = np.array(pairs).T
    inside = np.isin(true, [d.author for d in documents if d.author])
    named = said != NOBODY
    values = (
        np.mean(true[inside] == said[inside]),
        f1_score(true, said, labels=np.unique(true[inside]), average="macro", zero_division=0),
        np.mean(named[inside]),
        np.sum(true == said) / max(named.sum(), 1),
        np.sum(named[~inside]) / max(np.sum(~inside), 1),
    )
    return dict(zip(_MEASURES, map(float, values), strict=True))
