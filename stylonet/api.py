"""Everything that the commands do, as plain functions with the command line's defaults."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.ensemble import UNWATCHED, Watcher
from stylonet.attribution.training import train
from stylonet.attribution.verdicts import judge
from stylonet.corpus.audit import audit, audit_population
from stylonet.corpus.case import Case
from stylonet.corpus.documents import Corpus, Document
from stylonet.corpus.layouts import read_corpus
from stylonet.errors import InputError, user_path
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, table
from stylonet.features.fitted import rates_of
from stylonet.findings import Verdicts
from stylonet.reference import pretraining
from stylonet.reference.population import Reference
from stylonet.reporting.reasons import explanation
from stylonet.reporting.tensorboard import board
from stylonet.reporting.terminal import progress_bar
from stylonet.settings import Settings, configure
from stylonet.storage import format_1, models
from stylonet.storage.folders import find, read_folder
from stylonet.storage.references import load_reference, save_reference, shipped_for

if TYPE_CHECKING:
    from pandas import DataFrame

FEWEST_WRITERS = 8  # fewer serve better as outsiders than to pretrain on
Others = Reference | Corpus | str | PathLike[str] | None


def fit(
    corpus: Corpus,
    feature: str | dict[str, Any] | None = None,
    *,
    reference: Others = "auto",
    progress: bool = False,
    tensorboard: str | PathLike[str] | None = None,
    **settings: Any,
) -> Attributor:
    """Audit, validate and train. Settings are named as in conf/train.yaml.

    For example: ``fit(corpus, "bigrams", authors=["A", "B"], model={"hidden": [3]}, seed=1)``.
    `reference` may also be a corpus, or what `pretrain` gave. `progress` shows a bar, and
    `tensorboard` is a new folder for the events of the training.
    """
    _check_corpus(corpus, "fit")
    chosen = configure(feature, reference=_name(reference), **settings)
    prepared = Prepared(audit(corpus, chosen.authors, chosen.text_characters), reference)
    events = board(user_path(tensorboard)) if tensorboard else nullcontext()
    with progress_bar("Training", progress) as bar, events as watching:
        model = prepared.fit(chosen, Watcher(bar, watching.watch if watching else None))
        if watching:
            watching.add_results(model)
    return model


class Prepared:
    """A case with its counts and its reference, which the jobs of a sweep have in common."""

    def __init__(self, case: Case, others: Others) -> None:
        name, reference = _name(others), others if isinstance(others, Reference) else None
        if isinstance(others, str | PathLike) and name not in ("auto", "none"):
            saved = find(user_path(name), "reference")
            reference, others = (
                (load_reference(saved), None) if saved else (None, read_corpus(name))
            )
        if isinstance(others, Corpus):
            population = audit_population(others, case)
            case = replace(case, notes=[*case.notes, *population.notes])
            if len(population.authors) >= FEWEST_WRITERS:
                reference = pretraining.pretrain(population, name)
            else:
                case, name = case.with_outsiders(population), "auto"
        self.counts = Counts([d.text for d in (*case.known, *case.outsiders)])
        self.reference = shipped_for(self.counts.words_by_text) if name == "auto" else reference
        self.case = case

    def fit(self, settings: Settings, watcher: Watcher = UNWATCHED) -> Attributor:
        return train(self.case, self.counts, self.reference, settings, watcher)


def pretrain(corpus: Corpus, name: str = "your other writers", seed: int = 0) -> Reference:
    """Learn from many writers how style varies within and between authors."""
    _check_corpus(corpus, "pretrain")
    return pretraining.pretrain(audit_population(corpus), name, seed)


def attribute(
    model: Attributor, texts: Corpus | Document | str | Iterable[Document | str]
) -> Verdicts:
    """A verdict for each text, or for each unknown text of a corpus. A string is never a path."""
    if isinstance(texts, PathLike | Mapping):
        raise InputError("attribute takes texts: use read_texts(path), or a list of strings.")
    if isinstance(texts, Corpus):
        texts = [document for document in texts.documents if not document.author]
    given = enumerate([texts] if isinstance(texts, str | Document) else texts, 1)
    documents = [t if isinstance(t, Document) else Document(f"text_{i}", t) for i, t in given]
    return Verdicts(replace(v, explanation=explanation(model, v)) for v in judge(model, documents))


def frequencies(
    corpus: Corpus, feature: str | dict[str, Any] = "frequent_words", **changes: Any
) -> "DataFrame":
    """Each whole text's rate of each term of a feature set, per 1,000 words or whatever else the
    family divides by. The terms are the commonest of all the texts."""
    from pandas import DataFrame, concat

    _check_corpus(corpus, "frequencies")
    settings = configure(
        ({"name": feature} if isinstance(feature, str) else feature) | changes
    ).feature
    counts, parts = Counts([d.text for d in corpus.documents]), []
    whole = counts.whole()
    for family in settings.families:
        counted, per_word = table(counts, family, settings), 1 / np.maximum(counts.lengths, 1)
        terms = (
            counted.terms
            if FAMILIES[family].listed
            else counted.commonest(settings.size, per_word @ whole)
        )
        columns = terms if len(settings.families) == 1 else [f"{family}: {term}" for term in terms]
        rates = 1000 * rates_of(counts, whole, family, settings, terms)
        parts.append(DataFrame(rates, [d.name for d in corpus.documents], columns))
    return concat(parts, axis=1)


def save(model: Attributor | Reference, folder: str | PathLike[str]) -> None:
    """A model or a reference. The folder appears whole or not at all, and replaces nothing."""
    if isinstance(model, Reference):
        save_reference(model, user_path(folder))
    else:
        models.save_model(model, user_path(folder))


def load(folder: str | PathLike[str]) -> Attributor:
    """From a model's folder, or that of the run which saved it."""
    if not (saved := find(user_path(folder), "model")):
        raise InputError(
            f"{folder} holds no saved model. Give a training run's folder, or one job's of a sweep."
        )
    return read_folder(saved, "model", {1: format_1.migrate, models.FORMAT: models.MODEL.read})


def _check_corpus(corpus: object, function: str) -> None:
    if not isinstance(corpus, Corpus):
        raise InputError(f"{function} takes a corpus: use read_corpus(path), or Corpus(documents).")


def _name(others: Others) -> str:
    if isinstance(others, Reference):
        return others.name
    return "your other writers" if isinstance(others, Corpus) else str(others or "none")
