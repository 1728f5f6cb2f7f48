"""A network for each family of features, fitted on one set of texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylonet.corpus.case import Case
from stylonet.features.counts import Counts
from stylonet.features.fitted import Features, fit_features
from stylonet.features.samples import Samples, cut_samples
from stylonet.network.perceptron import Network
from stylonet.network.threads import side_by_side
from stylonet.network.training import CURVES, Rows, Step, Task, train_networks
from stylonet.settings import FamilyName, Settings

_CELLS = 4_000_000  # inputs scored at a time
_LARGE = 4000  # inputs
_WATCHED = 64  # held-out samples per fold behind the training curves


class Watcher(NamedTuple):
    """Told the share of the work that is done, and each family's steps of training."""

    progress: Callable[[float], None] = lambda _: None
    step: Callable[[str, Step], None] | None = None


UNWATCHED = Watcher()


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
    watcher: Watcher = UNWATCHED,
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
    # Large networks come out much alike from any start, so one seed serves a fold.
    large = (settings.feature.size or 0) >= _LARGE
    groups = (
        [(cuts[:-1], seeds[:1]), (cuts[-1:], seeds)] if large and len(cuts) > 1 else [(cuts, seeds)]
    )

    done = count(1)

    def fit(job: tuple[FamilyName, int]) -> list[tuple[Member, np.ndarray]]:
        (family, group), fitted, members = job, [], []

        def tasks() -> Iterator[Task]:
            for training, held_out in groups[group][0]:
                features, inputs = fit_features(counts, training, family, settings.feature)
                fitted.append(features)
                some = slice(None, None, -(-len(held_out.labels) // _WATCHED))
                watched = features.inputs(counts, held_out.pool[some])
                yield Task(
                    Rows(inputs, training.labels, training.weights),
                    Rows(watched, held_out.labels[some], held_out.weights[some]),
                    groups[group][1],
                )

        watch = partial(watcher.step, family) if watcher.step and not group else None
        trained = train_networks(tasks(), len(case.authors), settings.model, settings.device, watch)
        for i, (network, curve) in enumerate(trained):
            members.append((Member(fitted[i], network), curve))
            watcher.progress(next(done) / len(families) / len(splits))
        return members

    jobs = [(family, group) for group in range(len(groups)) for family in families]
    parts = side_by_side(fit, jobs)
    by_family = [list(chain(*parts[i :: len(families)])) for i in range(len(families))]
    ensembles = [
        Ensemble([member for member, _ in split]) for split in zip(*by_family, strict=True)
    ]
    return ensembles, np.array([[curve for _, curve in fits] for fits in by_family])
