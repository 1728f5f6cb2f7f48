"""PAN's verification problems, in folds whose reference is the other folds' known texts."""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import stylonet
from benchmarks.rows import means
from simulation.processes import in_parallel
from stylonet import Corpus
from stylonet.audit.duplicates import RELATED, Prints, overlaps
from stylonet.charts import Row
from stylonet.evaluation.validation import cllr
from stylonet.run import FEWEST_WRITERS

_FOLDS = 5


def measure(path: Path) -> list[Row]:
    parts = in_parallel(_part, sorted(path.glob("**/truth.txt")))
    rows = []
    for i, (row, scores, same) in enumerate(parts):
        # Would LambdaG add to the judge? The two are fused on the other parts.
        others = parts[:i] + parts[i + 1 :] or parts
        _, their_scores, their_truth = zip(*others, strict=True)
        fusion = LogisticRegression().fit(np.concatenate(their_scores), np.concatenate(their_truth))
        fused = fusion.decision_function(scores)
        rows.append(row | {"fused AUC": float(roc_auc_score(same, fused))})
    return [*rows, {"part": "mean"} | means(rows)]


def _part(truth: Path) -> tuple[Row, np.ndarray, np.ndarray]:
    answers = dict(line.split() for line in truth.read_text("utf-8-sig").splitlines() if line)
    problems = {name: stylonet.read_corpus(truth.parent / name) for name in answers}
    names = list(problems)
    verdicts = {}
    seconds = 0.0
    for fold in (names[i::_FOLDS] for i in range(_FOLDS)):
        held = [d.text for name in fold for d in problems[name].documents]
        others = [
            replace(d, author=name)
            for name in names
            if name not in fold
            for d in problems[name].documents
            if d.author
        ]
        texts = [*held, *(d.text for d in others)]
        pairs = overlaps([Prints.of(text) for text in texts], RELATED)
        shared = {p.second - len(held) for p in pairs if p.first < len(held)}
        corpus = Corpus([d for i, d in enumerate(others) if i not in shared])
        learned = stylonet.pretrain(corpus)

        # As reference=PATH would have it, but without pretraining for every problem.
        reference = learned if learned.writers >= FEWEST_WRITERS else corpus
        start = time.perf_counter()
        for name in fold:  # the folds of a run's own validation have no say in its ratios
            model = stylonet.fit(
                problems[name], reference=reference, folds=2, baselines={"extra": ["lambda_g"]}
            )
            (verdicts[name],) = stylonet.attribute(model, problems[name])
        seconds += time.perf_counter() - start

    same = np.array([answers[name] == "Y" for name in verdicts])
    ratios = np.array([v.likelihood_ratio_vs_stranger for v in verdicts.values()])
    imposters = [max(v.scores["imposters"].values()) for v in verdicts.values()]
    named = np.array([bool(v.verdict) for v in verdicts.values()])
    grammar = [max(v.scores["lambda_g"].values()) / v.words**0.5 for v in verdicts.values()]
    row = {
        "part": truth.parent.name,
        "problems": len(names),
        "AUC": float(roc_auc_score(same, ratios)),
        "imposters' AUC": float(roc_auc_score(same, imposters)),
        "LambdaG's AUC": float(
            roc_auc_score(same, [max(v.scores["lambda_g"].values()) for v in verdicts.values()])
        ),
        "Cllr": cllr(ratios[same], ratios[~same]),
        "own named": float(named[same].mean()),
        "strangers named": float(named[~same].mean()),
        "seconds a problem": seconds / len(names),
    }
    return row, np.column_stack([np.log(ratios), grammar]), same
