"""A saved thing's folder: its JSON, with a format number and a checksum, and its tensors."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import safetensors.numpy

from stylonet.errors import InputError
from stylonet.storage.codecs import Codec, Tensors

_TENSORS = "weights.safetensors"


def write_folder(folder: Path, kind: str, version: int, codec: Codec, thing: Any) -> None:
    """The folder appears whole or not at all, and never replaces one that has files."""
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Save the {kind} under another name.")
    tensors: Tensors = {}
    content = codec.write(thing, tensors)
    weights = safetensors.numpy.save(tensors)
    saved = {"format": version, "sha256": _checksum(content, weights), kind: content}
    folder.parent.mkdir(parents=True, exist_ok=True)
    there = folder.is_dir()  # and may be the current folder or a link, which cannot be replaced
    with tempfile.TemporaryDirectory(
        prefix=".partial-", dir=folder if there else folder.parent
    ) as scratch:
        draft = Path(scratch) / kind
        text = json.dumps(saved, ensure_ascii=False, separators=(",", ":"))
        draft.mkdir()
        (draft / _TENSORS).write_bytes(weights)
        (draft / f"{kind}.json").write_text(text, "utf-8", "surrogatepass")
        for name in (_TENSORS, f"{kind}.json") if there else ("",):
            (draft / name).rename(folder / name)


def find(folder: Path, kind: str) -> Path | None:
    """The thing's own folder, given that or the folder of the run which saved it."""
    return next((f for f in (folder / kind, folder) if (f / f"{kind}.json").is_file()), None)


def read_folder(
    folder: Path, kind: str, readers: Mapping[int, Callable[[Any, Tensors], Any]]
) -> Any:
    """`readers` has one for each format."""
    try:
        saved = json.loads((folder / f"{kind}.json").read_bytes())
        if (version := saved["format"]) > max(readers):
            raise InputError(
                f"{folder} is in format {version}, newer than the {max(readers)} that this "
                "stylonet reads. Upgrade stylonet."
            )
        weights = (folder / _TENSORS).read_bytes()
        if saved["sha256"] != _checksum(saved[kind], weights):
            raise ValueError("it does not match its checksum")
        return readers[version](saved[kind], safetensors.numpy.load(weights))
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, safetensors.SafetensorError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{folder} is damaged ({cause}). Copy it again, or make it anew."
        ) from error


def _checksum(content: Any, weights: bytes) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode() + weights).hexdigest()
