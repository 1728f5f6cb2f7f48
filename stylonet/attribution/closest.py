"""Who else could it be? The nearest writers of the case and of the library."""

from dataclasses import dataclass

import numpy as np

from stylonet.arrays import firsts, numbered
from stylonet.attribution.attributor import Attributor
from stylonet.library.lookup import is_named, look_up
from stylonet.library.space import STYLE, length_factor
from stylonet.scoring.scorer import Scores

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Close:
    """`source` is "candidate", "outsider" or the name of his kind of writing. `score` is the
    `cosine`, in deviations from its mean over all the writers."""

    writer: str
    source: str
    cosine: float
    score: float


def closest(model: Attributor, scores: Scores) -> dict[str, list[object]]:
    """For each text: the `closest`, the `suggestion`, and in a verification the `neighbours`."""
    likeness = model.scorer.likeness
    n = len(model.authors)
    cohort = likeness.cohort
    library = likeness.cohort.library
    listed = cohort.present[cohort.listed]
    known = model.writers
    writers = [*known, *(library.names[writer] for writer in listed)]
    sources = ["candidate"] * n + ["outsider"] * len(model.outsiders)
    sources += [library.kinds[kind].name for kind in library.membership[listed]]
    named = np.array([i < len(known) or is_named(writer) for i, writer in enumerate(writers)])
    # A writer who has only a number may have it in another kind too.
    persons = np.where(named, numbered(writers), len(writers) + np.arange(len(writers)))

    columns = np.append(np.ones(len(known), bool), cohort.listed)
    read = length_factor(likeness.read_at_a_time(scores.words))[:, None]
    cosines = scores.alike.cosines[:, STYLE, columns] * read
    standard, leads = look_up(cosines)

    found: dict[str, list[object]] = {"closest": [], "suggestion": [], "neighbours": []}
    for row, score, lead in zip(cosines, standard, leads, strict=True):
        order = np.argsort(-score, kind="stable")
        first = order[0]
        stands_out = library.suggesting and lead > library.suggesting.lead and named[first]
        order = order[np.sort(firsts(persons[order]))]  # one who is in several kinds stands once
        shown = order[named[order]][:_SHOWN].tolist()
        others = order[order > 0][:_SHOWN].tolist()
        found["closest"].append(
            [Close(writers[i], sources[i], float(row[i]), float(score[i])) for i in shown]
        )
        found["suggestion"].append(writers[first] if stands_out and first >= n else None)
        found["neighbours"].append({writers[i]: float(row[i]) for i in (0, *others) if n == 1})
    return found
