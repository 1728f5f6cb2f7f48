"""The classic methods that every run sets beside the network."""

from collections.abc import Sequence

import numpy as np

from stylonet.baselines.chi_squared import ChiSquared
from stylonet.baselines.delta import Delta
from stylonet.baselines.imposters import Imposters
from stylonet.baselines.lambda_g import LambdaG
from stylonet.baselines.mosteller_wallace import MostellerWallace
from stylonet.features.ngrams import Table
from stylonet.settings import BaselineSettings

# Each has `scores`, which give [texts, authors], highest for the likeliest author.
Baseline = Delta | ChiSquared | MostellerWallace | Imposters | LambdaG

TITLES = {
    "delta": "Burrows' Delta",
    "cosine_delta": "Cosine Delta",
    "chi_squared": "Chi-squared",
    "eder": "Eder's Delta",
    "argamon": "Argamon's Delta",
    "minmax": "Min-max",
    "simple": "Eder's simple",
    "mosteller_wallace": "Mosteller-Wallace",
    "mosteller_wallace_poisson": "Mosteller-Wallace (Poisson)",
    "imposters": "Imposters",
    "lambda_g": "LambdaG",
}


def own_numbers(baseline: Baseline, scores: np.ndarray) -> np.ndarray:
    """The scores as the method itself states them: a distance, a statistic, log odds against the
    best other candidate, or a share of rounds."""
    if isinstance(baseline, MostellerWallace):
        second, first = np.hsplit(np.sort(scores)[:, -2:], 2)
        return scores - np.where(scores == first, second, first)
    return scores if isinstance(baseline, Imposters | LambdaG) else -scores


def fit_baselines(
    words: Table, labels: np.ndarray, settings: BaselineSettings, markers: Sequence[str] = ()
) -> dict[str, Baseline]:
    """`words` has a row per training text. `markers` are a published list's, if one serves."""
    delta = Delta.fit(words, labels, settings.words)
    fitted: dict[str, Baseline] = {
        "delta": delta.using("delta"),
        "cosine_delta": delta.using("cosine_delta"),
        "chi_squared": ChiSquared.fit(words, labels, settings.words),
    }
    for name in settings.extra:
        if name == "mosteller_wallace" or name == "mosteller_wallace_poisson":
            fitted[name] = MostellerWallace.fit(words, labels, markers, name.endswith("poisson"))
        elif name != "lambda_g":  # which needs more than counts of words
            fitted[name] = delta.using(name)
    return fitted
