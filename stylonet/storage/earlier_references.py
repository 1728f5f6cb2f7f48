"""Open references of formats 1 and 2. Each is a library of one kind, in a space of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stylonet.library.library import Holdings, Kind, Library, Reference
from stylonet.library.space import Bytes, Space
from stylonet.library.tallies import Tallies, Terms
from stylonet.storage.codecs import PACKED, Tensors, optional
from stylonet.storage.lexicon import Lexicon
from stylonet.storage.privacy import from_earlier
from stylonet.storage.references import ACCURACY, BYTES, LAMBDA_G, SUGGESTING, TALLIES


class EarlierSpace:
    """It damped the points themselves, by M = I - A'DA, so a product was taken through M²."""

    def __init__(self, saved: Any, tensors: Tensors, spelling: Lexicon | None) -> None:
        axes = BYTES.read(saved["axes"], tensors).values.astype(float)
        basis, mix = np.linalg.qr(axes.T)
        taken, turn = np.linalg.eigh(mix * tensors[saved["damping"]] @ mix.T)
        self._axes = (basis @ turn).T
        self._left = 1 - taken  # of each of these axes, which are square to each other
        strengths = (self._left**-2 - 1).clip(min=1e-12)
        exact = Bytes(self._axes, np.ones((len(axes), 1)))
        rates = tensors[saved["rates"]]
        weights = tensors[saved["weights"]]
        self.space = Space(spelling, saved["terms"], rates, weights, exact, strengths)

    def undamped(self, centroids: np.ndarray) -> np.ndarray:
        return centroids + centroids @ self._axes.T * (1 / self._left - 1) @ self._axes


def lexicon(saved: Any) -> Lexicon | None:
    return saved and Lexicon(saved["lexicon"], saved["names"])


def samples(saved: Any, tensors: Tensors, terms: Terms) -> tuple[tuple[str, ...], Tallies]:
    """The names and samples that a reference of format 1 kept, and a verification made with it."""
    names, writers = np.unique(saved["writers"], return_inverse=True)
    counts = np.square(BYTES.read(saved["roots"], tensors).values).round()
    return tuple(names.tolist()), Tallies(terms, counts, tensors[saved["words"]], writers, writers)


def library(space: Space, kind: Kind, names: Sequence[str], centroids: np.ndarray) -> Library:
    membership = np.zeros(len(names), int)
    return Library(space, (kind,), tuple(names), membership, Bytes.of(centroids), Holdings.none())


def from_format_1(saved: Any, tensors: Tensors) -> Reference:
    space = EarlierSpace(saved["space"], tensors, None).space
    names, tallies = samples(saved["cohort"], tensors, space.terms)
    return _reference(saved, tensors, space, Kind(saved["name"]), names, tallies)


def from_format_2(saved: Any, tensors: Tensors) -> Reference:
    tallies = TALLIES.read(saved["tallies"], tensors)
    if saved["fitted"]:
        space = EarlierSpace(saved["fitted"], tensors, None).space
    else:
        space = Space.fit(lexicon(saved["speller"]), tallies)
    kind = Kind(saved["name"], saved["typed"], optional(LAMBDA_G).read(saved["grammar"], tensors))
    prints, works, writers = PACKED.read(saved["prints"], tensors).T
    _, first, works = np.unique(works, return_index=True, return_inverse=True)
    return _reference(
        saved,
        tensors,
        space,
        kind,
        saved["names"],
        tallies,
        holdings=Holdings.of(prints, works, writers[first].astype(int)),
        suggesting=SUGGESTING.read(saved["suggesting"], tensors),
    )


def _reference(
    saved: Any,
    tensors: Tensors,
    space: Space,
    kind: Kind,
    names: Sequence[str],
    tallies: Tallies,
    **more: Any,
) -> Reference:
    made = library(space, kind, names, space.centroids(tallies).rows)
    cohort = replace(made, samples=tallies.firsts, **more).cohort(kind.name)
    accuracy = ACCURACY.read(saved["accuracy"], tensors)
    notes = from_earlier(saved["notes"])
    return Reference(replace(cohort, own=True), accuracy, saved["across_works"], notes)
