"""From ratios to a verdict: the thresholds, which are policy, and one ordered table of reasons."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylonet.verdict.examiner import Ratios

Reason = Literal["unvalidated", "too_short", "none_of_them", "inconclusive"]
# The first cause that applies is the one given.
REASONS: dict[str, Reason | None] = {
    "unvalidated": "unvalidated",
    "too_short": "too_short",
    "script": "none_of_them",
    "odd": "inconclusive",
    "mixed": "inconclusive",
    "elsewhere": "inconclusive",
    "unlike": "none_of_them",
    "close_call": "inconclusive",
    "marks": "inconclusive",
    "no_peers": "inconclusive",
    "stranger": "inconclusive",
    "borrows": "inconclusive",
    "named": None,
}


@dataclass(frozen=True)
class Rule:
    """A text of `shortest` words or more gets a name at the ratio `over_runner_up`, and at the bar
    of his footing against a stranger, which is `over_stranger` at the least. At `against`, a
    candidate is ruled out. If the case is `closed`, a candidate is known to have written every
    text, and only the first ratio counts."""

    validated: bool
    shortest: int
    closed: bool
    over_runner_up: float = 3.0
    over_stranger: float = 3.0
    against: float = 1 / 20

    @classmethod
    def of(cls, validated: bool, shortest: int, closed: bool, candidates: int) -> Rule:
        """Where no second question checks the first, that must be answered more firmly."""
        closed = closed and candidates > 1
        return cls(validated, shortest, closed, 5.0 if closed else cls.over_runner_up)

    @classmethod
    def speaks_against(cls, ratios: np.ndarray | float) -> np.ndarray | bool:
        """Whether a ratio against a stranger says as much against him as a name needs for him."""
        return ratios <= 1 / cls.over_stranger

    def causes(self, ratios: Ratios, words: np.ndarray, **flags: np.ndarray) -> np.ndarray:
        """`flags` mark the passages that are in another `script`, `odd` or `mixed`. One that
        `borrows` from its choice could be an imitator's, unless the case is closed."""
        applies = flags | {
            "unvalidated": np.full(len(words), not self.validated),
            "too_short": words < self.shortest,
            "close_call": (ratios.runner_up < self.over_runner_up) & (ratios.best != ratios.second),
            "marks": ratios.by_words < 1,
        }
        if self.closed:
            applies.pop("borrows", None)
        else:
            applies |= self.doubts(ratios.stranger, ratios.bar, ratios.highest, ratios.elsewhere)
        causes = [cause for cause in REASONS if cause in applies]
        return np.select([applies[cause] for cause in causes], causes, "named").astype(object)

    def doubts(
        self, stranger: np.ndarray, bar: np.ndarray, highest: np.ndarray, elsewhere: np.ndarray
    ) -> dict[str, np.ndarray]:
        """The causes that a stranger raises. `Ratios` says what the arguments are."""
        unlike = highest <= self.against
        return {
            "elsewhere": unlike & elsewhere,
            "unlike": unlike & ~elsewhere,
            "no_peers": np.isinf(bar),
            "stranger": stranger < bar,
        }

    def reason(self, cause: str) -> Reason | None:
        """In a closed case, nothing rules every candidate out."""
        reason = REASONS[cause]
        return "inconclusive" if self.closed and reason == "none_of_them" else reason


def hold_among(margins: np.ndarray) -> np.ndarray:
    """Which names hold among the parts of one text, given each part's ratio over its bar.

    Each part is one more chance for a false name. Among n, the k greatest hold where the k-th
    reaches n/k, however they depend on each other (e-BH: Wang and Ramdas 2022).
    """
    ordered = np.sort(margins.astype(float))[::-1]
    enough = ordered >= len(margins) / np.arange(1, len(margins) + 1)
    return margins >= ordered[enough].min(initial=np.inf)
