"""The home case: whole papers, passages, splices, a missing author and shuffled labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.metrics import balanced_accuracy_score

import stylonet
from benchmarks.problems import Problem
from benchmarks.rival import rival_choices
from stylonet import Attributor, Corpus, Document, Verdict
from stylonet.charts import Row
from stylonet.evaluation.validation import reliability
from stylonet.reading.text import count_words

_AUTHORS = ("Hamilton", "Madison")
_FOLDS = 5
_SHUFFLES = 20
_NEAR = 300  # words


class Fold(NamedTuple):
    """A model, the papers that it learned from, and each author's that it did not."""

    model: Attributor
    rest: list[Document]
    hamilton: list[Document]
    madison: list[Document]


def measure(feature: str | None) -> dict[str, list[Row]]:
    """Another feature set than the default is tried on the held-out passages alone."""
    corpus = stylonet.read_corpus()
    papers = [d for d in corpus.documents if d.author in _AUTHORS]
    folds = list(_folds(corpus, papers, feature))
    passages, findings = _passages(folds)
    if not feature:
        findings = _verdicts(corpus) | findings | _splices(folds) | _shuffled(papers)
    return {
        "Federalist": [{"measure": name, "result": value} for name, value in findings.items()],
        "Federalist: balanced accuracy, papers held out": passages,
    }


def _verdicts(corpus: Corpus) -> Row:
    def judge(documents: list[Document], authors: list[str]) -> dict[str, Verdict]:
        case = replace(corpus, documents=documents)
        model = stylonet.fit(case, authors=authors)
        return {v.name: v for v in stylonet.attribute(model, case)}

    model = stylonet.fit(corpus)
    two = {v.name: v for v in stylonet.attribute(model, corpus)}
    twelve = [two[d.name] for d in corpus.documents if d.work == "disputed"]
    three = judge(list(corpus.documents), [*_AUTHORS, "Jay"])
    jays = [d.name for d in corpus.documents if d.author == "Jay"] + ["federalist_64"]
    hidden = [replace(d, author=None) if d.name in jays else d for d in corpus.documents]
    without_jay = judge(hidden, list(_AUTHORS))
    hamilton, madison = ([d for d in corpus.documents if d.author == a] for a in _AUTHORS)
    alone = stylonet.attribute(stylonet.fit(Corpus(madison)), hamilton)
    (long,) = (rates for rates in model.validation.verdicts if rates.words == 2000)
    return {
        "held-out passages of 2,000 words named": long.named,
        "Madison alone: Hamilton's papers named his": sum(bool(v.verdict) for v in alone),
        "papers right, of 65": model.validation.scores["network"].correct,
        "the twelve: network says Madison": sum(v.choice == "Madison" for v in twelve),
        **{f"the twelve: verdict {a}": sum(v.verdict == a for v in twelve) for a in _AUTHORS},
        "No. 64, two candidates": two["federalist_64"].verdict or two["federalist_64"].reason,
        "No. 64, three": three["federalist_64"].verdict or three["federalist_64"].reason,
        "Jay's five without Jay: no author named": sum(not without_jay[n].verdict for n in jays),
    }


def _folds(corpus: Corpus, papers: list[Document], feature: str | None) -> Iterator[Fold]:
    """An outer round of folds, so that not even calibration has seen the papers scored."""
    by_author = [[d for d in papers if d.author == author] for author in _AUTHORS]
    jay = [d for d in corpus.documents if d.author == "Jay"]
    for fold in range(_FOLDS):
        hamilton, madison = (own[fold::_FOLDS] for own in by_author)
        rest = [d for d in papers if d not in hamilton + madison]
        model = stylonet.fit(replace(corpus, documents=rest + jay), feature)
        yield Fold(model, rest, hamilton, madison)


def _passages(folds: list[Fold]) -> tuple[list[Row], Row]:
    fates: Counter[str] = Counter()
    choices: defaultdict[str, list[str]] = defaultdict(list)
    labels = []
    lengths = []
    probabilities = []
    alarms = []
    for model, rest, hamilton, madison in folds:
        tests = [
            (d, n, text) for d in hamilton + madison for n in (0, 500, 200) for text in _cut(d, n)
        ]
        unknown = [Document(str(i), text) for i, (_, _, text) in enumerate(tests)]
        choices["rival"] += rival_choices(Problem("", Corpus(rest + unknown), {}))
        for (paper, length, _), v in zip(tests, stylonet.attribute(model, unknown), strict=True):
            labels.append(_AUTHORS.index(str(paper.author)))
            lengths.append(length)
            probabilities.append([v.probabilities[author] for author in _AUTHORS])
            for method, choice in v.methods.items():
                choices[method].append(choice)
            if length == 500:
                fates["named" if v.verdict == paper.author else v.reason or "misnamed"] += 1
            if not length and v.rolling:
                alarms.append(bool(v.rolling.changes))

    true = np.array(labels)
    length_of = np.array(lengths)
    rows = []
    for method, names in choices.items():
        said = np.array([_AUTHORS.index(name) for name in names])
        scores = {
            f"{n or 'all'} words": balanced_accuracy_score(
                true[length_of == n], said[length_of == n]
            )
            for n in (0, 500, 200)
        }
        rows.append({"method": method} | scores)
    short = length_of > 0
    return rows, {
        **{
            f"500-word passages, of {fates.total()}: {fate}": fates[fate] / fates.total()
            for fate in ("named", "misnamed", "none_of_them")
        },
        f"calibration error, {short.sum():,} passages": reliability(
            np.array(probabilities)[short], true[short]
        )[1],
        f"unspliced papers with a change, of {len(alarms)}": float(np.mean(alarms)),
    }


def _splices(folds: list[Fold]) -> Row:
    located = []
    for model, _, hamilton, madison in folds:
        pairs = [pair for h in hamilton for m in madison for pair in ((h, m), (m, h))]
        texts, joints = zip(*(_splice(*pair) for pair in pairs), strict=True)
        for joint, v in zip(joints, stylonet.attribute(model, texts), strict=True):
            changes = v.rolling.changes if v.rolling else []
            located.append(len(changes) == 1 and abs(changes[0].word - joint) <= _NEAR)
    measured = f"splices with one change, within {_NEAR} words, of {len(located)}"
    return {measured: float(np.mean(located))}


def _cut(paper: Document, size: int) -> list[str]:
    words = paper.text.split()
    size = size or len(words)
    return [" ".join(words[at : at + size]) for at in range(0, len(words) - size + 1, size)]


def _splice(first: Document, second: Document) -> tuple[str, int]:
    """The first 1,000 words of one paper, the last 1,000 of another, and where they meet."""
    head = " ".join(first.text.split()[:1000])
    tail = " ".join(second.text.split()[-1000:])
    return f"{head} {tail}", count_words(head)


def _shuffled(papers: list[Document]) -> Row:
    unvalidated = 0
    for seed in range(_SHUFFLES):
        authors = np.random.default_rng(seed).permutation([str(d.author) for d in papers]).tolist()
        shuffled = Corpus([replace(d, author=a) for d, a in zip(papers, authors, strict=True)])
        unvalidated += not stylonet.fit(shuffled, seed=seed).validation.validated
    return {f"shuffled labels: unvalidated, of {_SHUFFLES}": unvalidated}
