"""A family's terms and their scaling, as learned from training samples."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylonet.arrays import numbered, summing
from stylonet.errors import InputError
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, table
from stylonet.features.folding import Spelling
from stylonet.features.samples import Samples
from stylonet.features.tokens import is_private
from stylonet.reading.text import WORD
from stylonet.settings import FamilyName, FeatureSettings


@dataclass(frozen=True)
class Features:
    """Turns passages into a network's inputs, a column per term.

    `neutral` is the input of a text midway between the authors, `spread` each input's standard
    deviation, and `author_rates` ([authors, terms]) is kept to show beside the evidence.
    """

    family: FamilyName
    settings: FeatureSettings
    terms: list[str]
    centre: np.ndarray
    scale: np.ndarray
    neutral: np.ndarray
    spread: np.ndarray
    author_rates: np.ndarray

    def rates(self, counts: Counts, passages: sparse.csr_array) -> np.ndarray:
        return rates_of(counts, passages, self.family, self.settings, self.terms)

    def inputs(self, counts: Counts, passages: sparse.csr_array) -> np.ndarray:
        return self.scaled(self.rates(counts, passages))

    def scaled(self, rates: np.ndarray) -> np.ndarray:
        """Overwrites `rates`, which are large."""
        _steady(rates, self.family, self.settings)
        return _scale(rates, self.centre, self.scale, self.settings.scaling == "unit")


def counted(written: Counts, spelling: Spelling | None, settings: FeatureSettings) -> Counts:
    """As the networks count."""
    return written.under(spelling if settings.folded else None)


def _steady(rates: np.ndarray, family: FamilyName, settings: FeatureSettings) -> None:
    """Take their roots in place, so that rare and common terms are about equally noisy."""
    if settings.scaling == "unit" and not FAMILIES[family].signed:
        np.sqrt(rates, out=rates)


def fit_features(
    counts: Counts,
    samples: Samples,
    family: FamilyName,
    settings: FeatureSettings,
    labelled: bool = True,
) -> tuple[Features, np.ndarray]:
    """The features, and the samples' inputs. Nothing outside the samples is looked at.

    Unless `labelled`, the terms and their scaling owe nothing to who wrote the samples.
    """
    weights = samples.weights if labelled else samples.sizes
    per_word = weights / (samples.pool @ counts.words)
    terms = terms_of(counts, family, settings, per_word @ samples.pool)
    values = rates_of(counts, samples.pool, family, settings, terms)
    # Pooled, as a reader would count them.
    words = (samples.pool @ counts.words) * (samples.shares > 0)
    author_rates = (words / words.sum(axis=1, keepdims=True)).astype(np.float32) @ values
    unit = settings.scaling == "unit"
    _steady(values, family, settings)

    midway = samples.shares.mean(axis=0)
    centre = (weights / weights.sum()).astype(np.float32) @ values
    width = values.max(axis=0, initial=0) - values.min(axis=0)
    if not width.any():
        raise InputError(
            f"The known texts do not vary in {FAMILIES[family].title}, so there is nothing "
            "to learn from. Choose other features, such as feature=frequent_words."
        )
    if settings.scaling == "minmax":
        centre = values.min(axis=0)
        divisor = width
    else:
        divisor = _deviation(values)
    scale = np.divide(1, divisor, out=np.zeros_like(divisor), where=width > 0)
    if unit:
        scale *= _trust(values, samples.works)
    inputs = _scale(values, centre, scale, unit)
    learned = centre, scale, midway @ inputs, _deviation(inputs), author_rates
    return Features(family, settings, terms, *learned), inputs


def terms_of(
    counts: Counts, family: FamilyName, settings: FeatureSettings, weights: np.ndarray
) -> list[str]:
    """Those that are listed, or else the commonest, where each segment counts by its weight."""
    counted = table(counts, family, settings)
    if FAMILIES[family].listed:
        return counted.terms
    terms = [term for term in counted.commonest(settings.size, weights) if not is_private(term)]
    # Marks stay in the table itself, where a saved model may have them among its terms.
    return list(filter(WORD.search, terms)) if FAMILIES[family].words_alone else terms


def rates_of(
    counts: Counts,
    passages: sparse.csr_array,
    family: FamilyName,
    settings: FeatureSettings,
    terms: list[str],
) -> np.ndarray:
    values = table(counts, family, settings).select(terms, passages)
    base = counts.once(("base", family), lambda: FAMILIES[family].base(counts))
    values /= np.maximum(passages @ base, 1).astype(np.float32)
    return values


def _trust(values: np.ndarray, works: np.ndarray) -> np.ndarray:
    """A term found in few works speaks of their subject, and one in a single work is muted."""
    found_in = np.count_nonzero(summing(numbered(works)) @ values, axis=0)
    return np.where(found_in >= min(2, found_in.max()), np.cbrt(found_in), 0)


def _deviation(values: np.ndarray) -> np.ndarray:
    mean = values.mean(axis=0)
    squares = np.zeros(values.shape[1], values.dtype)
    for block in np.array_split(values, len(values) // 64 + 1):  # which fits in the cache
        squares += np.square(block - mean).sum(axis=0)
    return np.sqrt(squares / max(len(values) - 1, 1))


def _scale(values: np.ndarray, centre: np.ndarray, scale: np.ndarray, unit: bool) -> np.ndarray:
    values -= centre
    values *= scale
    if unit:
        values /= np.sqrt(np.einsum("ij,ij->i", values, values))[:, None] + np.float32(1e-12)
    return values
