"""Verdicts where the candidates are few, and half of the texts in question are by strangers."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.charts import Row

_OWN, _STRANGERS = 4, 8  # texts in question in a draw: by each candidate, and by strangers


@dataclass(frozen=True)
class Plan:
    """Each candidate and outsider is known from `known_words` of each of `works` works."""

    candidates: int = 2
    outsiders: int = 0
    works: int = 2
    known_words: int = 12_000
    words: int = 2000
    draws: int = 20
    seed: int = 0


def measure(path: Path, plan: Plan, settings: dict[str, Any]) -> list[Row]:
    shelves = defaultdict(list)
    for document in stylonet.read_corpus(path).documents:
        if document.author:
            shelves[document.author].append(document.text)
    prolific = sorted(author for author, works in shelves.items() if len(works) > plan.works)
    if len(prolific) < plan.candidates or len(shelves) <= plan.candidates + plan.outsiders:
        raise InputError(f"{path} has too few authors with more than {plan.works} works.")
    rng, tally = np.random.default_rng(plan.seed), Counter[str]()

    def excerpt(text: str, size: int) -> str:
        words = text.split()
        start = rng.integers(max(len(words) - size, 0) + 1)
        return " ".join(words[start : start + size])

    for _ in range(plan.draws):
        candidates = rng.permutation(prolific)[: plan.candidates].tolist()
        others = rng.permutation(sorted(set(shelves) - set(candidates))).tolist()
        known, asked = [], []
        for author in candidates + others[: plan.outsiders]:
            works = [shelves[author][i] for i in rng.permutation(len(shelves[author]))]
            seen, rest = works[: plan.works], works[plan.works :]
            known += [Document(author, excerpt(work, plan.known_words), author) for work in seen]
            if author in candidates:
                asked += [(author, rest[i % len(rest)]) for i in range(_OWN)]
        for author in rng.choice(others[plan.outsiders :], _STRANGERS).tolist():
            asked.append((author, shelves[author][rng.integers(len(shelves[author]))]))

        model = stylonet.fit(Corpus(known), authors=candidates, **settings)
        verdicts = stylonet.attribute(model, [excerpt(text, plan.words) for _, text in asked])
        for (author, _), v in zip(asked, verdicts, strict=True):
            if author in candidates:
                tally["own named"] += v.verdict == author
                tally["own misnamed"] += v.verdict not in (None, author)
                tally["own excluded"] += v.reason == "none_of_them"
                tally["own forced right"] += v.choice == author
            else:
                tally["strangers named"] += v.verdict is not None
                tally["strangers excluded"] += v.reason == "none_of_them"
    texts = {"own": _OWN * plan.candidates, "strangers": _STRANGERS}
    return [{key: n / plan.draws / texts[key.split()[0]] for key, n in tally.items()}]
