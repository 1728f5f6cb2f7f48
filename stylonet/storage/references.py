"""A reference's format, and the references that come with stylonet."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from stylonet.features.ngrams import Table
from stylonet.reference.population import Accuracy, Cohort, Norms, Reference
from stylonet.reference.space import Bytes, Space
from stylonet.storage.codecs import TUPLE, many, record
from stylonet.storage.folders import read_folder, write_folder

FORMAT = 1
SHIPPED = Path(__file__).resolve().parent.parent / "reference" / "shipped"
_SAME_LANGUAGE = 0.5  # the share of a language's commonest words' use that texts in it have too

_BYTES = record(Bytes, arrays="codes scales")
SPACE = record(Space, "terms", "rates weights damping", axes=_BYTES)
COHORT = record(Cohort, arrays="words unseen", writers=TUPLE, roots=_BYTES)
_REFERENCE = record(
    Reference,
    "name writers common across_works notes",
    space=SPACE,
    norms=record(Norms, arrays="stranger gap stranger_spread"),
    cohort=COHORT,
    accuracy=many(record(Accuracy, "words auc found passages")),
)


def save_reference(reference: Reference, folder: Path) -> None:
    write_folder(folder, "reference", FORMAT, _REFERENCE, reference)


def load_reference(folder: Path) -> Reference:
    return read_folder(folder, "reference", {FORMAT: _REFERENCE.read})


def shipped_for(words: Table) -> Reference | None:
    """The one in the language of these texts, if there is one."""
    shared = {}
    for folder, common in _languages().items():
        theirs = np.array(list(common.values()))
        ours = words.select(list(common)).sum(axis=0) / words.totals.sum()
        shared[folder] = np.minimum(ours, theirs).sum() / theirs.sum()
    best = max(shared, key=shared.__getitem__)
    return load_reference(best) if shared[best] >= _SAME_LANGUAGE else None


@cache
def _languages() -> dict[Path, dict[str, float]]:
    files = sorted(SHIPPED.glob("*/reference.json"))
    return {file.parent: json.loads(file.read_bytes())["reference"]["common"] for file in files}
