"""Train the judge on simulated trials."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from simulation import designs
from simulation.footings import learn_footings
from simulation.mix import balanced, case_weights, text_weights
from simulation.splices import learn_changes
from simulation.testing import Tests, Watch, least_bar, passed_by
from simulation.trials import Trial, with_cases
from stylonet.verdict.calibration import Priors
from stylonet.verdict.judge import Judge
from stylonet.verdict.peers import BASES, FEW_PEERS
from stylonet.verdict.rule import Rule


class Learned(NamedTuple):
    """The `judge`; for each pool, one whose fusions were trained `without` its kind; and the
    latter's `answers` for every text, and what they made of the `splices`."""

    judge: Judge
    without: dict[str, Judge]
    answers: pd.DataFrame
    splices: pd.DataFrame


def learn(trials: Sequence[Trial], priors: Priors, seed: int, watch: Watch) -> Learned:
    """Every threshold is set on answers by fusions that had not seen the kind of writing."""
    cases = pd.DataFrame([trial.about for trial in trials]).set_index("case")
    cases["weight"] = case_weights(cases)
    tests = Tests(seed, watch)
    passes, peers = learn_footings(trials, cases, tests)
    rows = with_cases(cases, (t.rows(priors, own) for t, own in zip(trials, peers, strict=True)))
    texts = rows[rows.splice < 0]

    people = texts[(texts.kind != "model") & (texts.candidate == 0)]
    tests.train("elsewhere", designs.ELSEWHERE, balanced(people, "elsewhere"))
    away = tests.log_odds("elsewhere", rows)
    passes["elsewhere"] = passed_by(away[people.index[people.elsewhere > 0]], "elsewhere")
    rows["away"] = away - passes["elsewhere"]

    paired = texts[texts.kind != "elsewhere"]
    paired = paired.assign(weight=text_weights(paired))
    tests.train("stranger", designs.STRANGER, paired)
    rows["log_ratio"] = tests.log_odds("stranger", rows)

    answers = rows.loc[paired.index].assign(weight=paired.weight).query("chosen")
    bars, rates = _bars(answers[~answers.kind.isin(["own", "model"])])
    answers["bar"] = bars[answers.basis, answers.level]
    changes, splices = learn_changes(rows[rows.splice >= 0])
    mixed = splices.set_index("kind")["called mixed"]

    def judge(without: str | None) -> Judge:
        return Judge(
            **tests.fusions(without),
            passes=passes,
            bars=bars,
            tests=rates,
            changes=changes,
            change_errors=np.array([mixed["one hand"], 1 - mixed["two candidates"]]),
            priors=priors,
        )

    without = {pool: judge(pool) for pool in cases.pool.unique()}
    return Learned(judge(None), without, answers, splices)


def _bars(strangers: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """By footing: the least ratio that few enough strangers reach; and their texts, with the share
    that did. Fewer peers never get a lower bar than more."""
    shape = len(BASES), len(FEW_PEERS) + 1
    bars = np.full(shape, Rule.over_stranger)
    footings = strangers.groupby(["basis", "level"])
    for footing, rows in footings:
        # One peer alone cannot show how near a colleague comes, so a name must stand against those
        # strangers who were picked for their likeness or their subject.
        one_peer = footing == (BASES.index("case"), 0)
        bars[footing] = least_bar(rows[rows.kind != "random"] if one_peer else rows)
    bars = np.maximum.accumulate(bars[:, ::-1], axis=1)[:, ::-1].copy()
    bars[BASES.index("none")] = np.inf
    tests = np.zeros((*shape, 2))
    for footing, rows in footings:
        named = np.average(rows.log_ratio >= np.log(bars[footing]), weights=rows.weight)
        tests[footing] = len(rows), named
    return bars, tests
