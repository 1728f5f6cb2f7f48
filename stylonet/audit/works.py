"""Sort texts into works, the units that validation never splits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylonet.audit.duplicates import Overlap
from stylonet.errors import InputError
from stylonet.notes import note
from stylonet.reading.documents import Document
from stylonet.reading.text import WORD, count_words, equal_parts

_SAME = 0.8  # the share of each that two texts have in common
_STRETCHES = 10  # the most, of an only work
_STRETCH = 250  # words


def join_related(
    known: list[Document], pairs: list[Overlap], notes: list[str]
) -> dict[int, Document]:
    """Make one work of texts that repeat each other, so that none is tested on its own copy.
    Gives those that stay, by their places among the `known`."""
    links = []
    for pair in pairs:
        a = known[pair.first]
        b = known[pair.second]
        if a.author != b.author:
            words = count_words(min(a.text, b.text, key=len))
            if words < 30:  # anyone may write "Yes, indeed."
                continue
            twins = min(pair.of_first, pair.of_second) >= _SAME
            within = pair.of_shorter > 0.95 and words > 999  # too long for a quotation
            if twins or within:
                raise InputError(
                    f"{a.place} ({a.author}) and {b.place} ({b.author}) hold the same text. "
                    "Remove the one that is filed under the wrong author."
                )
        links.append((pair.first, pair.second))
    notes += note("duplicates", pairs=[f"{known[a].name} and {known[b].name}" for a, b in links])
    first: dict[str, int] = {}
    chapters = [(first.setdefault(d.work, i), i) for i, d in enumerate(known) if d.work]
    works = _groups([*links, *chapters], len(known))

    # An author's only work is cut up later, and must then hold no passage twice.
    single = single_work_authors(zip((d.author for d in known), works, strict=True))
    repeats = {
        min(b, a, key=lambda i: len(known[i].text))
        for a, b in links
        if known[a].author == known[b].author and known[a].author in single
    }
    notes += note("repeats_only_work", names=[known[i].place for i in sorted(repeats)])
    return {i: replace(d, work=str(works[i])) for i, d in enumerate(known) if i not in repeats}


def single_work_authors(pairs: Iterable[tuple[str | None, object]]) -> tuple[str, ...]:
    works = Counter(author for author, _ in dict.fromkeys(pairs))
    return tuple(str(author) for author, n in works.items() if n == 1)


def cut_single_works(
    known: list[Document], single: Sequence[str], most: int = _STRETCHES
) -> list[Document]:
    """With one work there is no other to hold out, so up to `most` stretches stand in for works."""
    texts = defaultdict(list)
    for d in known:
        texts[d.author].append(d)
    result = [d for d in known if d.author not in single]
    for author in single:
        stretches = stretches_for(sum(count_words(d.text) for d in texts[author]), most)
        size = sum(len(d.text) for d in texts[author]) / stretches
        done = 0
        for d in texts[author]:
            parts = equal_parts(d.text, max(1, round(len(d.text) / size)))
            for i, part in enumerate(parts, 1):
                name = f"{d.name} ({i}/{len(parts)})" if len(parts) > 1 else d.name
                work = f"{author} {int((done + len(part) / 2) / size)}"
                result.append(replace(d.with_text(part), name=name, work=work))
                done += len(part)
    return [d for d in result if WORD.search(d.text)]


def stretches_for(words: int, most: int = _STRETCHES) -> int:
    return int(np.clip(words // _STRETCH, 2, most))


def _groups(links: Sequence[tuple[int, int]], n: int) -> np.ndarray:
    ends = np.array(links, int).reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)), (n, n))
    return connected_components(graph, directed=False)[1]
