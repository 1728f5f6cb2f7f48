"""Train each family's networks: those of the folds, and the ones that give the verdicts."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

import numpy as np
import torch

from stylonet.audit.case import Case
from stylonet.features.counts import Counts
from stylonet.features.fitted import Features, fit_features
from stylonet.features.samples import Samples, cut_samples
from stylonet.network.curves import CURVES, UNWATCHED, Watcher
from stylonet.network.threads import side_by_side
from stylonet.network.training import Rows, Task, train_networks
from stylonet.scoring.ensemble import Ensemble, Member
from stylonet.settings import FamilyName, Settings

_LARGE = 4000  # inputs
_WATCHED = 64  # held-out samples per fold behind the training curves
# With fewer works, a held-out one's say in which terms count would flatter its score.
MANY_WORKS = 30


def fit_ensembles(
    case: Case,
    counts: Counts,
    splits: Sequence[np.ndarray],
    settings: Settings,
    watcher: Watcher = UNWATCHED,
) -> tuple[list[Ensemble], np.ndarray]:
    """An ensemble per split, each a mask of the known texts to learn from.

    The curves are [families, splits, steps, CURVES].
    """
    labels = case.labels
    works = case.works
    feature = settings.feature
    if len(case.authors) == 1:
        return [Ensemble([]) for _ in splits], np.zeros((0, len(splits), 0, len(CURVES)))

    def cut(mask: np.ndarray) -> Samples:
        return cut_samples(counts, np.flatnonzero(mask), labels, works, feature.sample_words)

    # Every split starts from the same seeds, so that its result is its own.
    seeds = np.random.SeedSequence(settings.seed).generate_state(settings.model.seeds).tolist()
    large = (feature.size or 0) >= _LARGE
    every = cut(labels >= 0)
    done = count(1)
    shared = large and works.max() >= MANY_WORKS - 1 and not every.merged
    own = [every.among(s[every.texts]) if shared else cut(s) for s in splits]
    # With nothing held out, the training texts fill the place of the watched ones.
    watched = [cut(split if split.all() else ~split) for split in splits]

    def fit(family: FamilyName) -> list[tuple[Member, np.ndarray]]:
        fitted: list[Features] = []

        def tasks() -> Iterator[Task]:
            common = (
                fit_features(counts, every, family, feature, labelled=False) if shared else None
            )
            for samples, held in zip(own, watched, strict=True):
                features, inputs = common or fit_features(counts, samples, family, feature)
                fitted.append(features)
                some = slice(None, None, -(-len(held.labels) // _WATCHED))
                shown = features.inputs(counts, held.pool[some])
                yield Task(
                    Rows(inputs, samples.labels, samples.weights),
                    Rows(shown, held.labels[some], held.weights[some]),
                    seeds,
                    ridge=large,
                )

        watch = partial(watcher.step, family) if watcher.step else None
        members = []
        trained = train_networks(tasks(), len(case.authors), settings.model, settings.device, watch)
        for i, (network, curve) in enumerate(trained):
            members.append((Member(fitted[i], network), curve))
            watcher.progress(next(done) / len(feature.families) / len(splits))
        return members

    threads = torch.get_num_threads()
    try:
        by_family = side_by_side(fit, feature.families, torch.set_num_threads)
    finally:
        torch.set_num_threads(threads)
    ensembles = [Ensemble([m for m, _ in split]) for split in zip(*by_family, strict=True)]
    return ensembles, np.array([[curve for _, curve in fits] for fits in by_family])
