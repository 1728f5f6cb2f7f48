"""The judge: all that scripts/train_judge.py learns from simulated cases.

A stranger is another writer of the same time and genre, perhaps on the same subject.
"""

from dataclasses import dataclass

import numpy as np

from stylonet.scoring.likeness import Likeness
from stylonet.verdict.calibration import Priors
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.kinship import Kinship
from stylonet.verdict.peers import Peers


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
        if likeness.known.incomplete:
            return Peers.in_case_alone(np.zeros(likeness.candidates, int))
        fits = Kinship.of(likeness).fits(self.kind, self.peer, self.passes["case"])
        return Peers.of(fits, likeness.cohort.stated, self.passes)
