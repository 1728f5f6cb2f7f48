"""The few pieces from which a saved format is spelt out, field by field."""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

Tensors = dict[str, np.ndarray]


class Codec(NamedTuple):
    """To JSON and back. An array goes to the tensors, and leaves only its key in the JSON."""

    write: Callable[[Any, Tensors], Any]
    read: Callable[[Any, Tensors], Any]


def _stash(array: np.ndarray, tensors: Tensors) -> str:
    tensors[key := str(len(tensors))] = np.ascontiguousarray(array)
    return key


PLAIN = Codec(lambda value, _: value, lambda value, _: value)
TUPLE = Codec(lambda value, _: list(value), lambda value, _: tuple(value))
ARRAY = Codec(_stash, lambda key, tensors: tensors[key])


def _pack(counts: np.ndarray, tensors: Tensors) -> list[Any]:
    """Whole numbers, most of them small. A term's counts lie together, and so do their bytes."""
    planes = np.ascontiguousarray(counts.T, "<u4").view(np.uint8).reshape(-1, 4).T
    planes = planes[: max(1, -(-int(counts.max(initial=0)).bit_length() // 8))]
    packed = np.frombuffer(zlib.compress(planes.tobytes()), np.uint8)
    return [_stash(packed, tensors), *counts.shape]


def _unpack(saved: list[Any], tensors: Tensors) -> np.ndarray:
    key, rows, columns = saved
    data = np.frombuffer(zlib.decompress(tensors[key].tobytes()), np.uint8)
    planes = data.reshape(len(data) // max(rows * columns, 1), columns, rows)
    counts = np.zeros((columns, rows), np.uint32)
    for i, plane in enumerate(planes):
        counts |= plane.astype(np.uint32) << 8 * i
    return counts.T


PACKED = Codec(_pack, _unpack)
COUNTS = Codec(_pack, lambda saved, t: np.ascontiguousarray(_unpack(saved, t), np.float32))


def many(item: Codec, kind: type = list) -> Codec:
    return Codec(
        lambda values, t: [item.write(v, t) for v in values],
        lambda values, t: kind(item.read(v, t) for v in values),
    )


def by_name(item: Codec) -> Codec:
    return Codec(
        lambda values, t: {k: item.write(v, t) for k, v in values.items()},
        lambda values, t: {k: item.read(v, t) for k, v in values.items()},
    )


def optional(item: Codec) -> Codec:
    return Codec(
        lambda value, t: None if value is None else item.write(value, t),
        lambda value, t: None if value is None else item.read(value, t),
    )


def record(kind: type, /, plain: str = "", arrays: str = "", **nested: Codec) -> Codec:
    """The names are the file's keys. Where an attribute has been renamed, write key:attribute."""
    codecs = dict.fromkeys(plain.split(), PLAIN) | dict.fromkeys(arrays.split(), ARRAY) | nested
    fields = [(name.split(":")[0], name.split(":")[-1], codec) for name, codec in codecs.items()]
    return Codec(
        lambda value, t: {key: c.write(getattr(value, name), t) for key, name, c in fields},
        lambda saved, t: kind(**{name: c.read(saved[key], t) for key, name, c in fields}),
    )


def one_of(**kinds: Codec) -> Codec:
    """For records that say by their `kind` which they are."""
    return Codec(
        lambda value, t: kinds[value.kind].write(value, t),
        lambda saved, t: kinds[saved["kind"]].read(saved, t),
    )


def section(kind: type[BaseModel]) -> Codec:
    """Settings, whose names users already rely on. A new one needs a default, for old models."""
    return Codec(
        lambda value, _: value.model_dump(mode="json"), lambda saved, _: kind.model_validate(saved)
    )
