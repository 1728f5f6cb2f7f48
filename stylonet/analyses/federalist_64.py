"""The Programming Historian's study of No. 64 (Laramée 2018), beside its published figures."""

import numpy as np

from stylonet.analyses.material import Material
from stylonet.baselines.chi_squared import ChiSquared
from stylonet.baselines.delta import Delta
from stylonet.charts import Study
from stylonet.errors import InputError
from stylonet.reading.documents import Corpus

_DELTA = {"Hamilton": 1.7685, "Madison": 1.6090, "Jay": 1.5346, "disputed": 1.5372, "joint": 1.8461}
_CHI_SQUARED = {"Hamilton": 3434.685, "Madison": 1907.599}
_QUESTIONED = "federalist_64"


def run(corpus: Corpus) -> Study:
    groups = Material(list(corpus.documents), by="author").units()
    if {*_DELTA, _QUESTIONED} - set(groups.names):
        raise InputError("The study of No. 64 needs the Federalist. Use corpus=federalist.")

    def rows(*names: str) -> np.ndarray:
        return np.array([groups.names.index(name) for name in names])

    words = groups.words
    delta = Delta.fit(words.rows(rows(*_DELTA)), np.arange(5), 30).using("delta")
    chi = ChiSquared.fit(words.rows(rows(*_CHI_SQUARED)), np.arange(2), 500)
    tests = (
        ("Delta to No. 64", _DELTA, -delta.scores(words.rows(rows(_QUESTIONED)))[0]),
        ("Chi-squared to the twelve", _CHI_SQUARED, -chi.scores(words.rows(rows("disputed")))[0]),
    )
    table = [
        {"measure": measure, "group": group, "stylonet": ours, "published": published[group]}
        for measure, published, values in tests
        for group, ours in zip(published, values.tolist(), strict=True)
    ]
    summary = [f"{name} is least for {list(groups)[v.argmin()]}." for name, groups, v in tests]
    return Study("The five-group study of No. 64", summary, {"study": table})
