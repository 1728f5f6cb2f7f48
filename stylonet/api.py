"""Fit and attribute from Python, with the command line's defaults."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from stylonet.attribution import verdicts
from stylonet.attribution.attributor import Attributor, train
from stylonet.attribution.verdicts import Verdict
from stylonet.corpus.audit import audit
from stylonet.corpus.documents import Corpus, Document
from stylonet.errors import InputError
from stylonet.settings import configure


def fit(corpus: Corpus, feature: str | dict[str, Any] | None = None, **settings: Any) -> Attributor:
    """Audit, validate and train. Settings are named as in conf/train.yaml.

    For example: ``fit(corpus, "bigrams", authors=["A", "B"], model={"hidden": [3]}, seed=1)``.
    """
    if not isinstance(corpus, Corpus):
        raise InputError("fit takes a corpus: use read_corpus(path), or Corpus(documents).")
    chosen = configure(feature, **settings)
    return train(audit(corpus, chosen.authors), chosen)


def attribute(
    model: Attributor, texts: Corpus | Document | str | Iterable[Document | str]
) -> list[Verdict]:
    """A verdict for each text, or for each unknown text of a corpus. A string is never a path."""
    if isinstance(texts, PathLike | Mapping):
        raise InputError("attribute takes texts: use read_texts(path), or a list of strings.")
    if isinstance(texts, Corpus):
        texts = [document for document in texts.documents if not document.author]
    given = enumerate([texts] if isinstance(texts, str | Document) else texts, 1)
    documents = [t if isinstance(t, Document) else Document(f"text_{i}", t) for i, t in given]
    return verdicts.attribute(model, documents)
