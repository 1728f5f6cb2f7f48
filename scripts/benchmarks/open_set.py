"""Verdicts where the candidates are few, and half of the texts in question are by strangers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import stylonet
from stylonet import Corpus, Document, InputError, Verdict
from stylonet.charts import Row
from stylonet.reading.text import close_up, space_out

_OWN = 4  # texts in question in a draw, by each candidate
_STRANGERS = 8  # and by strangers
Pool = dict[str, list[str]]


@dataclass(frozen=True)
class Plan:
    """Each candidate and outsider is known from `known_words` of each of `works` works. With
    `subject`, strangers write on a candidate's. `rivals` is a pool to take two more from."""

    candidates: int = 2
    outsiders: int = 0
    works: int = 2
    known_words: int = 12_000
    words: int = 2000
    draws: int = 20
    seed: int = 0
    subject: bool = False
    rivals: Path | None = None


@cache
def read_pool(path: Path) -> Pool:
    shelves = defaultdict(list)
    for document in stylonet.read_corpus(path).documents:
        if document.author:
            shelves[document.author].append(document.text)
    return dict(sorted(shelves.items()))


def as_corpus(pool: Pool) -> Corpus:
    return Corpus([Document(f"{a} {i}", t, a) for a in pool for i, t in enumerate(pool[a])])


def excerpt(rng: np.random.Generator, text: str, size: int) -> str:
    words = space_out(text).split()
    size *= 1 + (len(words) > 3 * text.count(" "))  # two characters make a word of Japanese
    start = rng.integers(max(len(words) - size, 0) + 1)
    return close_up(" ".join(words[start : start + size]))


def measure(pool: Pool, plan: Plan, settings: dict[str, Any]) -> Row:
    prolific = [author for author, works in pool.items() if len(works) > plan.works]
    if len(prolific) < plan.candidates or len(pool) <= plan.candidates + plan.outsiders:
        raise InputError(f"The pool has too few authors with more than {plan.works} works.")
    rng = np.random.default_rng(plan.seed)
    answers = list[tuple[str, Verdict]]()
    for _ in range(plan.draws):
        candidates = rng.permutation(prolific)[: plan.candidates].tolist()
        others = rng.permutation(sorted(set(pool) - set(candidates))).tolist()
        known = {}
        asked = []
        for i, author in enumerate(candidates + others[: plan.outsiders]):
            works = [pool[author][i] for i in rng.permutation(len(pool[author]))]
            seen = works[: plan.works]
            rest = works[plan.works :]
            known[name := f"writer{i}"] = [excerpt(rng, work, plan.known_words) for work in seen]
            asked += [(name, rest[j % len(rest)]) for j in range(_OWN * (author in candidates))]
        names = list(known)[: plan.candidates]
        strangers = others[plan.outsiders :]
        for j in range(_STRANGERS):
            works = pool[rng.choice(strangers)]
            if plan.subject:
                works = _on_subject(
                    " ".join(known[names[j % len(names)]]),
                    tuple(t for s in strangers for t in pool[s]),
                )
            asked.append(("", works[rng.integers(len(works))]))
        if plan.rivals:
            able = [works for works in read_pool(plan.rivals).values() if len(works) >= plan.works]
            known |= {f"rival{i}": able[i][: plan.works] for i in rng.permutation(len(able))[:2]}
            names += list(known)[-2:]
        model = stylonet.fit(as_corpus(known), authors=names, **settings)
        verdicts = stylonet.attribute(model, [excerpt(rng, text, plan.words) for _, text in asked])
        answers += zip((author for author, _ in asked), verdicts, strict=True)
    return shares(answers)


def shares(answers: Iterable[tuple[str, Verdict]]) -> Row:
    """Each count is of the texts that its first word names."""
    n = counted(answers)
    return {key: n[key] / max(n[key.split()[0]], 1) if " " in key else n[key] for key in sorted(n)}


def counted(answers: Iterable[tuple[str, Verdict]]) -> Counter[str]:
    """From each text's author, who is "" for a stranger, and its verdict."""
    n = Counter[str]()
    for author, v in answers:
        n[side := "own" if author else "strangers"] += 1
        n[f"{side} named"] += v.verdict == author if author else v.verdict is not None
        n[f"{side} ruled out"] += v.reason == "none_of_them"
        n["own misnamed"] += bool(author) and v.verdict not in (None, author)
        n["own forced right"] += v.choice == author
    return n


@lru_cache(maxsize=16)
def _on_subject(known: str, works: tuple[str, ...]) -> list[str]:
    """The three works that share most of its rarer words."""
    rows = TfidfVectorizer(max_df=0.5, sublinear_tf=True).fit_transform([known, *works])
    return [works[i] for i in np.argsort((rows[1:] @ rows[0].T).toarray().ravel())[-3:]]
