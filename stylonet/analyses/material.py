"""What an analysis is given: texts, pooled by author or cut into samples as asked."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from stylonet.charts import Row
from stylonet.errors import InputError
from stylonet.features.ngrams import Table, count_by_text
from stylonet.features.tokens import Tokens, tokenise
from stylonet.reading.documents import Document

MOST_PAIRED = 150  # texts in a dendrogram; a table of all pairs holds five times as many
_MOST_CHARACTERS = 350_000_000
_MOST_UNITS = 50_000
MOST_DRAWN = 8  # curves in a chart


@dataclass(frozen=True)
class Material:
    documents: list[Document]
    by: Literal["text", "author"] = "text"
    sample: int | None = None

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise([d.text for d in self.documents])

    @cached_property
    def words(self) -> Table:
        return count_by_text(self.tokens.words)

    @property
    def names(self) -> list[str]:
        return [d.name for d in self.documents]

    def group(self, document: Document) -> str:
        """Texts without an author stay apart, as they may be by different hands."""
        pooled = self.by == "author" and (document.author or document.work)
        return pooled or document.name

    def units(self) -> Material:
        """A document for each thing to compare."""
        units = self
        if self.by == "author":
            groups = defaultdict(list)
            for document in self.documents:
                groups[self.group(document)].append(document)
            texts = {name: " ".join(d.text for d in group) for name, group in groups.items()}
            units = Material(
                [Document(n, texts[n], group[0].author) for n, group in groups.items()]
            )
        units = units.samples(self.sample) if self.sample else units
        if len(units.documents) > _MOST_UNITS:
            raise InputError(
                f"That is {len(units.documents):,} texts to compare; the limit is {_MOST_UNITS:,}. "
                "Pool them with by=author, or take larger samples."
            )
        return units

    def check_size(self, ngrams: bool = False) -> None:
        """Every word is held in memory, and `ngrams` take three times as much."""
        most = _MOST_CHARACTERS // (3 if ngrams else 1)
        if (size := sum(len(d.text) for d in self.documents)) > most:
            raise InputError(
                f"The texts hold {size // 10**6} million characters; the limit for this analysis "
                f"is {most // 10**6} million. Keep fewer with authors=[A,B]."
            )

    def samples(self, size: int) -> Material:
        """Consecutive samples of `size` words. What is left over is dropped."""
        words = self.tokens.words
        samples = []
        for i, document in enumerate(self.documents):
            edges = np.concatenate([words.starts[words.span(i)], [len(document.text)]])[::size]
            samples += [
                replace(document, name=f"{document.name} {n}", text=document.text[start:stop])
                for n, (start, stop) in enumerate(pairwise(edges.tolist()), 1)
            ]
        if not samples:
            raise InputError(f"No text has {size} words. Use sample={words.sizes.max()} or less.")
        return Material(samples, self.by)

    def several(self, parts: int) -> Material:
        """A lone text is compared with itself, in equal parts."""
        if len(self.documents) > 1:
            return self
        if self.tokens.words.sizes[0] < 2:
            raise InputError(f"{self.documents[0].place} has one word, and nothing to compare.")
        return Material(self.samples(max(self.tokens.words.sizes[0] // parts, 1)).documents)

    def longest(self, most: int) -> np.ndarray:
        return np.sort(np.argsort(-self.tokens.words.sizes, kind="stable")[:most])

    def row(self, i: int) -> Row:
        return {"text": self.documents[i].name, "author": self.documents[i].author}

    def authors(self, chosen: np.ndarray) -> list[str]:
        return [self.documents[i].author or "unknown" for i in chosen]

    def only(self, most: int, what: str) -> list[str]:
        """A sentence for the summary, where `what` cannot hold every text."""
        total = len(self.documents)
        return [f"{what} the {most} longest of {total:,} texts."] if total > most else []
