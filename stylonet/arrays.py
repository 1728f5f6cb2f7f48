"""The array type of everything that is saved with a model."""

from typing import Annotated

import numpy as np
from pydantic import PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo


def _stash(array: np.ndarray, info: SerializationInfo) -> str:
    tensors = info.context
    assert tensors is not None
    key = str(len(tensors))
    tensors[key] = np.ascontiguousarray(array)
    return key


def _fetch(key: str, info: ValidationInfo) -> np.ndarray:
    assert info.context is not None
    return info.context[key]


# In the JSON an array is only a key. Its numbers go to the safetensors file, by way of the
# dictionary given as pydantic's context.
Array = Annotated[np.ndarray, PlainValidator(_fetch), PlainSerializer(_stash)]
