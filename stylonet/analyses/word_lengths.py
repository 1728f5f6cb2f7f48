"""Mendenhall's curves of word length, and sentence lengths."""

import numpy as np
from pydantic import PositiveInt
from scipy.spatial.distance import cdist

from stylonet.analyses.material import MOST_DRAWN, MOST_PAIRED, Material
from stylonet.charts import Lines, Series, Study, square, wide
from stylonet.features.sentences import sentence_starts
from stylonet.settings import Section

_LENGTHS = np.arange(1, 16)  # the last takes in all longer words
_SENTENCES = np.arange(0, 101, 5)


class Options(Section):
    block: PositiveInt


def run(material: Material, options: Options) -> Study:
    units = material.units()
    words = units.tokens.words
    starts = sentence_starts(units.tokens)
    letters = np.array([sum(map(str.isalpha, word)) for word in words.types])[words.ids]
    drawn = units.longest(MOST_DRAWN)
    rows = []
    curves = []
    by_word = []
    by_sentence = []
    for i, name in enumerate(units.names):
        lengths = letters[words.span(i)]
        sentences = np.diff(np.flatnonzero(starts[words.span(i)]), append=len(lengths))
        curves.append(_curve(lengths))
        rows.append(
            units.row(i)
            | {
                "words": len(lengths),
                "mode": int(np.bincount(lengths).argmax()),
                "mean": lengths.mean(),
                "sentences": len(sentences),
                "sentence_mean": sentences.mean(),
                "sentence_median": np.median(sentences),
            }
        )
        if i in drawn:
            ends = range(options.block, len(lengths) + 1, options.block)
            blocks = [_curve(lengths[end - options.block : end]) for end in ends]
            band = np.percentile(blocks, [10, 90], axis=0) if len(blocks) > 1 else None
            by_word.append(Series(name, _LENGTHS, curves[-1], band))
            shares = 100 * np.histogram(np.minimum(sentences, 100), _SENTENCES)[0] / len(sentences)
            by_sentence.append(Series(name, _SENTENCES[1:] - 2.5, shares))

    paired = units.longest(5 * MOST_PAIRED)
    apart = cdist(np.array(curves)[paired], np.array(curves)[paired], "cityblock") / 2
    bands = f"Word lengths. A band holds the middle 80% of blocks of {options.block:,} words."
    return Study(
        "Word and sentence lengths",
        [
            "Curves that differ by less than their bands are no evidence of different hands.",
            *units.only(MOST_DRAWN, "The charts show"),
            *units.only(5 * MOST_PAIRED, "The distances are those of"),
        ],
        {
            "table": rows,
            "curves": wide(units.names, [str(n) for n in _LENGTHS], np.array(curves)),
            "distances": square([units.names[i] for i in paired], apart),
        },
        [
            Lines("word_lengths", bands, "Letters (15: or more)", "Per 1,000 words", by_word),
            Lines("sentences", "Sentence lengths.", "Words", "Per cent of sentences", by_sentence),
        ],
        "After Mendenhall (1887). The distance between two curves is the number of words in a "
        "thousand that would have to change length to make them equal.",
    )


def _curve(lengths: np.ndarray) -> np.ndarray:
    counts = np.bincount(np.minimum(lengths, _LENGTHS[-1]), minlength=len(_LENGTHS) + 1)
    return 1000 * counts[1:] / len(lengths)
