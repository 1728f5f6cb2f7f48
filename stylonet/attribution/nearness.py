"""Place the known writers in a space of style: the reference's, or one learned from the corpus."""

import numpy as np

from stylonet.attribution.holdout import work_folds
from stylonet.corpus.case import Case
from stylonet.features.counts import SEGMENT, Counts
from stylonet.features.samples import Samples, cut_samples
from stylonet.network.threads import side_by_side
from stylonet.reference.comparison import Comparison
from stylonet.reference.population import Reference
from stylonet.reference.space import SAMPLE_WORDS, Space

_OWN_TERMS = 4000  # in a space learned from the corpus itself, where rarer terms are too thin
_SAMPLES = 6  # the fewest per author from which to learn how an author varies


def nearness(
    case: Case, counts: Counts, folds: np.ndarray, reference: Reference | None
) -> list[Comparison]:
    """One for each fold, and then one on all the texts."""
    labels, works, absent = case.writer_labels, case.writer_works, work_folds(case, folds)
    lengths, words = counts.lengths, sample_words(case, counts)
    if reference:  # whose norms are for long samples, so stretches are put together again
        single = np.isin(case.writers, case.stretched)[labels]
        works, words = np.where(single, labels, len(case.writers) + works), SAMPLE_WORDS
        lengths = np.where(single, np.bincount(works, lengths)[works], lengths)
    window = int(np.clip(lengths[: len(case.known)].max(), SEGMENT, SAMPLE_WORDS))

    def samples(texts: np.ndarray) -> Samples:
        return cut_samples(counts, np.flatnonzero(texts), labels, works, words)

    def fit(fold: int) -> Comparison:
        present = samples(absent != fold)
        if reference:
            return Comparison.fit(reference.space, "similarity", counts, present, window)
        space = Space.fit(counts, samples((absent != fold) & (folds != fold)), _OWN_TERMS)
        return Comparison.fit(space, "distance", counts, present, window, len(case.authors))

    return side_by_side(fit, range(folds.max() + 2))


def sample_words(case: Case, counts: Counts) -> int:
    """The length of the samples from which a corpus's own space is learned."""
    lengths = counts.lengths[: len(case.known)]
    usual = min(np.median(np.bincount(case.labels, lengths)) / _SAMPLES, np.median(lengths))
    return int(np.clip(usual, SEGMENT, SAMPLE_WORDS))
