"""Made-up editors, who print a work anew with habits of their own."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

Editor = Callable[[str], str]

_MARKS = (
    *((";", ":"), (";", ","), (";", "."), (":", ";"), (":", ","), (",", ""), (",", ";")),
    *(("!", "."), ("?", "!"), ('"', ""), ('"', "'"), (", ", "\u2014"), ("--", ", ")),
    *(("\u2014", " - "), (". ", "; "), ("(", ", "), ("\u3001", ""), ("\u060c", "")),
)
_WORD = re.compile(r"[^\W\d]+")


def editor(sample: str, rng: np.random.Generator) -> Editor:
    """He changes some marks, adds commas, and perhaps respells the letters of this sample."""
    found = [pair for pair in _MARKS if pair[0] in sample]
    marks = [
        (*found[i], rng.choice([0.4, 1])) for i in rng.permutation(len(found))[: rng.integers(1, 5)]
    ]
    common = [word for word, _ in Counter(_WORD.findall(sample.lower())).most_common(300)]
    commas = rng.choice(common[:30], 3).tolist() if rng.random() < 0.5 else []
    letters = sorted(set("".join(common)))
    spellings = []
    for word in rng.choice(common, rng.choice([0, 0, 3, 6])).tolist():
        old = word[(at := rng.integers(len(word))) : at + 2]
        spellings += [(old, rng.choice([old + old[-1], old[0] + rng.choice(letters)]))] * (
            len(old) > 1
        )
    capitals = rng.choice([0, 0, 0.25])

    def edit(text: str) -> str:
        for word in commas:
            text = re.sub(rf"(?<=\w) {word} ", f", {word} ", text)
        for old, new, share in marks:
            first, *rest = text.split(old)
            changed = rng.random(len(rest)) < share
            text = first + "".join(
                (new if c else old) + s for c, s in zip(changed, rest, strict=True)
            )
        for old, new in spellings:
            text = text.replace(old, new)
        words = text.split()
        raised = rng.random(len(words)) < capitals
        return " ".join(
            w.title() if r and len(w) > 4 else w for w, r in zip(words, raised, strict=True)
        )

    return edit
