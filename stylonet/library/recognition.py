"""Know a case's writers among a library's, since nobody is a stranger to himself."""

from collections.abc import Iterable, Sequence

import numpy as np

from stylonet.audit.duplicates import Prints
from stylonet.audit.names import full_name, share_a_surname
from stylonet.library.library import Cohort
from stylonet.library.space import STYLE, Points


def recognised(
    cohort: Cohort, names: Sequence[str], centres: Points, texts: Iterable[Prints]
) -> np.ndarray:
    """The cohort's writers who have one of the `texts`, or one of the `names` in full, or who have
    a surname of them and are that writer's nearest.

    A surname alone could be another's, and likeness alone would drop the hardest strangers.
    """
    library = cohort.library
    persons = [full_name(name) for name in library.names]
    found = {int(writer) for text in texts for writer in library.holdings.writers_of(text)}
    cosines = centres.cosines(library.points)[:, STYLE]
    for name, row in zip(names, cosines[:, cohort.present], strict=True):
        for writer in cohort.present[np.argsort(-row)].tolist():
            if share_a_surname(name, library.names[writer]):
                found.add(writer)
            elif writer not in found:
                break
    # One person may stand in several kinds.
    known = {*map(full_name, names), *(persons[writer] for writer in found)} - {None}
    found |= {writer for writer, person in enumerate(persons) if person in known}
    return np.intersect1d(cohort.present, np.array(list(found), int))
