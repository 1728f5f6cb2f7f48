"""Refuse what works only in English on texts in another language."""

from stylonet.errors import InputError
from stylonet.features.ngrams import Table
from stylonet.features.wordlists import LISTS
from stylonet.settings import FeatureSettings

# A fifth of most English prose and verse, and rare as words of other languages.
_ENGLISH = ("the", "and", "of", "that", "with", "is", "it", "you", "this", "his", "not", "have")


def is_english(words: Table) -> bool:
    return words.select(_ENGLISH).sum() >= 0.05 * words.counts.sum()


def check_language(words: Table, feature: FeatureSettings) -> None:
    english_only = (
        "taylor_ratios" in feature.families
        or feature.words in LISTS
        or feature.pipeline.startswith("en_")
    )
    if english_only and not is_english(words):
        raise InputError(
            f"feature={feature.name} is set up for English, and these texts are not in English. "
            "Use feature=style or feature=frequent_words, which fit any language."
        )
