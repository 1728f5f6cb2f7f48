"""A model on disk: versioned JSON and safetensors. Opening one runs nothing."""

import hashlib
import json
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import TypeAdapter

from stylonet.attribution.attributor import Attributor
from stylonet.corpus.text import TOKEN
from stylonet.errors import InputError
from stylonet.features.counts import SEGMENT

# The dataclasses under Attributor are the format, and so are the rules that turn text into terms.
# A change to either needs a new number here and a migration in `load`.
FORMAT = 1
_JSON, _TENSORS = "model.json", "weights.safetensors"
_TOKENISER = {"pattern": TOKEN.pattern, "unicode": "NFC", "segment_words": SEGMENT}
_SCHEMA = TypeAdapter(Attributor)


def save(model: Attributor, folder: str | os.PathLike[str]) -> None:
    """The folder appears whole or not at all, and never replaces one that has files."""
    folder = Path(folder).expanduser()
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Save the model under another name.")
    tensors: dict[str, np.ndarray] = {}
    content = _SCHEMA.dump_python(model, mode="json", context=tensors)
    weights = safetensors.numpy.save(tensors)
    header = {"format": FORMAT, "sha256": _checksum(content, weights), "tokeniser": _TOKENISER}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        (draft / _TENSORS).write_bytes(weights)
        (draft / _JSON).write_text(json.dumps(header | {"model": content}), "utf-8")
        draft.rename(folder)


def load(folder: str | os.PathLike[str]) -> Attributor:
    """From a model's folder, or that of the run which saved it."""
    folder = Path(folder).expanduser()
    if (folder / "model").is_dir():
        folder /= "model"
    if not (folder / _JSON).exists() and not (folder / _TENSORS).exists():
        raise InputError(
            f"{folder} holds no saved model. Give a training run's folder, or one job's of a sweep."
        )
    try:
        saved = json.loads((folder / _JSON).read_bytes())
        if (version := saved["format"]) > FORMAT:
            raise InputError(
                f"{folder} is in format {version}, newer than the {FORMAT} that this stylonet "
                "reads. Upgrade stylonet."
            )
        weights = (folder / _TENSORS).read_bytes()
        if version < 1 or saved["sha256"] != _checksum(saved["model"], weights):
            raise ValueError("it does not match its checksum")
        return _SCHEMA.validate_python(saved["model"], context=safetensors.numpy.load(weights))
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, safetensors.SafetensorError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{folder} is damaged ({cause}). Copy it again, or train anew.") from error


def _checksum(content: Any, weights: bytes) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode() + weights).hexdigest()
