"""Learn the calibration's priors: those under which it best foretells who wrote unseen works.

A run cannot find them for itself. Its held-out passages are on the known subjects and in the known
editions, and would overrate whatever follows those.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed
from scipy.optimize import minimize

from simulation.trials import Trial
from stylonet.verdict.calibration import Priors, calibrate

_CASES = 1000
_TRIES = 40
# Where the search starts. A width is the deviation of a Gaussian prior.
_START: Priors = {
    "family width": 0.4,
    "pretrained": 2.0,  # against all the families together
    "pretrained, for another kind": 0.5,
    "gain with works": 0.2,  # the power of an author's works by which the families gain on it
    "pretrained width": 1.0,
    "sharpness": 7.0,
    "sharpness width": 0.8,
    "growth": 0.25,  # of the log of the sharpness, with the log of the length
    "growth width": 0.7,
    "offset width": 0.01,
    "imbalance": 0.7,  # what the offset's width gains, per log of an author's excess of text
    "same work bias": 1.8,
}


def learn_priors(trials: Sequence[Trial]) -> Priors:
    calibrated = [trial for trial in trials if trial.held]
    weights = _family_weights(calibrated)
    some = calibrated[:: len(calibrated) // _CASES + 1]

    def priors(steps: np.ndarray) -> Priors:
        values = np.exp(steps) * [*_START.values()]
        return weights | dict(zip(_START, values.tolist(), strict=True))

    with Parallel(2) as parallel:

        def loss(steps: np.ndarray) -> float:
            return sum(parallel(delayed(log_loss)(some[i::2], priors(steps)) for i in (0, 1)))

        options = {"maxfev": _TRIES, "initial_tr_radius": 0.3}
        return priors(minimize(loss, np.zeros(len(_START)), method="COBYQA", options=options).x)


def _family_weights(trials: Sequence[Trial]) -> Priors:
    """Each by its own worth, as Fisher would weigh it: the true author's mean score over its
    variance. They err together, so a joint fit would stake much on their small differences."""
    scores = defaultdict(list)
    for trial in trials:
        assert trial.held
        if len(trial.held.names) > 1:  # a family that stands alone needs no weight
            for name, view in zip(trial.held.names, trial.views.swapaxes(0, 1), strict=True):
                scores[name].append(view[trial.truth])
    scores.pop("pretrained", None)
    worth = np.array([np.mean(s) / np.var(s, axis=1).mean() for s in scores.values()]).clip(
        min=1e-3
    )
    return dict(zip(scores, (worth / worth.mean()).tolist(), strict=True))


def log_loss(trials: Sequence[Trial], priors: Priors) -> float:
    """Of the probabilities that the true authors get."""
    total = 0.0
    for trial in trials:
        assert trial.held
        calibration = calibrate(trial.held, priors)
        logits = calibration.logits(trial.views, trial.passages.words.to_numpy())
        total -= np.log(calibration.probabilities(logits)[trial.truth]).sum()
    return total
