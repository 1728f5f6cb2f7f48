"""A passage's vector, from the early layers of a pretrained transformer.

Those layers follow the form of a text, where later ones follow its meaning.
"""

import hashlib
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
lazy import torch
lazy from huggingface_hub import hf_hub_download

from stylonet.errors import InputError, needs_extra, user_path
from stylonet.features.counts import Counts
from stylonet.features.ngrams import Table
from stylonet.gpu import start_gpu
from stylonet.progress import progress_bar
from stylonet.settings import FeatureSettings

_LAYERS = (1, 2, 4)
_BATCH = 32  # segments at a time
_TOKENS = 256  # the most that is read of each
_REMEMBERED = 100_000  # segments, which take some 5 KB each


class Encoder:
    """It remembers its vectors, so that no fold, part or job of a sweep encodes a segment again."""

    def __init__(self, name: str, revision: str | None) -> None:
        try:
            import torch
            import transformers
        except ImportError:
            raise InputError(needs_extra("feature=encoder", "encoder")) from None
        transformers.logging.set_verbosity_error()  # it would list the layers that are left out
        transformers.logging.disable_progress_bar()
        try:
            place, self.revision = _locate(name, revision)
            source: dict[str, Any] = {"revision": self.revision, "trust_remote_code": False}
            config = transformers.AutoConfig.from_pretrained(place, **source)
            config.num_hidden_layers = min(config.num_hidden_layers, _LAYERS[-1])
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(place, **source)
            self._model: Any = transformers.AutoModel.from_pretrained(
                place, config=config, use_safetensors=True, dtype=torch.float32, **source
            )
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(
                f"The encoder {name} could not be loaded: {str(error).splitlines()[0]} Give a name "
                "on Hugging Face, or a folder, with safetensors weights and no code of its own."
            ) from None
        self._model.to("cuda" if start_gpu() else "cpu")
        self._layers = [layer for layer in _LAYERS if layer <= config.num_hidden_layers]
        self._vectors: dict[str, np.ndarray] = {}

    def encode(self, segments: Sequence[str]) -> np.ndarray:
        if len(self._vectors) > _REMEMBERED:
            self._vectors = {}  # not cleared, since another thread may be reading it
        vectors = self._vectors
        # By length, so that a batch needs little padding.
        new = sorted(set(segments) - vectors.keys(), key=lambda segment: (len(segment), segment))
        with progress_bar("Encoding") as progress:
            for at in range(0, len(new), _BATCH):
                batch = new[at : at + _BATCH]
                vectors.update(zip(batch, self._mean_states(batch), strict=True))
                progress(at / len(new))
        return np.array([vectors[segment] for segment in segments], np.float32)

    def _mean_states(self, segments: list[str]) -> np.ndarray:
        tokens = self._tokenizer(
            segments, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        ).to(self._model.device)
        with torch.inference_mode():
            states = self._model(**tokens, output_hidden_states=True).hidden_states
        mask = tokens["attention_mask"][:, None].float()
        means = [mask @ states[layer] / mask.sum(-1, keepdim=True) for layer in self._layers]
        return torch.cat(means, dim=-1)[:, 0].half().cpu().numpy()


_loaded: dict[tuple[str, str | None], Encoder] = {}


def load(name: str, revision: str | None) -> Encoder:
    """Once in a process, whether or not its revision is given."""
    if (name, revision) not in _loaded:
        encoder = Encoder(name, revision)
        _loaded[name, revision] = _loaded.setdefault((name, encoder.revision), encoder)
    return _loaded[name, revision]


def count(counts: Counts, settings: FeatureSettings) -> Table:
    """Each segment's vector times its words, so that a passage's rates are its mean vector."""
    segments = [segment.strip() for segment in chain.from_iterable(counts.pieces())]
    vectors = load(settings.encoder, settings.revision).encode(segments)
    vectors *= counts.words[:, None]
    return Table(sparse.csr_array(vectors), [f"dimension {i}" for i in range(vectors.shape[1])])


def _locate(name: str, revision: str | None) -> tuple[str, str]:
    """The name or folder to load, and its exact revision: a commit, or a folder's checksum."""
    if not (folder := user_path(name)).is_dir():
        # The cache keeps each file in a folder that is named after its commit.
        return name, Path(hf_hub_download(name, "config.json", revision=revision)).parent.name
    checksum = _checksum(sorted(folder.glob("*.safetensors")))
    if revision not in (None, checksum):
        raise InputError(
            f"{name} has other weights than the model was trained with. Put them back."
        )
    return str(folder), checksum


def _checksum(files: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
