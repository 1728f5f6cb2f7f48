"""Terms from a function of the user's."""

import sys
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
from scipy import sparse

from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.ngrams import Table
from stylonet.settings import Analyzer, FeatureSettings, dotted_path


def resolve(analyzer: Analyzer | str) -> Analyzer:
    """A dotted path is imported, perhaps from the current folder. It must never be one that a
    saved model names."""
    if callable(analyzer):
        return analyzer
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = resolve_name(analyzer)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(
            f"The analyzer {analyzer} was not found ({error}). Give it as module.function, with "
            "the module installed or in the current folder."
        ) from None
    if not callable(found):
        raise InputError(f"The analyzer {analyzer} is no function. Give it as module.function.")
    return found


def count(counts: Counts, settings: FeatureSettings) -> Table:
    """The function is given one segment at a time, so that any passage is a sum of them."""
    analyzer = settings.analyzer
    assert callable(analyzer)
    columns: dict[str, int] = {}
    cells = []
    bounds = [0]
    for segment in chain.from_iterable(counts.pieces()):
        cells += [columns.setdefault(term, len(columns)) for term in _terms(analyzer, segment)]
        bounds.append(len(cells))
    ones = np.ones(len(cells), np.float32)
    rows = sparse.csr_array((ones, cells, bounds), shape=(len(bounds) - 1, len(columns)))
    rows.sum_duplicates()
    # In order, so that the ties among the commonest do not depend on which text came first.
    terms = sorted(columns)
    return Table(rows[:, [columns[term] for term in terms]], terms)


def _terms(analyzer: Analyzer, segment: str) -> list[str]:
    try:
        if isinstance(found := analyzer(segment), str):
            raise TypeError("it returned one string")
        return [" ".join(map(str, t)) if isinstance(t, tuple) else str(t) for t in found]
    except Exception as error:  # whatever it is, the fault lies in the user's function
        raise InputError(
            f"The analyzer {dotted_path(analyzer)} failed on “{segment[:40]}”: {error!r}. It must "
            "take a string, and return a list of terms."
        ) from error
