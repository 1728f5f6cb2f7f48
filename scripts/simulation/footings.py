"""Learn the tests of kind, and find the peers of each simulated case by them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from simulation import designs
from simulation.mix import balanced
from simulation.pools import kind_of
from simulation.testing import Tests, passed_by
from simulation.trials import Trial, with_cases
from stylonet.verdict.kinship import Fits
from stylonet.verdict.peers import Peers


def learn_footings(
    trials: Sequence[Trial], cases: pd.DataFrame, tests: Tests
) -> tuple[dict[str, float], list[Peers]]:
    """What each test must reach, and each case's peers by tests that have not seen its kind."""
    kinds = with_cases(cases, map(_kinds, trials))
    tests.train("kind", designs.KIND, balanced(kinds[~kinds["school absent"]], "same"))
    others = with_cases(cases, map(_others, trials))
    # A case's weight is shared among its pairs.
    others["weight"] = 1 / others.groupby(["case", "same"]).same.transform("size")
    tests.train("peer", designs.PEER, balanced(others, "same"))
    true_peers = others[others.same & (others.candidate == 0)]
    passes = {"case": passed_by(tests.log_odds("peer", true_peers), "case")}

    found = []
    for trial in trials:
        fusions = tests.fusions(without=trial.pools[0])
        found.append((trial, trial.kinship.fits(fusions["kind"], fusions["peer"], passes["case"])))
    at_home = [
        (fits.log_odds[0], own)
        for trial, fits in found
        if (own := _own_kind(trial)).any() and not trial.about["school absent"]
    ]
    passes["library"] = passed_by([fit.max() for fit, _ in at_home], "library")
    passes["stated"] = passed_by([fit[own].max() for fit, own in at_home], "stated")
    return passes, [Peers.of(fits, _stated(trial, fits), passes) for trial, fits in found]


def _own_kind(trial: Trial) -> np.ndarray:
    """Which of the kinds tested is the first candidate's pool."""
    return np.array([trial.kinds[kind] == trial.pools[0] for kind in trial.kinship.kinds], bool)


def _kinds(trial: Trial) -> pd.DataFrame:
    """The first candidate with his own pool, and with the two nearest that are not of his kind."""
    if not len(trial.kinship.kinds):
        return pd.DataFrame()
    his = kind_of(trial.pools[0])
    rows = pd.DataFrame({name: values[0] for name, values in trial.kinship.with_kinds.items()})
    rows["same"] = [kind_of(trial.kinds[kind]) == his for kind in trial.kinship.kinds]
    nearest = rows[~rows.same].nlargest(2, "cosine with its nearest, in genre")
    return pd.concat([rows[_own_kind(trial)], nearest])


def _others(trial: Trial) -> pd.DataFrame:
    """Each candidate with each writer who was tried as his peer."""
    others = trial.kinship.others
    candidates = np.repeat(np.arange(len(others)), others.shape[1])
    kinds = np.array([kind_of(pool) for pool in trial.pools])
    rows = pd.DataFrame({name: own.ravel() for name, own in trial.kinship.with_others.items()})
    return rows.assign(candidate=candidates, same=kinds[candidates] == kinds[others.ravel()])


def _stated(trial: Trial, fits: Fits) -> int | None:
    """A user who states a kind states the case's own if the library has it, else the nearest."""
    if not trial.about["stated"] or not len(fits.kinds):
        return None
    own = _own_kind(trial)
    return int(fits.kinds[own.argmax() if own.any() else fits.log_odds[0].argmax()])
