"""Draw pairs of passages with known answers, and train their judge."""

from functools import partial
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from simulation import designs
from simulation.cases import one_of, pick
from simulation.mix import LACKING_ALONE, RANDOM, balanced
from simulation.shelves import Excerpts, Shelf, Writer
from simulation.testing import Tests, Watch, least_bar, passed_by
from stylonet.scoring.placing import Placed
from stylonet.verdict.pairs import PairJudge, footing_inputs, pair_inputs
from stylonet.verdict.peers import BASES, basis_of

_ROUNDS = 40  # for each pool, half and library; a round has a pair of each kind
_KINDS = ("own", "own", "own", "random", "random", "subject", "style", "elsewhere")
_WORDS = {50: 0.03, 100: 0.07, 250: 0.15, 500: 0.3, 1000: 0.2, 2000: 0.17, 6000: 0.08}
_EDITED = 0.15  # of the pairs: both texts come from an editor of their own


def draw_pairs(shelf: Shelf, seed: int) -> pd.DataFrame:
    """A row has a pair's inputs, and what is true of it."""
    tables = []
    for pool in shelf.pools:
        rng = np.random.default_rng([seed, crc32(pool.encode())])
        libraries = {"has his kind": frozenset[str]()}
        if shelf.other_genres(pool):
            libraries["lacks his kind"] = shelf.same_kind(pool)
        for half in (0, 1):
            for name, without in libraries.items():
                if not (drawn := _draw(shelf, pool, half, rng)):
                    continue
                kinds, others, texts = zip(*drawn, strict=True)
                library, _ = shelf.library(1 - half, without)
                counts = Excerpts(shelf.counts, [text for pair in texts for text in pair])
                inputs = pair_inputs(library.cohort(), Placed.of_texts(library.space, counts))
                facts = {"pool": pool, "library": name, "kind": kinds}
                facts["pools"] = [f"{pool} {other}" for other in others]
                tables.append(pd.DataFrame(inputs | facts))
    return pd.concat(tables, ignore_index=True)


def _draw(
    shelf: Shelf, pool: str, half: int, rng: np.random.Generator
) -> list[tuple[str, str, list[np.ndarray]]]:
    """Each pair's kind, the pool of its second text, and the two texts."""
    people = shelf.people(pool, half)
    abroad = [w for genre in shelf.other_genres(pool) for w in shelf.people(genre, half)]
    able = [writer for writer in people if writer.works[1:]]
    drawn = []
    for kind in _KINDS * _ROUNDS if able and people[1:] else ():
        writer = able[rng.integers(len(able))]
        first = rng.choice(writer.works)
        rest = [other for other in people if other is not writer]
        if kind == "style":
            rest = shelf.nearest_in_style(rest, writer)
        hands: list[Writer] = {"own": [writer], "elsewhere": abroad}.get(kind, rest)
        owners = {work: hand for hand in hands for work in hand.works if work != first}
        if not (works := list(owners)):
            continue
        if kind == "subject":
            works = shelf.nearest_in_subject(works, [first])
        second = one_of(rng, works)
        pair = [first, second]
        if rng.random() < _EDITED:
            pair = [shelf.reprints.get(work, work) for work in pair]
        usual = pick(rng, _WORDS)
        lengths = usual, pick(rng, _WORDS) if rng.random() < 0.5 else usual
        texts = [
            shelf.segments(work, words, rng) for work, words in zip(pair, lengths, strict=True)
        ]
        drawn.append((kind, owners[second].pool, texts))
    return drawn


class LearnedPairs(NamedTuple):
    """The `judge`; for each pool, one trained `without` its kind; and how those did."""

    judge: PairJudge
    without: dict[str, PairJudge]
    table: pd.DataFrame


def learn_pairs(rows: pd.DataFrame, seed: int, watch: Watch) -> LearnedPairs:
    """By the policy of the judge of cases."""
    tests = Tests(seed, partial(_of_pairs, watch))
    rows = rows.assign(same=rows.kind == "own", elsewhere=rows.kind == "elsewhere", weight=1.0)
    rows["at home"] = rows.library == "has his kind"
    tests.train("two_kinds", designs.TWO_KINDS, balanced(rows, "elsewhere"))
    away = tests.log_odds("two_kinds", rows[rows.elsewhere])
    passes = {"elsewhere": passed_by(away, "elsewhere")}

    rows = rows[~rows.elsewhere].copy()
    tests.train("kind", designs.PAIRS_KIND, balanced(rows, "at home"))
    fit = tests.log_odds("kind", rows)
    passes |= {test: passed_by(fit[rows["at home"]], test) for test in ("library", "stated")}
    footings = []
    for stated, lacking in LACKING_ALONE.items():
        basis = basis_of(stated, fit.to_numpy(), np.zeros(len(rows)), passes)
        own = rows.assign(basis=basis, **footing_inputs(fit.to_numpy(), basis))
        own["weight"] = balanced(own, "at home").weight * np.where(
            own["at home"], 1 - lacking, lacking
        )
        own["weight"] *= np.where(own.kind == "random", RANDOM, 1)
        footings.append(own)
    rows = balanced(pd.concat(footings, ignore_index=True), "same")
    tests.train("one_hand", designs.ONE_HAND, rows)
    rows["log_ratio"] = tests.log_odds("one_hand", rows)

    bars = np.full(len(BASES), np.inf)
    for basis, strangers in rows[~rows.same & (rows["no peers"] == 0)].groupby("basis"):
        bars[basis] = least_bar(strangers)
    rows["bar"] = bars[rows.basis]
    rows["called"] = rows.weight * (rows.log_ratio >= np.log(rows.bar))
    sums = rows.assign(peers=np.array(BASES)[rows.basis]).groupby(["peers", "bar", "same"])
    table = (sums.called.sum() / sums.weight.sum()).unstack().reset_index()
    table.columns = ["peers", "bar", "two hands called same", "one hand called same"]

    def judge(without: str | None) -> PairJudge:
        return PairJudge(**tests.fusions(without), passes=passes, bars=bars)

    return LearnedPairs(judge(None), {pool: judge(pool) for pool in rows.pool.unique()}, table)


def _of_pairs(watch: Watch, name: str, step: int, cost: float) -> None:
    watch(f"pairs/{name}", step, cost)
