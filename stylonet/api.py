"""Everything that the commands do, as plain functions with the command line's defaults."""

from os import PathLike
from typing import Any

import numpy as np
lazy from pandas import DataFrame, concat

from stylonet.attribution.attributor import Attributor
from stylonet.audit.audit import audit_population
from stylonet.errors import InputError, user_path
from stylonet.features.analyzer import resolve
from stylonet.features.counts import Counts
from stylonet.features.fitted import rates_of, terms_of
from stylonet.findings import Verdicts, explained
from stylonet.libraries import Libraries, Others, name_of, reference_of
from stylonet.library.library import Reference
from stylonet.progress import progress_bar
from stylonet.reading.documents import Corpus
from stylonet.reading.given import Texts, documents_of
from stylonet.reporting.pages import Recipe
from stylonet.settings import Analyzer, configure
from stylonet.storage.folders import find
from stylonet.storage.models import save_model
from stylonet.storage.opening import open_model
from stylonet.storage.references import save_reference
from stylonet.verdict.judge import Judge
lazy from stylonet.run import case_of, prepare, run


def fit(
    corpus: Corpus,
    feature: str | dict[str, Any] | Analyzer | None = None,
    *,
    reference: Others = "auto",
    library: Libraries = None,
    judge: Judge | None = None,
    progress: bool = False,
    tensorboard: str | PathLike[str] | None = None,
    **settings: Any,
) -> Attributor:
    """Audit, validate and train. Settings are named as in conf/train.yaml.

    For example: ``fit(corpus, "bigrams", authors=["A", "B"], model={"hidden": [3]}, seed=1)``.
    `reference` may also be a corpus, or what `pretrain` gave. `progress` shows a bar, and
    `tensorboard` is a new folder for the events of the training. A `library` and a `judge` stand in
    for the shipped ones.
    """
    _check_corpus(corpus, "fit")
    for key in ("authors", "writers", "unknown"):  # one name needs no list
        if isinstance(settings.get(key), str):
            settings[key] = [settings[key]]
    chosen = configure(feature, reference=name_of(reference), **settings)
    case = case_of(corpus, chosen.authors, chosen.unknown, chosen.writers, chosen.text_characters)
    prepared = prepare(case, reference, library, judge)
    recipe = Recipe.of("stylonet.fit", chosen)
    events = user_path(tensorboard) if tensorboard else None
    with progress_bar("Training", progress) as bar:
        return run(prepared, chosen, recipe, events=events, progress=bar).model


def pretrain(
    corpus: Corpus,
    name: str = "your other writers",
    seed: int = 0,
    typed: bool | None = None,
    library: Libraries = None,
) -> Reference:
    """Count many writers, for `fit`. With `typed`, their spelling is their own and no editor's."""
    _check_corpus(corpus, "pretrain")
    return reference_of(audit_population(corpus), name, library, seed, typed)


def attribute(model: Attributor, texts: Texts) -> Verdicts:
    """A verdict for each text, or for each unknown text of a corpus. A string is never a path."""
    if isinstance(texts, Corpus):
        texts = [d for d in texts.asking(model.settings.unknown, False).documents if not d.author]
    return explained(model, documents_of(texts))


def frequencies(
    corpus: Corpus, feature: str | dict[str, Any] = "frequent_words", **changes: Any
) -> DataFrame:
    """Each whole text's rate of each term of a feature set, per 1,000 words or whatever else the
    family divides by. The terms are the commonest of all the texts."""
    _check_corpus(corpus, "frequencies")
    settings = configure(
        ({"name": feature} if isinstance(feature, str) else feature) | changes
    ).feature
    if settings.analyzer:
        settings = settings.model_copy(update={"analyzer": resolve(settings.analyzer)})
    counts = Counts([d.text for d in corpus.documents])
    parts = []
    whole = counts.whole()
    weights = 1 / np.maximum(counts.lengths, 1) @ whole
    for family in settings.families:
        terms = terms_of(counts, family, settings, weights)
        columns = terms if len(settings.families) == 1 else [f"{family}: {term}" for term in terms]
        rates = 1000 * rates_of(counts, whole, family, settings, terms)
        parts.append(DataFrame(rates, [d.name for d in corpus.documents], columns))
    return concat(parts, axis=1)


def save(model: Attributor | Reference, folder: str | PathLike[str]) -> None:
    """A model or a reference. The folder appears whole or not at all, and replaces nothing."""
    if isinstance(model, Reference):
        save_reference(model, user_path(folder))
    else:
        save_model(model, user_path(folder))


def load(folder: str | PathLike[str], analyzer: Analyzer | str | None = None) -> Attributor:
    """From a model's folder, or that of the run which saved it. Opening it runs nothing, so one
    that was trained with an `analyzer` must be given it again."""
    if not (saved := find(user_path(folder), "model")):
        raise InputError(
            f"{folder} holds no saved model. Give a training run's folder, or one job's of a sweep."
        )
    model = open_model(saved)
    if not (name := model.settings.feature.analyzer):
        return model
    if not analyzer:
        raise InputError(
            f"{folder} counts the terms of a function, {name}, and a saved model holds no code. "
            "If you have that function and trust it, give it again: to predict as "
            "analyzer=module.function, or in Python as load(folder, analyzer=function)."
        )
    return model.with_analyzer(resolve(analyzer))


def _check_corpus(corpus: object, function: str) -> None:
    if not isinstance(corpus, Corpus):
        raise InputError(f"{function} takes a corpus: use read_corpus(path), or Corpus(documents).")
