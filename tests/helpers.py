"""Made-up authors with known habits, and ways to lay their texts out."""

import csv
import json
import re
import zlib
from pathlib import Path

import numpy as np

from stylonet import Corpus, Document
from stylonet.storage.models import load_judge
from stylonet.verdict.calibration import Views, calibrate

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"

_COMMON = """the of and to a in that it is was he for as with his be on at by not this but from or
have an they which one you were all there would their we him been has when who will no more if out
so up what its about than into them can only other some could these then do any my now such like
our over me even most after also did many before must through where much should well upon while
whilst enough very still every may both"""
_RARE = [a + b + c for a in "bdfglmprst" for b in ("a", "e", "ori", "ul") for c in "kmnrt"]
WORDS = [*_COMMON.split(), *_RARE]


def prose(author, words=600, seed=0):
    """Sentences of random words, at rates that depend on the author's name alone."""
    habit = np.random.default_rng(zlib.crc32(author.encode()))
    rates = np.exp(habit.normal(0, 0.7, len(WORDS))) / np.arange(3, len(WORDS) + 3)
    rng = np.random.default_rng([zlib.crc32(author.encode()), seed])
    drawn = rng.choice(WORDS, words, p=rates / rates.sum()).tolist()
    sentences = (" ".join(drawn[at : at + 12]).capitalize() for at in range(0, words, 12))
    return ". ".join(sentences) + "."


def known(authors=("Ash", "Birch"), texts=6, words=600):
    return [Document(f"{a}_{i}", prose(a, words, i), a) for a in authors for i in range(texts)]


def corpus(authors=("Ash", "Birch"), texts=6, words=600):
    """With one unknown text by each author."""
    unknown = [Document(f"by_{a}", prose(a, words, 99)) for a in authors]
    return Corpus([*known(authors, texts, words), *unknown])


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def write_folders(root, documents, encoding="utf-8"):
    for d in documents:
        write(root / (d.author or "unknown") / f"{d.name}.txt", d.text, encoding)
    return root


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def results(folder):
    return json.loads((folder / "results.json").read_bytes())


def papers(federalist, author):
    return [d for d in federalist.documents if d.author == author]


_OLD = [(r"\b([wb])e\b", r"\1ee"), (r"(?<=[a-z])v", "u"), (r"\bu", "v"), (" and ", " & ")]
_OLD += [(r"ness\b", "nesse"), (r"(?<=\w\w)ed\b", "'d"), (r"\b(?=power|people)p", "P")]


def old(text):
    """In the spelling of an early printer."""
    for pattern, replacement in _OLD:
        text = re.sub(pattern, replacement, text)
    return text


def stored(folder):
    """All the bytes of a saved model or reference, in lower case."""
    return b"".join(path.read_bytes() for path in folder.iterdir()).lower()


def calibrated(scores, passages):
    """For one family's scores, and two authors."""
    return calibrate(Views(scores, ("words",), passages, np.zeros(2, bool)), load_judge().priors)
