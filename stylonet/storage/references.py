"""A reference's format."""

from pathlib import Path
from typing import Any

import numpy as np

from stylonet.audit.spelling import Speller
from stylonet.baselines.lambda_g import LambdaG, Sentences
from stylonet.reference.lookup import Suggesting
from stylonet.reference.population import Accuracy, Reference
from stylonet.reference.space import Bytes, Space
from stylonet.reference.tallies import Tallies, Terms
from stylonet.storage.codecs import COUNTS, PACKED, TUPLE, Tensors, many, optional, record
from stylonet.storage.folders import read_folder, write_folder

FORMAT = 2

_BYTES = record(Bytes, arrays="codes scales")
SPACE = record(Space, "terms", "rates weights damping", axes=_BYTES)
SPELLER = optional(record(Speller, "lexicon names"))
LAMBDA_G = record(
    LambdaG, "kind terms candidates", sentences=record(Sentences, arrays="codes sizes owners")
)
SUGGESTING = optional(record(Suggesting, "lead right wrong strangers"))
_ACCURACY = many(record(Accuracy, "words auc found passages"))
_REFERENCE = record(
    Reference,
    "name writers common across_works notes typed",
    "trials",
    names=TUPLE,
    tallies=record(Tallies, "terms", "words writers works", counts=COUNTS),
    prints=PACKED,
    accuracy=_ACCURACY,
    speller=SPELLER,
    grammar=optional(LAMBDA_G),
    suggesting=SUGGESTING,
    fitted=optional(SPACE),
)


def save_reference(reference: Reference, folder: Path) -> None:
    write_folder(folder, "reference", FORMAT, _REFERENCE, reference)


def load_reference(folder: Path) -> Reference:
    return read_folder(folder, "reference", {1: _from_format_1, FORMAT: _REFERENCE.read})


def old_cohort(saved: Any, tensors: Tensors, terms: Terms) -> tuple[tuple[str, ...], Tallies]:
    """The names and samples that a reference of format 1 kept, and a verification made with it."""
    names, writers = np.unique(saved["writers"], return_inverse=True)
    counts = np.square(_BYTES.read(saved["roots"], tensors).values).round()
    return tuple(names.tolist()), Tallies(terms, counts, tensors[saved["words"]], writers, writers)


def _from_format_1(saved: Any, tensors: Tensors) -> Reference:
    space = SPACE.read(saved["space"], tensors)
    names, tallies = old_cohort(saved["cohort"], tensors, space.terms)
    return Reference(
        **{key: saved[key] for key in ("name", "writers", "common", "across_works", "notes")},
        names=names,
        tallies=tallies,
        trials=tensors[saved["cohort"]["unseen"]],
        prints=np.zeros((0, 3), np.uint32),
        accuracy=_ACCURACY.read(saved["accuracy"], tensors),
        fitted=space,
    )
