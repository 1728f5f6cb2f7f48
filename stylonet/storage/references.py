"""The format of a language's library, and of a user's reference."""

from functools import lru_cache
from pathlib import Path

from stylonet.baselines.lambda_g import LambdaG, Sentences
from stylonet.features.folding import Folding
from stylonet.library.library import Accuracy, Cohort, Holdings, Kind, Library, Reference
from stylonet.library.lookup import Suggesting
from stylonet.library.space import Bytes, Space
from stylonet.library.tallies import Tallies
from stylonet.storage.codecs import COUNTS, TUPLE, many, one_of, optional, record
from stylonet.storage.folders import read_folder, write_folder
from stylonet.storage.lexicon import Lexicon
from stylonet.storage.privacy import NOTES

FORMAT = 3

BYTES = record(Bytes, arrays="codes scales")
SPELLING = optional(
    one_of(
        fixed=record(Folding, "kind language common"),
        lexicon=record(Lexicon, "kind uses names"),
    )
)
LAMBDA_G = record(
    LambdaG, "kind terms candidates", sentences=record(Sentences, arrays="codes sizes owners")
)
SUGGESTING = optional(record(Suggesting, "lead right wrong strangers"))
TALLIES = record(Tallies, "terms", "words writers works", counts=COUNTS)
ACCURACY = many(record(Accuracy, "words auc found passages"))
_LIBRARY = record(
    Library,
    arrays="membership",
    space=record(Space, "terms", "rates weights strengths", spelling=SPELLING, axes=BYTES),
    kinds=many(record(Kind, "name typed", grammar=optional(LAMBDA_G)), tuple),
    names=TUPLE,
    centroids=BYTES,
    holdings=record(Holdings, arrays="prints works writers"),
    samples=optional(TALLIES),
    suggesting=SUGGESTING,
)
COHORT = record(Cohort, "stated own", "present", library=_LIBRARY)
REFERENCE = record(Reference, "across_works", notes=NOTES, cohort=COHORT, accuracy=ACCURACY)


def save_reference(reference: Reference, folder: Path) -> None:
    write_folder(folder, "reference", FORMAT, REFERENCE, reference)


def save_library(library: Library, folder: Path) -> None:
    write_folder(folder, "library", FORMAT, _LIBRARY, library)


@lru_cache(maxsize=2)
def load_library(folder: Path) -> Library:
    return read_folder(folder, "library", {FORMAT: _LIBRARY.read})
