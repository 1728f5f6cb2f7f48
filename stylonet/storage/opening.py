"""Open a model or a reference of any format."""

from pathlib import Path

from stylonet.attribution.attributor import Attributor
from stylonet.library.library import Reference
from stylonet.storage import earlier_models, earlier_references, models, references
from stylonet.storage.folders import read_folder


def open_model(folder: Path) -> Attributor:
    readers = {
        1: earlier_models.from_format_1,
        2: earlier_models.from_format_2,
        3: earlier_models.from_format_3,
        models.FORMAT: models.MODEL.read,
    }
    return read_folder(folder, "model", readers)


def open_reference(folder: Path) -> Reference:
    readers = {
        1: earlier_references.from_format_1,
        2: earlier_references.from_format_2,
        references.FORMAT: references.REFERENCE.read,
    }
    return read_folder(folder, "reference", readers)
