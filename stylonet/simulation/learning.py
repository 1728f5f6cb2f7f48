"""Train the judge on simulated trials, and test it on kinds of writing that it has not seen."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from stylonet.library.shipped import kind_of, of_strangers, sources
from stylonet.simulation import designs
from stylonet.simulation.fusions import Design, log_odds, train_fusion
from stylonet.simulation.mix import balanced, case_weights, text_weights
from stylonet.simulation.splices import learn_changes
from stylonet.simulation.trials import Trial
from stylonet.verdict.calibration import Priors
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.judge import BASES, FEW_PEERS, Judge, Peers, basis_of
from stylonet.verdict.rule import Rule

# The policy. The share of strangers that may reach the bar for a name:
FALSE_NAMES = 0.03
# And the shares that pass each test of kind: of writers whose kind the library has, of those whose
# kind is rightly stated, of a candidate's true peers, and of texts that are from elsewhere.
PASSING = {"library": 0.85, "stated": 0.98, "case": 0.9, "elsewhere": 0.8}

Watch = Callable[[str, int, float], None]
_FOLDS = 5
_KEY = ["case", "candidate"]


class Learned(NamedTuple):
    """The `judge`; for each pool, one whose fusions were trained `without` its kind; and the
    latter's `answers` for every text, and what they made of the `splices`."""

    judge: Judge
    without: dict[str, Judge]
    answers: pd.DataFrame
    splices: pd.DataFrame


class Tests:
    """Trains each fusion on all the rows, and once without each fold of the kinds."""

    def __init__(self, seed: int, watch: Watch) -> None:
        self._seed, self._watch = seed, watch
        self._trained: dict[str | None, dict[str, Fusion]] = defaultdict(dict)

    def run(
        self, name: str, design: Design, training: pd.DataFrame, rows: pd.DataFrame
    ) -> pd.Series:
        """The log odds of the `rows`, each by a fusion that has not seen its kind."""
        touched = {pools: set(map(fold_of, pools.split())) for pools in training.pools.unique()}
        for fold in (*sorted(set().union(*touched.values())), None):
            rest = training.pools.isin([pools for pools, own in touched.items() if fold not in own])
            watch = partial(self._watch, f"{name}/{f'without_{fold}' if fold else 'shipped'}")
            self._trained[fold][name] = train_fusion(training[rest], design, self._seed, watch)
        by_fold = rows.groupby(rows.pool.map(fold_of))
        return pd.concat([log_odds(self._trained[fold][name], own) for fold, own in by_fold])

    def fusions(self, without: str | None) -> dict[str, Fusion]:
        return self._trained[without]


def learn(trials: Sequence[Trial], priors: Priors, seed: int, watch: Watch) -> Learned:
    """Every threshold is set on answers by fusions that had not seen the kind of writing."""
    cases = pd.DataFrame([trial.about for trial in trials]).set_index("case")
    cases["weight"] = case_weights(cases)

    def with_cases(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
        return (
            pd.concat(tables, keys=cases.index)
            .reset_index(0)
            .join(cases, "case")
            .reset_index(drop=True)
        )

    tests = Tests(seed, watch)
    kinds = with_cases([trial.kinds for trial in trials])
    kinds["fit"] = tests.run("kind", designs.KIND, balanced(_hard_kinds(kinds), "same"), kinds)
    peers = with_cases([trial.peers for trial in trials])
    peers["fit"] = tests.run("peer", designs.PEER, balanced(_shared(peers), "same"), peers)
    passes = _passes(kinds, peers)

    rows = _on_footings(with_cases([trial.rows(priors) for trial in trials]), kinds, peers, passes)
    texts = rows[rows.splice < 0]
    people = texts[(texts.kind != "model") & (texts.candidate == 0)]
    away = tests.run("elsewhere", designs.ELSEWHERE, balanced(people, "elsewhere"), rows)
    passes["elsewhere"] = passed_by(away[people.index[people.elsewhere > 0]], "elsewhere")
    paired = texts[texts.kind != "elsewhere"]
    paired = paired.assign(weight=text_weights(paired))
    rows["log_ratio"] = tests.run("stranger", designs.STRANGER, paired, rows)
    rows["away"] = away - passes["elsewhere"]

    answers = rows.loc[paired.index].assign(weight=paired.weight).query("chosen")
    bars, rates = _bars(answers[~answers.kind.isin(["own", "model"])])
    changes, splices = learn_changes(rows[rows.splice >= 0])
    mixed = splices.set_index("kind")["called mixed"]
    errors = np.array([mixed["one hand"], 1 - mixed["two candidates"]])

    def judge(fold: str | None) -> Judge:
        return Judge(
            **tests.fusions(fold),
            passes=passes,
            bars=bars,
            tests=rates,
            changes=changes,
            change_errors=errors,
            priors=priors,
        )

    answers["bar"] = bars[answers.basis, answers.level]
    without = {pool: judge(fold_of(pool)) for pool in cases.pool.unique()}
    return Learned(judge(None), without, answers, splices)


@cache
def fold_of(pool: str) -> str:
    """The kinds are dealt into folds, with some of each form in each. A language's novels are one
    kind. A pool that stylonet does not list is a fold of its own."""
    if pool not in sources():
        return pool
    kinds = sorted(
        {(sources()[name].form, kind_of(name)) for name in sources() if not of_strangers(name)}
    )
    return f"fold_{[kind for _, kind in kinds].index(kind_of(pool)) % _FOLDS}"


def _hard_kinds(kinds: pd.DataFrame) -> pd.DataFrame:
    """A candidate's own pool, and the two nearest that are not of his kind."""
    kinds = kinds[~kinds["school absent"] & (kinds.candidate == 0)]
    others = kinds[~kinds.same].sort_values("cosine with its nearest, in genre")
    return pd.concat([kinds[kinds["his pool"]], others.groupby(_KEY).tail(2)])


def _shared(peers: pd.DataFrame) -> pd.DataFrame:
    """A case's weight is shared among its pairs."""
    return peers.assign(weight=1 / peers.groupby(["case", "same"]).same.transform("size"))


def passed_by(fits: pd.Series, test: str) -> float:
    return float(fits.quantile(1 - PASSING[test]))


def _passes(kinds: pd.DataFrame, peers: pd.DataFrame) -> dict[str, float]:
    whole = kinds[
        ~kinds["school absent"] & (kinds.candidate == 0) & (kinds.library == "has his kind")
    ]
    return {
        "library": passed_by(whole.groupby(_KEY).fit.max(), "library"),
        "stated": passed_by(whole[whole["his pool"]].fit, "stated"),
        "case": passed_by(peers[peers.same & (peers.candidate == 0)].fit, "case"),
    }


def _on_footings(
    rows: pd.DataFrame, kinds: pd.DataFrame, peers: pd.DataFrame, passes: dict[str, float]
) -> pd.DataFrame:
    """With each candidate's footing, and the inputs that follow from it. A user who states a kind
    states the case's own if the library has it, and else the nearest."""
    rightly = kinds.stated & (kinds.library == "has his kind") & (kinds["shape"] != "alone")
    tried = kinds[kinds["his pool"] | ~rightly]
    nearest = tried.loc[tried.groupby(_KEY).fit.idxmax()].set_index(_KEY)
    counts = (peers.fit >= passes["case"]).groupby([peers.case, peers.candidate]).sum()
    each = pd.MultiIndex.from_frame(rows[_KEY])
    fit = nearest.fit.reindex(each).to_numpy()
    of_kind = np.exp(nearest["writers of the kind"].reindex(each).to_numpy()).round()
    in_case = counts.reindex(each, fill_value=0).to_numpy()
    found = Peers(
        basis_of(rows.stated.to_numpy(), fit, in_case, passes), in_case, in_case, of_kind, fit
    )
    basis, level = found.footing
    return rows.assign(basis=basis, level=level, **found.inputs(np.arange(len(rows))))


def _bars(strangers: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """By footing: the least ratio that few enough strangers reach; and their texts, with the share
    that did. Fewer peers never get a lower bar than more."""
    shape = len(BASES), len(FEW_PEERS) + 1
    bars = np.full(shape, Rule.over_stranger)
    footings = strangers.groupby(["basis", "level"])
    for footing, rows in footings:
        bars[footing] = least_bar(rows)
    bars = np.maximum.accumulate(bars[:, ::-1], axis=1)[:, ::-1].copy()
    bars[BASES.index("none")] = np.inf
    tests = np.zeros((*shape, 2))
    for footing, rows in footings:
        named = np.average(rows.log_ratio >= np.log(bars[footing]), weights=rows.weight)
        tests[footing] = len(rows), named
    return bars, tests


def least_bar(strangers: pd.DataFrame) -> float:
    """The least ratio, in tenths, that few enough of them reach."""
    ratios, weights = np.exp(strangers.log_ratio), strangers.weight
    reached = np.quantile(ratios, 1 - FALSE_NAMES, weights=weights, method="inverted_cdf")
    return max(np.ceil(10 * reached) / 10, Rule.over_stranger)
