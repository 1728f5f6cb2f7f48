"""The user's own classifiers, on the networks' inputs and folds. They have no say in a verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse
lazy from sklearn.base import clone
lazy from sklearn.utils.validation import has_fit_parameter

from stylonet.audit.case import Case
from stylonet.baselines import TITLES
from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.fitted import counted
from stylonet.features.samples import cut_samples
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings

# scikit-learn's, by name.
Classifiers = Mapping[str, Any]


def check_classifiers(classifiers: Classifiers, case: Case) -> None:
    for name, classifier in classifiers.items():
        if name in (*TITLES, "network"):
            raise InputError(f"baselines.classifiers: '{name}' is taken. Choose another name.")
        if isinstance(classifier, type) or not all(
            hasattr(classifier, m) for m in ("fit", "predict")
        ):
            raise InputError(
                f"baselines.classifiers.{name} is no classifier. In Python give one such as "
                "LinearSVC(), and to the command its _target_, such as sklearn.svm.LinearSVC."
            )
        if len(case.authors) == 1:
            raise InputError("A classifier needs two candidates or more to choose between.")


def validate_classifiers(
    case: Case, counts: Counts, scorers: Sequence[Scorer], folds: np.ndarray, settings: Settings
) -> tuple[Classifiers, dict[str, np.ndarray]]:
    """Each as fitted on all the texts, and its choice for each text while that was held out, as a
    row of scores. `scorers` are the folds', and then the model's."""
    given = settings.baselines.classifiers
    folds = folds[: len(case.known)]
    held_out = {name: np.zeros((len(folds), len(case.authors))) for name in given}
    folded = counted(counts, scorers[-1].spelling, settings.feature)
    fitted: Classifiers = {}
    for fold, scorer in enumerate(scorers if given else ()):
        rest = np.flatnonzero(folds != fold)
        held = np.flatnonzero(folds == fold)
        samples = cut_samples(folded, rest, case.labels, case.works, settings.feature.sample_words)
        inputs = _inputs(scorer, counts, samples.pool)
        fitted = {
            name: _fit(name, classifier, inputs, samples.labels, samples.weights, settings.seed)
            for name, classifier in given.items()
        }
        for name, chosen in choices_of(fitted, scorer, counts, held).items():
            held_out[name][held, chosen] = 1
    return fitted, held_out


def choices_of(
    classifiers: Classifiers, scorer: Scorer, counts: Counts, texts: np.ndarray
) -> dict[str, np.ndarray]:
    """Each one's candidate for each of these texts."""
    if not classifiers or not len(texts):
        return {}
    inputs = _inputs(scorer, counts, counts.whole(texts))
    return {name: np.asarray(c.predict(inputs), int) for name, c in classifiers.items()}


def _inputs(scorer: Scorer, written: Counts, passages: sparse.csr_array) -> np.ndarray:
    """Those of all the families, side by side."""
    every = (member.features for member in scorer.ensemble.members)
    return np.hstack(
        [f.inputs(counted(written, scorer.spelling, f.settings), passages) for f in every]
    )


def _fit(
    name: str,
    classifier: Any,
    inputs: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    seed: int,
) -> Any:
    try:
        fresh = clone(classifier)
        unseeded = (
            k for k, v in fresh.get_params().items() if k.endswith("random_state") and v is None
        )
        fresh.set_params(**dict.fromkeys(unseeded, seed))
        # Every author then weighs the same, as he does for the networks.
        weighing = {"sample_weight": weights} if has_fit_parameter(fresh, "sample_weight") else {}
        fresh.fit(inputs, labels, **weighing)
    except Exception as error:  # whatever it is, the fault lies in the user's classifier
        raise InputError(
            f"The classifier {name} failed: {error}. It is given a dense float32 array of "
            f"{inputs.shape[1]:,} inputs, which may be negative, and the authors as integers."
        ) from error
    return fresh
