"""Look a text up among many writers, and say when one of them stands out."""

import re
from dataclasses import dataclass

import numpy as np

_FALSE = 0.1  # the policy: the share of strangers' texts for which a writer may be suggested
_NUMBERED = re.compile(r"(?i)(writer|author|member|user)?[ _-]?\d+")


@dataclass(frozen=True)
class Suggesting:
    """A writer is put forward if he has this `lead`. In tests on unseen works of a reference's
    writers, the shares `right` and `wrong` got a suggestion, and so did the share `strangers` of
    the texts by writers whom it lacked."""

    lead: float
    right: float
    wrong: float
    strangers: float

    @classmethod
    def fit(cls, leads: np.ndarray, right: np.ndarray, present: np.ndarray) -> Suggesting | None:
        """From lookups: whether each found the `right` writer, and whether he was `present`."""
        if not present.any() or present.all():
            return None
        lead = float(np.quantile(leads[~present], 1 - _FALSE, method="higher"))
        made = leads > lead
        shares = (made & right)[present], (made & ~right)[present], made[~present]
        return cls(lead, *(float(share.mean()) for share in shares))


def look_up(cosines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[passages, writers]: the cosines, in deviations from their mean. And the first one's lead."""
    scores = (cosines - cosines.mean(axis=1, keepdims=True)) / (
        cosines.std(axis=1, keepdims=True) + 1e-9
    )
    ordered = np.sort(scores, axis=1)
    return scores, ordered[:, -1] - ordered[:, -2:][:, 0]


def is_named(writer: str) -> bool:
    return not _NUMBERED.fullmatch(writer)
