"""Learn the calibration's priors: those under which it best foretells who wrote unseen works.

A run cannot find them for itself. Its held-out passages are on the known subjects and in the known
editions, and would overrate whatever follows those.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed
from scipy.optimize import minimize
from scipy.stats import sem

from simulation.trials import Trial
from stylonet.verdict.calibration import Priors, calibrate

_CASES = 1000
_TRIES = 40
_SURELY = 2  # standard errors
# A width is the deviation of a Gaussian prior.
_SEARCHED = (
    "family width",
    "pretrained",  # against all the families together
    "pretrained, for another kind",
    "gain with works",  # the power of an author's works by which the families gain on it
    "pretrained width",
    "sharpness",
    "sharpness width",
    "growth",  # of the log of the sharpness, with the log of the length
    "growth width",
    "offset width",
    "imbalance",  # what the offset's width gains, per log of an author's excess of text
    "same work bias",
)


def learn_priors(trials: Sequence[Trial], last: Priors) -> Priors:
    """The loss is nearly flat, so that a search wanders. It starts from the `last` judge's priors,
    and replaces them only by some that do surely better on cases which it has not seen."""
    calibrated = [trial for trial in trials if trial.held]
    start = last | _family_weights(calibrated)
    step = len(calibrated) // _CASES + 2
    found = _search(calibrated[::step], start)
    unseen = calibrated[1::step]
    gains = [log_loss([trial], start) - log_loss([trial], found) for trial in unseen]
    return found if np.mean(gains) > _SURELY * sem(gains) else start


def _search(trials: Sequence[Trial], start: Priors) -> Priors:
    def priors(steps: np.ndarray) -> Priors:
        factors = zip(_SEARCHED, np.exp(steps).tolist(), strict=True)
        return start | {name: start[name] * factor for name, factor in factors}

    with Parallel(2) as parallel:

        def loss(steps: np.ndarray) -> float:
            return sum(parallel(delayed(log_loss)(trials[i::2], priors(steps)) for i in (0, 1)))

        options = {"maxfev": _TRIES, "initial_tr_radius": 0.3}
        return priors(minimize(loss, np.zeros(len(_SEARCHED)), method="COBYQA", options=options).x)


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
