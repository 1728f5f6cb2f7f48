"""Attribution problems with their answers."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stylonet.errors import InputError
from stylonet.reading.documents import Corpus, Document
from stylonet.reading.layouts import read_corpus

DRAWS = 10  # of authors and novels
CANDIDATES = 10  # in each draw


@dataclass(frozen=True)
class Problem:
    """`truth` has each unknown text's author, who need not be a candidate. `folder` holds the
    documents' sources, where they are whole files."""

    name: str
    corpus: Corpus
    truth: dict[str, str]
    folder: Path | None = None

    def raw(self, document: Document) -> str:
        """As the rival reads it, with the line breaks and curly quotes that stylonet ignores."""
        return (
            (self.folder / document.source).read_text("utf-8-sig") if self.folder else document.text
        )


def read_truth(folder: Path) -> dict[str, str]:
    rows = csv.DictReader((folder / "truth.csv").read_text("utf-8-sig").splitlines())
    return {Path(row["file"]).stem: row["author"] for row in rows}


def problems(path: Path, candidates: int = CANDIDATES) -> Iterator[Problem]:
    """`candidates` applies to problems drawn from novels."""
    if (path / "truth.csv").exists():
        yield Problem(path.name, read_corpus(path / "corpus"), read_truth(path), path / "corpus")
    elif (path / "ground-truth.json").exists():
        answers = json.loads((path / "ground-truth.json").read_bytes())["ground_truth"]
        truth = {Path(row["unknown-text"]).stem: row["true-author"] for row in answers}
        yield Problem(path.name, read_corpus(path), truth, path)
    elif collection := sorted(path.glob("*/ground-truth.json")):
        for answers in collection:
            yield from problems(answers.parent)
    else:
        yield from _novels(path, candidates)


def _novels(path: Path, candidates: int) -> Iterator[Problem]:
    """Authors known from four 1,500-word excerpts of each of two novels. Unknown are eight
    1,000-word excerpts of each one's third novel, and as many from each of five outsiders."""
    shelves = defaultdict(list)
    for novel in read_corpus(path).documents:
        shelves[novel.author].append(novel)
    authors = sorted(author for author, novels in shelves.items() if author and len(novels) >= 3)
    if len(authors) < candidates + 5:
        raise InputError(f"{path} has neither answers nor enough authors with three novels each.")
    for draw in range(DRAWS):
        rng = np.random.default_rng(draw)
        documents = []
        truth = {}
        for rank, author in enumerate(rng.permutation(authors)[: candidates + 5].tolist()):
            first, second, third = (
                shelves[author][i] for i in rng.permutation(len(shelves[author]))[:3]
            )
            if rank < candidates:
                documents += [*_excerpts(first, 4, 1500), *_excerpts(second, 4, 1500)]
            for excerpt in _excerpts(third, 8, 1000):
                documents.append(replace(excerpt, author=None))
                truth[excerpt.name] = author
        yield Problem(f"draw {draw}", Corpus(documents), truth)


def _excerpts(novel: Document, n: int, size: int) -> Iterator[Document]:
    words = novel.text.split()
    for i, start in enumerate(np.linspace(0, len(words) - size, n + 2).astype(int)[1:-1]):
        text = " ".join(words[start : start + size])
        yield Document(f"{novel.name} {i}", text, novel.author, work=novel.name)
