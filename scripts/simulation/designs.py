"""What each of the judge's fusions reads. verdict/inputs.py and kinship.py say how each is made."""

from simulation.fusions import Design
from stylonet.library.space import READINGS


def _in(readings: tuple[str, ...], *names: str) -> list[str]:
    return [f"{reading}: {name}" for reading in readings for name in names]


_AMOUNTS = ["words", "words read at a time", "his words", "his works", "his words in a sample"]
_CASE = ["candidates", "known writers", "there is a library"]
_FOOTING = ["his fit to a kind", "writers of that kind", "his peers in the case", "he has no peers"]
_LIKENESS = [
    "cosine",
    "cosine beyond his neighbours",
    "cosine beyond his neighbours, over his own works'",
    "mean of the highest cosines",
    "highest cosine with another of the case",
    "lead, over his own works'",
    "distance from the centre, less his",
]
_PROFILE = ["his coherence", "his cosine with the nearest"]

STRANGER = Design(
    scores=[
        *_in(READINGS, *_LIKENESS),
        *_in(("networks",), "margin", "margin on words alone", "lead, over the usual"),
        *_in(("style", "words"), "cosine less his own works', in their spread"),
    ],
    conditions=[
        *_AMOUNTS,
        *_CASE,
        *_FOOTING,
        *_in(READINGS, *_PROFILE),
        "there are networks",
        "networks: usual margin",
        # So that the log ratio can curve, as that of two bell curves of unequal width does.
        *_in(
            ("style",),
            "cosine beyond his neighbours",
            "lead, over his own works'",
            "mean of the highest cosines",
        ),
        "style: his spread",
    ],
    truth="same",
    hidden=48,
    steps=1500,
)
ELSEWHERE = Design(
    scores=[],
    conditions=[*_AMOUNTS, *_CASE, *_in(("style", "genre"), *_LIKENESS, *_PROFILE)],
    truth="elsewhere",
    hidden=24,
    steps=800,
)

_HABITS = [
    "coherence in genre",
    "coherence in style",
    "length in genre",
    "distance from the centre",
    "words",
    "words in a sample",
    "one work",
]
_STANDING = [
    "cosine with the kind",
    "cosine with its nearest, in genre",
    "cosine with its nearest, in style",
    "distance to its nearest",
]
KIND = Design(
    scores=[],
    conditions=[
        *_STANDING,
        *(f"{name}, less the usual" for name in _STANDING),
        *(f"his {name}" for name in _HABITS),
    ],
    truth="same",
    hidden=16,
    steps=800,
)
PEER = Design(
    scores=[],
    conditions=[
        "cosine in genre",
        "cosine in style",
        "distance on the commonest words",
        *(f"{whose} {name}" for whose in ("his", "the other's") for name in _HABITS),
        "known writers",
        "kinds",
        "there is a library",
        # One who has much closer company than the other is of another kind.
        "the other's cosine with his nearest",
        "his cosine with his nearest",
        "the other's cosine with the library's nearest",
        "his cosine with the library's nearest",
    ],
    truth="same",
    hidden=16,
    steps=800,
)


def _either(*names: str) -> list[str]:
    """Of a pair's two texts."""
    return [f"{name}, the {which}" for name in names for which in ("lesser", "greater")]


_PAIR = [
    "cosine",
    "product with their neighbours",
    "product with all writers",
    "difference in neighbours",
]
_EACH = [
    *_either("words", *_in(("style", "genre"), "highest cosine", "distance from the centre")),
    *_either(
        "cosine with the kind's nearest, in genre", "cosine with the kind's nearest, in style"
    ),
    "kinds",
    "writers of the kind",
]
ONE_HAND = Design(
    scores=_in(READINGS, *_PAIR),
    conditions=[*_EACH, "fit to a kind", "no peers", "style: cosine"],
    truth="same",
    hidden=48,
    steps=1500,
)
PAIRS_KIND = Design([], [*_EACH, *_in(("style", "genre"), *_PAIR[1:])], "at home", 16, 800)
TWO_KINDS = Design([], [*_EACH, *_in(("style", "genre"), *_PAIR)], "elsewhere", 16, 800)
