"""A network for each family of features, fitted on one set of texts."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylonet.features.counts import Counts
from stylonet.features.fitted import Features, counted
from stylonet.features.folding import Spelling
from stylonet.network.perceptron import Network

_CELLS = 4_000_000  # inputs scored at a time


@dataclass(frozen=True)
class Member:
    features: Features
    network: Network


@dataclass(frozen=True)
class Ensemble:
    members: list[Member]

    def scores(
        self, written: Counts, spelling: Spelling | None, passages: sparse.csr_array
    ) -> np.ndarray:
        """[seeds, passages, families, authors]"""
        if not self.members:
            return no_scores(passages.shape[0])
        families = []
        for member in self.members:
            counts = counted(written, spelling, member.features.settings)
            step = max(_CELLS // len(member.features.terms), 1)
            parts = [
                member.network.scores(member.features.inputs(counts, passages[at : at + step]))
                for at in range(0, max(passages.shape[0], 1), step)
            ]
            families.append(np.concatenate(parts, axis=1))
        return np.stack(families, axis=2)


def no_scores(passages: int) -> np.ndarray:
    """With one candidate there is nothing to choose between, and so no family has a network."""
    return np.zeros((1, passages, 0, 1))
