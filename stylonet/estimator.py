"""The attributor as a scikit-learn classifier over raw strings."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from stylonet import api
from stylonet.attribution.verdicts import judge
from stylonet.errors import InputError
from stylonet.reading.documents import Corpus, Document


class StyloClassifier(ClassifierMixin, BaseEstimator):
    """`predict` is the forced choice. `attributor_` is the fitted model, for verdicts.

    `feature` and `hidden` default as on the command line.
    """

    def __init__(
        self, feature: str | None = None, hidden: Sequence[int] | None = None, seed: int = 0
    ) -> None:
        self.feature = feature
        self.hidden = hidden
        self.seed = seed

    def fit(self, X: Iterable[str], y: Any, groups: Iterable[Any] | None = None) -> Self:
        """`groups` gives each text's work."""
        for learned in ("classes_", "attributor_"):  # so that a failed fit leaves no old answer
            self.__dict__.pop(learned, None)
        texts = _texts(X)
        labels = np.ravel(np.asarray(y, object)).tolist()
        if len(labels) != len(texts) or any(label is None or label != label for label in labels):
            raise InputError("Give one label for each text. Leave out the texts that have none.")
        classes = np.unique(labels)
        works = [None] * len(texts) if groups is None else [str(work) for work in groups]
        rows = enumerate(zip(texts, labels, works, strict=True))
        corpus = Corpus(
            [Document(f"text {i}", x, str(label), work) for i, (x, label, work) in rows]
        )
        if {d.author for d in corpus.documents} != set(map(str, classes)):
            raise InputError(
                "Some labels differ only in case or spacing, or mean that the author is "
                "unknown. Rename them."
            )
        model = {} if self.hidden is None else {"hidden": list(self.hidden)}
        authors = [str(c) for c in classes]
        self.attributor_ = api.fit(
            corpus, self.feature, authors=authors, model=model, seed=self.seed
        )
        self.classes_ = classes
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        documents = [Document(f"text {i}", text) for i, text in enumerate(_texts(X))]
        verdicts = judge(self.attributor_, documents, evidence=0)
        even = 1 / len(self.classes_)  # for a text without words
        return np.array(
            [[v.probabilities.get(str(c), even) for c in self.classes_] for v in verdicts]
        )

    def predict(self, X: Iterable[str]) -> np.ndarray:
        choices = self.predict_proba(X).argmax(axis=1)
        return self.classes_[choices]


def _texts(X: Iterable[str]) -> list[str]:
    """From a list, a Series or a table of one column, whose header is no text."""
    if isinstance(X, str):
        raise InputError("Give a list of texts, not a single string.")
    table = np.asarray(X if hasattr(X, "shape") else list(X), object)
    if table.shape[1:] not in ((), (1,)):
        raise InputError(f"Give one column of texts, not {table.shape[1]}.")
    return table.ravel().tolist()
