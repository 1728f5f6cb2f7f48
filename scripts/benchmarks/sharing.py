"""Does it flatter the validation to choose and scale the terms once, for all the folds?"""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

import stylonet
from benchmarks.rows import means
from stylonet import Corpus, Document
from stylonet.attribution import networks
from stylonet.charts import Row
from stylonet.evaluation.significance import SIGNIFICANCE
from stylonet.evaluation.validation import reliability

_AUTHORS = 4
_FRESH = 10
_DRAWS = 10


def measure(path: Path) -> list[Row]:
    """On a pool whose writers have twenty texts or more. Fresh texts are in no fold."""
    shelves = defaultdict(list)
    for d in stylonet.read_corpus(path).documents:
        shelves[d.author].append(d)
    able = [texts for author, texts in shelves.items() if author and len(texts) >= 20]
    rows = []
    for works in (2, 8):
        for scheme, least in (("per fold", 10**9), ("shared", 0)):
            with patch.object(networks, "MANY_WORKS", least):
                draws = [_draw(able, works, seed) for seed in range(_DRAWS)]
            rows.append({"works": works * _AUTHORS, "terms": scheme} | means(draws))
    return rows


def _draw(shelves: list[list[Document]], works: int, seed: int) -> Row:
    rng = np.random.default_rng(seed)
    known = list[Document]()
    fresh = list[Document]()
    for author in rng.permutation(len(shelves))[:_AUTHORS]:
        texts = [shelves[author][i] for i in rng.permutation(len(shelves[author]))]
        texts = [replace(d, text=d.text[:2500]) for d in texts]
        known = known + texts[:works]
        fresh = fresh + texts[-_FRESH:]
    model = stylonet.fit(Corpus(known), reference="none")
    labels = np.array([model.authors.index(str(d.author)) for d in fresh])
    stated = np.array([[*v.probabilities.values()] for v in stylonet.attribute(model, fresh)])
    dealt = rng.permutation([str(d.author) for d in known]).tolist()
    shuffled = Corpus([replace(d, author=a) for d, a in zip(known, dealt, strict=True)])
    p_value = stylonet.fit(shuffled, reference="none").validation.p_value
    return {
        "held-out accuracy": model.validation.scores["network"].balanced_accuracy,
        "fresh accuracy": np.mean(stated.argmax(axis=1) == labels),
        "fresh, mean probability": stated.max(axis=1).mean(),
        "fresh, calibration error": reliability(stated, labels)[1],
        "shuffled, mean p": p_value,
        f"shuffled, p under {SIGNIFICANCE}": p_value <= SIGNIFICANCE,
    }
