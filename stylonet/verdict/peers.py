"""What a candidate's ratio against a stranger rests on.

A peer is a known writer of his kind. Without one, the kind would pass for the candidate's hand.
"""

from typing import NamedTuple

import numpy as np

from stylonet.library.library import NO_KIND
from stylonet.verdict.inputs import Inputs
from stylonet.verdict.kinship import Fits

# The first that a candidate has is the one given.
BASES = ("stated", "library", "case", "none")
# The policy: each basis has three footings, which part at so many peers.
FEW_PEERS = (2, 4)
FEW_OF_A_KIND = 16


class Peers(NamedTuple):
    """For each candidate: the `basis`, among BASES; his peers `in_case`; the `kind` of writing that
    was stated or is nearest, and the library's writers `of_kind`; and the log odds that it is his,
    which are its `fit`."""

    basis: np.ndarray
    in_case: np.ndarray
    kind: np.ndarray
    of_kind: np.ndarray
    fit: np.ndarray

    @classmethod
    def of(cls, fits: Fits, stated: int | None, passes: dict[str, float]) -> Peers:
        """Only a kind that the user has `stated` is tried, if there is one."""
        tried = np.flatnonzero((fits.kinds == stated) | (stated is None))
        if not len(tried):
            return cls.in_case_alone(fits.in_case)
        nearest = tried[fits.log_odds[:, tried].argmax(axis=1)]
        fit = fits.log_odds[:, tried].max(axis=1)
        basis = basis_of(stated is not None, fit, fits.in_case, passes)
        return cls(basis, fits.in_case, fits.kinds[nearest], fits.sizes[nearest], fit)

    @classmethod
    def in_case_alone(cls, in_case: np.ndarray) -> Peers:
        unknown = np.full(len(in_case), np.nan)
        return cls(
            _without_a_kind(in_case), in_case, np.full(len(in_case), NO_KIND), unknown, unknown
        )

    @property
    def footing(self) -> tuple[np.ndarray, np.ndarray]:
        """Indices into a judge's tables: the basis, and a level from 0 up.

        On a kind of writing, the levels are: no peer in the case, who would check that the kind is
        his; one, and few writers of the kind; and many. On the case alone, they go by its peers.
        """
        on_a_kind = (self.in_case > 0) * (1 + (self.of_kind >= FEW_OF_A_KIND))
        on_the_case = np.digitize(self.in_case, FEW_PEERS)
        return self.basis, np.where(self.in_library, on_a_kind, on_the_case)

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


def basis_of(
    stated: bool, fit: np.ndarray, in_case: np.ndarray, passes: dict[str, float]
) -> np.ndarray:
    """The user's word settles a doubtful fit, but not a plain misfit."""
    on_a_kind = "stated" if stated else "library"
    return np.where(fit >= passes[on_a_kind], BASES.index(on_a_kind), _without_a_kind(in_case))


def _without_a_kind(in_case: np.ndarray) -> np.ndarray:
    return np.where(in_case > 0, BASES.index("case"), BASES.index("none"))
