"""Who else could it be? The nearest writers of the case and of the reference."""

from dataclasses import dataclass

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.reference.lookup import is_named, look_up
from stylonet.reference.space import length_factor
from stylonet.scoring.scorer import Scores

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Close:
    """`source` is "candidate", "outsider" or the reference's name. `score` is the `cosine`, in
    deviations from its mean over all the writers."""

    writer: str
    source: str
    cosine: float
    score: float


def closest(model: Attributor, scores: Scores) -> dict[str, list[object]]:
    """For each text: the `closest`, the `suggestion`, and in a verification the `neighbours`."""
    likeness, n = model.scorer.likeness, len(model.authors)
    comparison, writers = likeness.comparisons[0], model.authors + model.outsiders + model.others
    sources = ["candidate"] * n + ["outsider"] * len(model.outsiders)
    named = np.array([i < len(sources) or is_named(writer) for i, writer in enumerate(writers)])
    sources += [str(model.reference).rpartition(" (")[0]] * len(model.others)
    standard, leads = look_up(comparison, scores.alike[0])
    read = length_factor(np.minimum(scores.words, likeness.window))[:, None]
    cosines = comparison.cosines(scores.alike[0]) * read

    found: dict[str, list[object]] = {"closest": [], "suggestion": [], "neighbours": []}
    for row, score, lead in zip(cosines.tolist(), standard, leads, strict=True):
        order = np.argsort(-score, kind="stable")
        shown, first = order[named[order]][:_SHOWN].tolist(), order[0]
        stands_out = model.suggesting and lead > model.suggesting.lead and named[first]
        others = order[order > 0][:_SHOWN].tolist()
        found["closest"].append(
            [Close(writers[i], sources[i], row[i], float(score[i])) for i in shown]
        )
        found["suggestion"].append(writers[first] if stands_out and first >= n else None)
        found["neighbours"].append({writers[i]: row[i] for i in (0, *others) if n == 1})
    return found
