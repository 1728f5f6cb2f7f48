"""Leary's search for Bacon's name, beside what chance alone would find."""

import re
import unicodedata

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from stylonet.analyses.material import Material
from stylonet.charts import Bars, Row, Study
from stylonet.settings import Section

ALPHABET = "abcdefghiklmnopqrstvy"
_SHIFT = str.maketrans(ALPHABET, ALPHABET[4:] + ALPHABET[:4])


class Options(Section):
    pattern: re.Pattern[str]
    shuffles: PositiveInt
    seed: NonNegativeInt


def decipher(word: str) -> str:
    """Each letter four on, with J as I, and U and W as V. Letters outside the alphabet drop out."""
    letters = unicodedata.normalize("NFD", word.lower()).translate(str.maketrans("juw", "ivv"))
    return re.sub(f"[^{ALPHABET}]", "", letters).translate(_SHIFT)


def run(material: Material, options: Options) -> Study:
    units = material.units()
    rng = np.random.default_rng(options.seed)
    words = units.tokens.words
    deciphered = np.array([decipher(word) for word in words.types], object)
    rows: list[Row] = []
    hits: list[Row] = []
    for i, name in enumerate(units.names):
        ids = words.ids[words.span(i)]
        stream = deciphered[ids]
        ends = np.cumsum([len(word) for word in stream])
        found = list(options.pattern.finditer("".join(stream)))
        for hit in found:
            first, last = np.searchsorted(ends, [hit.start(), hit.end() - 1], side="right")
            source = " ".join(words.types[w] for w in ids[first : last + 1])
            hits.append({"text": name, "word": first + 1, "words": source, "reads": hit[0]})
        shuffled = ("".join(rng.permutation(stream)) for _ in range(options.shuffles))
        chance = np.array([len(options.pattern.findall(text)) for text in shuffled])
        p = ((chance >= len(found)).sum() + 1) / (len(chance) + 1)
        counts = {"words": len(ids), "found": len(found), "expected": chance.mean(), "p": p}
        rows.append(units.row(i) | counts)

    drawn = [rows[i] for i in units.longest(15)]
    kinds = ("found", "expected")
    bars = Bars(
        "cipher",
        "Spellings found in each text, and expected from its own words shuffled.",
        "Spellings",
        "Text",
        [f"{row['text']}, {kind}" for row in drawn for kind in kinds],
        [row[kind] for row in drawn for kind in kinds],
        kinds * len(drawn),
    )
    return Study(
        "Leary's cipher",
        [
            f"{len(hits):,} spellings were found, and {sum(r['expected'] for r in rows):,.1f} are "
            "expected from the same words in random order.",
            "A loose enough pattern turns up in any long text, and says nothing of who wrote it.",
        ],
        {"table": rows, "hits": hits},
        [bars],
        "After Leary. Shuffling breaks up phrases, so a common phrase that happens to spell the "
        "name can beat the shuffled count. Compare texts that nobody credits to Bacon.",
    )
