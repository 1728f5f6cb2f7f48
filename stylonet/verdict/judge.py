"""The judge: all that scripts/train_judge.py learns from simulated cases.

A stranger is another writer of the same time and genre, perhaps on the same subject. A peer is a
known writer of that kind. Without one, the kind would pass for the candidate's hand.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylonet.library.library import NO_KIND
from stylonet.scoring.likeness import Likeness
from stylonet.verdict.calibration import Priors
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.inputs import Inputs
from stylonet.verdict.kinship import kind_inputs, peer_inputs

# What a ratio against a stranger can rest on. The first that a candidate has is the one given.
BASES = ("stated", "library", "case", "none")
# The policy: each basis has three footings, which part at so many peers.
FEW_PEERS, FEW_OF_A_KIND = (2, 4), 16


class Peers(NamedTuple):
    """For each candidate: the `basis`, among BASES; his peers `in_case`; the `kind` of writing that
    was stated or is nearest, and the library's writers `of_kind`; and the log odds that it is his,
    which are its `fit`."""

    basis: np.ndarray
    in_case: np.ndarray
    kind: np.ndarray
    of_kind: np.ndarray
    fit: np.ndarray

    @property
    def footing(self) -> tuple[np.ndarray, np.ndarray]:
        """Indices into a judge's tables: the basis, and a level from 0 up.

        On a kind of writing, the levels are: no peer in the case, who would check that the kind is
        his; one, and few writers of the kind; and many. On the case alone, they go by its peers.
        """
        on_a_kind = (self.in_case > 0) * (1 + (self.of_kind >= FEW_OF_A_KIND))
        return self.basis, np.where(
            self.in_library, on_a_kind, np.digitize(self.in_case, FEW_PEERS)
        )

    @property
    def none(self) -> np.ndarray:
        return self.basis == BASES.index("none")

    @property
    def in_library(self) -> np.ndarray:
        return self.basis < BASES.index("case")

    def inputs(self, who: np.ndarray) -> Inputs:
        return {
            "his fit to a kind": self.fit[who],
            "writers of that kind": np.log(self.of_kind[who]),
            "his peers in the case": np.log1p(self.in_case[who]),
            "he has no peers": self.none[who].astype(float),
        }


@dataclass(frozen=True, repr=False)
class Judge:
    """Four fusions give log odds: that a text is a candidate's and no `stranger`'s; that a `kind`
    of writing is his; that another writer is his `peer`; and that a text is from `elsewhere`, of
    another kind than his known works. `passes` has what the last three must reach.

    By footing: the `bars` that a name must reach, and the `tests`, which count the strangers' texts
    that were tried on judges who had not seen their kind, and those that reached the bar.
    `changes` says how to find a change of hand, and `change_errors` are the shares of one hand's
    texts called mixed, and of splices missed. `priors` are those of the calibrations.
    """

    stranger: Fusion
    kind: Fusion
    peer: Fusion
    elsewhere: Fusion
    passes: dict[str, float]
    bars: np.ndarray
    tests: np.ndarray
    changes: np.ndarray
    change_errors: np.ndarray
    priors: Priors

    def peers(self, likeness: Likeness) -> Peers:
        n, stated = likeness.candidates, likeness.cohort.stated
        kind = np.full(n, NO_KIND)
        of_kind = fit = np.full(n, np.nan)
        if likeness.known.incomplete:
            return Peers(np.full(n, BASES.index("none")), np.zeros(n, int), kind, of_kind, fit)
        kinds, inputs = kind_inputs(likeness)
        tried = np.flatnonzero((kinds == stated) | (stated is None))
        if len(tried):
            fits = self.kind.log_odds(inputs)[:, tried]
            kind, fit = kinds[tried][fits.argmax(axis=1)], fits.max(axis=1)
            of_kind = np.array([len(likeness.cohort.of_kind(own)) for own in kind])
        in_case = (self.peer.log_odds(peer_inputs(likeness)[1]) >= self.passes["case"]).sum(axis=1)
        basis = basis_of(stated is not None, fit, in_case, self.passes)
        return Peers(basis, in_case, kind, of_kind, fit)


def basis_of(
    stated: bool | np.ndarray, fit: np.ndarray, in_case: np.ndarray, passes: dict[str, float]
) -> np.ndarray:
    """The user's word settles a doubtful fit, but not a plain misfit."""
    on_their_word = stated & (fit >= passes["stated"])
    measured = np.logical_not(stated) & (fit >= passes["library"])
    return np.select([on_their_word, measured, in_case > 0], [0, 1, 2], 3)
