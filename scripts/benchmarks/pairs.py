"""Two passages of one kind: one hand, or two? `compare` beside a tf-idf cosine."""

import time
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

import stylonet
from benchmarks.open_set import excerpt, read_pool
from benchmarks.rows import means
from benchmarks.unseen import prepare, unseen
from stylonet.charts import Row
from stylonet.library.shipped import sources
from stylonet.storage.models import load_pair_judge

_WORDS = 500


def measure(paths: list[Path], judges: Path | None, many: int) -> list[Row]:
    """A pool of the populations is split, so that the library lacks the writers tested."""
    prepare(path for path in paths if path.name in sources())
    rows = [_pool(path, judges, many) for path in paths]
    return [*rows, {"pool": "mean"} | means(rows)]


def _pool(path: Path, judges: Path | None, many: int) -> Row:
    pool = read_pool(path)
    settings = dict[str, Any]()
    if path.name in sources():
        pool, settings = unseen(path, None)
        settings["judge"] = load_pair_judge(judges / "without" / path.name) if judges else None
    rng = np.random.default_rng(0)
    # Cut once, since whole novels are slow to split.
    shelves = [[excerpt(rng, t, 20_000) for t in works] for works in pool.values() if works[1:]]
    same = np.arange(many) % 2 == 0
    pairs = []
    for one_hand in same:
        ours, theirs = (shelves[i] for i in rng.permutation(len(shelves))[:2])
        first, second = rng.permutation(len(ours))[:2]
        works = ours[first], ours[second] if one_hand else theirs[rng.integers(len(theirs))]
        pairs.append([excerpt(rng, work, _WORDS) for work in works])
    firsts, seconds = map(list, zip(*pairs, strict=True))

    start = time.perf_counter()
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), sublinear_tf=True)
    rows = vectorizer.fit_transform(firsts + seconds)
    cosines = np.ravel(rows[:many].multiply(rows[many:]).sum(axis=1))
    middle = time.perf_counter()
    answers = stylonet.compare(firsts, seconds, **settings)
    called = (answers.verdict == "same").to_numpy()
    return {
        "pool": "/".join(path.parts[-2:]) if path.name == "corpus" else path.name,
        "AUC": roc_auc_score(same, answers.score),
        "rival's AUC": roc_auc_score(same, cosines),
        "one hand called same": called[same].mean(),
        "two hands called same": called[~same].mean(),
        "seconds": time.perf_counter() - middle,
        "rival's seconds": middle - start,
    }
