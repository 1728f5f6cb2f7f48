"""Time and memory, each as a ratio to a yardstick measured in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
lazy from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.accuracy import megabytes, run_apart
from stylonet.charts import Row
from stylonet.reading.layouts import read_corpus
lazy from stylonet.attribution.networks import fit_ensembles
lazy from stylonet.audit.audit import audit
lazy from stylonet.features.counts import Counts
lazy from stylonet.features.ngrams import count_ngrams
lazy from stylonet.features.tokens import characters
lazy from stylonet.settings import configure

_ROOT = Path(__file__).resolve().parents[2]
_ROUNDS = 5
_IMPORTS = "import torch, sklearn, matplotlib, hydra; torch.optim.Adam([torch.zeros(1)])"
_COUNT_WORDS = (
    "import sys, pathlib; from sklearn.feature_extraction.text import CountVectorizer; "
    "CountVectorizer(input='filename').fit_transform(sorted(pathlib.Path(sys.argv[1]).rglob('*.txt')))"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: int | None = None


Job = Callable[[], Cost]


def measure(path: str) -> list[Row]:
    if path == "federalist":
        return _federalist()
    if path == "limits":
        most = _many_authors(1000, asked=2000)
        return [_row("1,000 authors and 2,000 texts in question / 200", most, _many_authors(200))]
    path = str(Path(path).resolve())
    if (Path(path) / "truth.csv").exists():
        rival = run_apart("rival", Path(path))
        run = _command("train", f"corpus={path}/corpus")()
        yardstick = Cost(rival.seconds, rival.megabytes)
        return [_row("default run / rival", run, yardstick), _counting(Path(path) / "corpus")]
    counting = partial(_process, "-c", _COUNT_WORDS, path)
    if not any(Path(path).glob("*.txt")):  # a population, with a folder for each writer
        pretrain = _command("pretrain", f"corpus={path}")
        return [_row("pretrain / counting words", pretrain(), counting())]
    cluster = _command("explore", "analysis=cluster", f"corpus={path}")
    return [_row("analysis=cluster / counting words", *_in_turn(cluster, counting))]


def _federalist() -> list[Row]:
    with _predicting(_ROOT) as predict:
        yardstick, default, bigrams, help_, predicted = _in_turn(
            partial(_process, "-c", _IMPORTS),
            _command("train"),
            _command("train", "feature=bigrams"),
            _command("train", "--help"),
            predict,
        )
    return [
        _row("feature=bigrams / imports", bigrams, yardstick),
        _row("default run / imports", default, yardstick),
        _row("--help / imports", help_, yardstick),
        _row("predict on one short text / imports", predicted, yardstick),
        _row("500 authors / 200 authors", _many_authors(500), _many_authors(200)),
        _leave_one_out(),
        _row("ten times the texts / default run", _scaled(10), default),
    ]


def against(checkout: Path) -> list[Row]:
    """The Federalist here, and in a checkout of another version."""
    roots = _ROOT, checkout.resolve()
    with _predicting(roots[0]) as ours, _predicting(roots[1]) as theirs:
        jobs = {
            "default run": [_command("train", root=root) for root in roots],
            "feature=bigrams": [_command("train", "feature=bigrams", root=root) for root in roots],
            "predict on one short text": [ours, theirs],
        }
        return [_row(f"{work} / {roots[1].name}", *_in_turn(*pair)) for work, pair in jobs.items()]


def _in_turn(*jobs: Job) -> list[Cost]:
    """Each one's median. They take turns, since a shared machine's speed drifts."""
    rounds = [[job() for job in jobs] for _ in range(_ROUNDS)]
    return [sorted(costs)[_ROUNDS // 2] for costs in zip(*rounds, strict=True)]


def _row(work: str, ours: Cost, yardstick: Cost, *, same: bool | None = None) -> Row:
    return {
        "work / yardstick": work,
        "seconds": ours.seconds,
        "yardstick": yardstick.seconds,
        "ratio": ours.seconds / yardstick.seconds,
        "MB": ours.megabytes,
        "yardstick MB": yardstick.megabytes,
        "same result": same,
    }


def _timed[T](work: Callable[[], T]) -> tuple[T, Cost]:
    start = time.perf_counter()
    return work(), Cost(time.perf_counter() - start)


def _process(*arguments: str | Path, root: Path = _ROOT) -> Cost:
    """A fresh process in an empty folder, with the package in `root`."""
    paths = os.pathsep.join([str(root), *filter(None, [os.environ.get("PYTHONPATH")])])
    settings = {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": ""}  # an install has its bytecode
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *arguments],
            stdout=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | settings,
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, child.args)
        return Cost(time.perf_counter() - start, megabytes(usage))


def _command(name: str, *settings: str, root: Path = _ROOT) -> Job:
    return partial(_process, root / "scripts" / f"{name}.py", *settings, root=root)


def _scaled(texts: int) -> Cost:
    """The Federalist multiplied. Each copy has its words in a new order, or the audit would see
    duplicates; that also gives it more different phrases to count than real text has."""
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as corpus:
        for paper in read_corpus().documents:
            folder = Path(corpus) / (paper.author or "unknown")
            folder.mkdir(exist_ok=True)
            for copy in range(texts):
                words = rng.permutation(paper.text.split())
                (folder / f"{paper.name}_{copy}.txt").write_text(" ".join(words), "utf-8")
        return _command("train", f"corpus={corpus}", "authors=[Hamilton,Madison]")()


@contextmanager
def _predicting(root: Path) -> Iterator[Job]:
    with tempfile.TemporaryDirectory() as folder:
        _command("train", f"hydra.run.dir={folder}/run", root=root)()
        Path(folder, "x.txt").write_text(read_corpus().documents[48].text[:3000], "utf-8")
        yield _command("predict", f"run={folder}/run", f"texts={folder}/x.txt", root=root)


def _many_authors(authors: int, asked: int = 0) -> Cost:
    """Each has two texts of 130 words. They are cut from the Federalist, and past 500 authors
    from its words in a new order. So many are `asked` about besides."""
    words = " ".join(paper.text for paper in read_corpus().documents).split()
    words = words[:130_000] + np.random.default_rng(0).permutation(3 * words).tolist()
    with tempfile.TemporaryDirectory() as corpus:
        for i in range(2 * authors + asked):
            name = f"w{i // 2}_{i % 2}" if i < 2 * authors else f"unknown_{i}"
            Path(corpus, f"{name}.txt").write_text(
                " ".join(words[130 * i : 130 * (i + 1)]), "utf-8"
            )
        return _command("train", f"corpus={corpus}")()


def _leave_one_out() -> Row:
    case = audit(read_corpus())
    counts = Counts([d.text for d in case.known])
    settings = configure(experiment="tweedie", model={"seeds": 1})
    splits = list(~np.eye(len(case.known), dtype=bool))
    fit_ensembles(case, counts, splits[:1], settings)  # so that neither side pays for the counting
    together, ours = _timed(lambda: fit_ensembles(case, counts, splits, settings)[0])
    apart, yardstick = _timed(
        lambda: [fit_ensembles(case, counts, [s], settings)[0][0] for s in splits]
    )
    first, second = (
        [
            ensemble.scores(counts, None, counts.whole(slice(i, i + 1))).argmax()
            for i, ensemble in enumerate(side)
        ]
        for side in (together, apart)
    )
    return _row("leave-one-out, batched / one by one", ours, yardstick, same=first == second)


def _counting(corpus: Path) -> Row:
    texts = [d.text for d in read_corpus(corpus).documents]
    table, ours = _timed(lambda: count_ngrams(c := characters(texts), c.bounds, 2, 4, ""))
    vectorizer = CountVectorizer(analyzer="char", ngram_range=(2, 4), lowercase=False)
    theirs, yardstick = _timed(lambda: vectorizer.fit_transform(texts))
    matched = table.counts[:, [table.index[term] for term in vectorizer.get_feature_names_out()]]
    same = bool(table.counts.nnz == theirs.nnz and not (matched - theirs).count_nonzero())
    return _row("character 2-4-grams / CountVectorizer", ours, yardstick, same=same)
