"""A network for each family of features, fitted on one set of texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylonet.corpus.case import Case
from stylonet.features.counts import Counts
from stylonet.features.fitted import Features, fit_features
from stylonet.features.samples import Samples, cut_samples
from stylonet.network.perceptron import Network
from stylonet.network.training import CURVES, Rows, Task, train_networks
from stylonet.settings import FamilyName, Settings

Progress = Callable[[float], None]  # told the share of the work that is done
_CELLS = 4_000_000  # inputs scored at a time
_WATCHED = 64  # held-out samples per fold behind the training curves


@dataclass(frozen=True)
class Member:
    features: Features
    network: Network


@dataclass(frozen=True)
class Ensemble:
    members: list[Member]

    def scores(self, counts: Counts, passages: sparse.csr_array) -> np.ndarray:
        """[seeds, passages, families, authors]"""
        if not self.members:  # with one candidate, there is nothing to choose between
            return np.zeros((1, passages.shape[0], 0, 1))
        families = []
        for member in self.members:
            step = max(_CELLS // len(member.features.terms), 1)
            parts = [
                member.network.scores(member.features.inputs(counts, passages[at : at + step]))
                for at in range(0, max(passages.shape[0], 1), step)
            ]
            families.append(np.concatenate(parts, axis=1))
        return np.stack(families, axis=2)


def fit_ensembles(
    case: Case,
    counts: Counts,
    splits: Sequence[np.ndarray],
    settings: Settings,
    progress: Progress = lambda _: None,
) -> tuple[list[Ensemble], np.ndarray]:
    """An ensemble per split, each a mask of the known texts to learn from.

    The curves are [families, splits, steps, CURVES].
    """
    labels, works, families = case.labels, case.works, settings.feature.families
    if len(case.authors) == 1:
        return [Ensemble([]) for _ in splits], np.zeros((0, len(splits), 0, len(CURVES)))

    def samples(mask: np.ndarray) -> Samples:
        texts = np.flatnonzero(mask)
        return cut_samples(counts, texts, labels, works, settings.feature.sample_words)

    # With nothing held out, the training texts fill the place of the watched ones.
    cuts = [(samples(split), samples(split if split.all() else ~split)) for split in splits]
    # Every split starts from the same seeds, so that its result is its own.
    seeds = np.random.SeedSequence(settings.seed).generate_state(settings.model.seeds).tolist()

    def tasks(family: FamilyName, fitted: list[Features]) -> Iterator[Task]:
        for training, held_out in cuts:
            features, inputs = fit_features(counts, training, family, settings.feature)
            fitted.append(features)
            some = slice(None, None, -(-len(held_out.labels) // _WATCHED))
            watched = features.inputs(counts, held_out.pool[some])
            yield Task(
                Rows(inputs, training.labels, training.weights),
                Rows(watched, held_out.labels[some], held_out.weights[some]),
                seeds,
            )

    ensembles, curves = [Ensemble([]) for _ in splits], []
    for family in families:
        fitted: list[Features] = []
        jobs = tasks(family, fitted)
        trained = train_networks(jobs, len(case.authors), settings.model, settings.device)
        for split, (network, curve) in enumerate(trained):
            ensembles[split].members.append(Member(fitted[split], network))
            curves.append(curve)
            progress(len(curves) / len(families) / len(splits))
    return ensembles, np.reshape(curves, (len(families), len(splits), *curves[0].shape))
