"""Saved models and references hold fingerprints, so these values are those of release 0.3."""

from helpers import WORDS

from stylonet.audit.duplicates import Prints
from stylonet.audit.quotations import Words
from stylonet.audit.runs import Runs

TEXT = "The boats came in at evening, and 12 gulls went out to sea. Nobody met them on the quay."


def test_stored_fingerprints_keep_their_values():
    assert Words(TEXT).prints[:2].tolist() == [15296905889141401082, 16652745483634252619]
    assert Runs.of(TEXT.split()).prints[[0, -1]].tolist() == [
        13593679735727358187,
        5011661203487181475,
    ]
    assert Prints.of(" ".join(WORDS)).sparse.tolist() == [915733511, 3963956485]
