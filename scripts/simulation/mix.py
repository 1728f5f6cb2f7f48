"""Hard cases are drawn oftener than they occur, so that there are enough of each. These weights
bring the mix nearer to users' runs."""

import numpy as np
import pandas as pd

from stylonet.verdict.peers import BASES

# The policy: the share of cases whose library lacks their kind, by whether the user stated one. It
# is greater with one candidate, where no rival would show the lack.
_LACKING = {False: 1 / 4, True: 1 / 10}
LACKING_ALONE = {False: 1 / 2, True: 1 / 4}
RANDOM = 5.0  # a stranger drawn by lot, to one who was picked for his likeness or subject
_COMPLETE = 3.0  # a case with all that a run has; networks are slow, and many cases go without
_SELDOM = 0.3  # a case with no library, or with no peers, must not make the judge timid on the rest
_SHAPES = {"plain": 2.0, "neighbourhood": 0.5}
_VERIFICATIONS = {"plain": 1.5, "colleagues": 6.0}  # few are drawn, and no rival checks their names


def case_weights(cases: pd.DataFrame) -> pd.Series:
    shapes = cases["shape"]
    verifying = cases.rivals == 0
    weights = np.where(cases.networks | verifying, _COMPLETE, 1) * shapes.map(_SHAPES).fillna(1)
    weights *= shapes.map(_VERIFICATIONS).where(verifying).fillna(1)
    weights *= np.where(cases.library == "none", _SELDOM, 1)
    weights /= weights.groupby(cases.pool).transform("sum")  # every pool weighs the same
    for (alone, stated), group in cases.groupby([verifying, "stated"]):
        share = (LACKING_ALONE if alone else _LACKING)[stated]
        has = cases.index.isin(group.index) & (cases.library == "has his kind")
        lacks = cases.index.isin(group.index) & (cases.library == "lacks his kind")
        if lacks.any() and has.any():
            weights[lacks] *= share / (1 - share) * weights[has].sum() / weights[lacks].sum()
    return weights


def text_weights(rows: pd.DataFrame) -> pd.Series:
    """Among the forced choices, a case's own texts weigh as much as its strangers'."""
    texts = pd.Series(np.where(rows.kind == "random", RANDOM, 1.0), rows.index)
    # A stranger's other rows weigh as that of his choice does, so that one scale serves them all.
    once = texts * (rows.chosen | rows.same)
    cases = rows.weight * np.where(rows.basis == BASES.index("none"), _SELDOM, 1)
    return cases * texts / once.groupby([rows.case, rows.same]).transform("sum")


def balanced(rows: pd.DataFrame, truth: str) -> pd.DataFrame:
    """With as much weight on each answer."""
    return rows.assign(weight=rows.weight / rows.groupby(truth).weight.transform("sum"))
