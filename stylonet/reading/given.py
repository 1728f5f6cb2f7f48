"""Texts as a Python program gives them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, cast

from stylonet.errors import InputError
from stylonet.reading.documents import Corpus, Document

Texts = Corpus | Document | str | Iterable[Document | str]


def documents_of(texts: Texts, author: str | None = None) -> list[Document]:
    """A string is never a path, and becomes a text by the `author`."""
    if isinstance(texts, PathLike | Mapping):
        raise InputError("Give texts, not a path or a mapping: use read_texts(path), or a list.")
    if isinstance(texts, Corpus):
        return list(texts.documents)
    if (columns := getattr(texts, "columns", None)) is not None:  # a DataFrame gives its header
        if len(columns) > 1 and "text" not in columns:
            raise InputError("Give one column of texts, or call it text.")
        texts = list(cast(Any, texts)["text" if "text" in columns else columns[0]])
    given = enumerate([texts] if isinstance(texts, str | Document) else texts, 1)
    return [t if isinstance(t, Document) else Document(f"text_{i}", t, author) for i, t in given]
