"""From ratios to a verdict: the thresholds, which are policy, and one ordered table of reasons."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import Ratios

Reason = Literal["unvalidated", "too_short", "none_of_them", "inconclusive"]
# The first cause that applies is the one given.
REASONS: dict[str, Reason | None] = {
    "unvalidated": "unvalidated",
    "too_short": "too_short",
    "script": "none_of_them",
    "odd": "inconclusive",
    "mixed": "inconclusive",
    "unlike": "none_of_them",
    "close_call": "inconclusive",
    "stranger": "inconclusive",
    "named": None,
}


@dataclass(frozen=True)
class Rule:
    """A text of `shortest` words or more gets a name at the ratios `over_runner_up` and
    `over_stranger`. At `against`, a candidate is ruled out. If the case is `closed`, a candidate is
    known to have written every text, and only the first ratio counts."""

    validated: bool
    shortest: int
    closed: bool
    over_runner_up: float = 3.0
    over_stranger: float = 3.0
    against: float = 1 / 20

    @classmethod
    def of(cls, validated: bool, shortest: int, closed: bool, candidates: int) -> "Rule":
        """Where no second question checks the first, that must be answered more firmly."""
        closed = closed and candidates > 1
        return cls(validated, shortest, closed, 5.0 if closed else cls.over_runner_up)

    def among(self, parts: int) -> "Rule":
        """Each part of a text is one more chance for a false name, so among n parts a name takes a
        ratio of n."""
        needed = min(float(parts), BOUND)
        if self.closed:
            return replace(self, over_runner_up=max(self.over_runner_up, needed))
        return replace(self, over_stranger=max(self.over_stranger, needed))

    def causes(self, ratios: Ratios, words: np.ndarray, **flags: np.ndarray) -> np.ndarray:
        """`flags` mark the passages that are in another `script`, `odd` or `mixed`."""
        applies = flags | {
            "unvalidated": np.full(len(words), not self.validated),
            "too_short": words < self.shortest,
            "unlike": (ratios.highest <= self.against) & (not self.closed),
            "close_call": (ratios.runner_up < self.over_runner_up) & (ratios.best != ratios.second),
            "stranger": (ratios.stranger < self.over_stranger) & (not self.closed),
        }
        causes = [cause for cause in REASONS if cause in applies]
        return np.select([applies[cause] for cause in causes], causes, "named").astype(object)

    def reason(self, cause: str) -> Reason | None:
        """In a closed case, nothing rules every candidate out."""
        reason = REASONS[cause]
        return "inconclusive" if self.closed and reason == "none_of_them" else reason
