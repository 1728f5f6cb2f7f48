"""Attribution along a text, and the stretches into which a change of hand divides it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stylonet.features.counts import SEGMENT, Counts
from stylonet.verdict.examiner import Examiner
from stylonet.verdict.rule import Rule

LONG = 1000  # the policy: the fewest words in which a change of hand is sought
ANOTHER_HAND = "another hand"
UNNAMED_HAND = "an unnamed hand"
_MOST_WINDOWS = 400  # a longer text gets wider steps, and windows to match
_QUOTED = 7  # words
_MIXED = 0.15  # the policy: the share of a text in another hand that makes it mixed


@dataclass(frozen=True)
class Stretch:
    """From word `start` up to `stop`. `hand` is an author only if the stretch alone earns that
    verdict, and unnamed if it only leans to him. `choice` is the forced choice, and the ratios
    are its."""

    start: int
    stop: int
    hand: str
    choice: str
    likelihood_ratio: float | None
    likelihood_ratio_vs_stranger: float
    opening: str
    closing: str


@dataclass(frozen=True)
class Change:
    word: int
    before: str
    after: str


@dataclass(frozen=True)
class Rolling:
    """For the windows centred on `words`: `probabilities` is [windows, authors], and `stranger`
    the likeliest one's ratio against a stranger. A text in one hand has no `stretches`.
    It is `mixed` if so much of it is in another hand that it cannot go to one author."""

    words: np.ndarray
    probabilities: np.ndarray
    stranger: np.ndarray
    stretches: list[Stretch]
    mixed: bool

    @property
    def changes(self) -> list[Change]:
        return [Change(b.start, a.hand, b.hand) for a, b in pairwise(self.stretches)]


def roll(
    examiner: Examiner,
    rule: Rule,
    counts: Counts,
    starts: np.ndarray,
    sizes: np.ndarray,
    window: int,
    imitated: np.ndarray | None = None,
) -> dict[int, Rolling]:
    """For each passage that is long enough. All their windows are scored together. `imitated` is
    [passages, candidates], and marks those whose phrases each borrows."""
    if imitated is None:
        imitated = np.zeros((len(starts), len(examiner.authors)), bool)
    long = np.flatnonzero(counts.words_in(starts, sizes) >= max(LONG, 2 * window))
    if not len(long):
        return {}
    windows = Windows.of(starts[long], sizes[long], window)
    runs, back = np.unique([windows.starts, windows.sizes], axis=1, return_inverse=True)
    scores = examiner.scorer.score(counts, *runs)
    logits = examiner.logits(scores)
    best = logits.argmax(axis=1)
    log_ratios, away = examiner.weigh(scores, best)
    ratios = examiner.stated(log_ratios, scores.words, best)
    logits, log_ratios, away, ratios = (part[back] for part in (logits, log_ratios, away, ratios))
    found = {}
    for i, passage in enumerate(long.tolist()):
        rows = windows.owners == i
        path = np.zeros(1, int)
        if rule.validated:
            path = hands(
                logits[rows], log_ratios[rows], away[rows], examiner.judge.changes, rule.closed
            )
        at = windows.centres[rows]
        turns = np.flatnonzero(np.diff(path))
        edges = np.array([0, *((at[turns] + at[turns + 1]) // 2), sizes[passage]])
        stretches = _stretches(examiner, rule, counts, starts[passage], edges, imitated[passage])
        found[passage] = Rolling(
            at * SEGMENT,
            examiner.calibration.probabilities(logits[rows]).astype(np.float32),
            ratios[rows],
            stretches,
            bool(stretches) and is_mixed(path),
        )
    return found


def is_mixed(path: np.ndarray) -> bool:
    return bool(np.bincount(path).max() <= (1 - _MIXED) * len(path))


def mixed(rollings: dict[int, Rolling], passages: int) -> np.ndarray:
    return np.array([i in rollings and rollings[i].mixed for i in range(passages)], bool)


class Windows(NamedTuple):
    """Runs of segments that overlap by half. Each has its centre in the passage that owns it."""

    owners: np.ndarray
    centres: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, starts: np.ndarray, sizes: np.ndarray, window: int) -> Windows:
        steps = np.maximum(-(-sizes // _MOST_WINDOWS), max(window // SEGMENT // 2, 1))
        centres = [np.arange(step, size, step) for step, size in zip(steps, sizes, strict=True)]
        owners = np.repeat(np.arange(len(sizes)), list(map(len, centres)))
        centre = np.concatenate(centres)
        step = steps[owners]
        stops = np.minimum(centre + step, sizes[owners])
        return cls(owners, centre, starts[owners] + centre - step, stops - centre + step)


def hands(
    logits: np.ndarray, log_ratios: np.ndarray, away: np.ndarray, changes: np.ndarray, closed: bool
) -> np.ndarray:
    """The likeliest hand in each window: a candidate, or after them a stranger.

    Among themselves the candidates stand as their `logits` have them, and the best stands against
    a stranger by its log ratio. A window that is `away` in another kind of writing counts against
    them all. `changes` are the judge's: the cost of a change, the weights of the logits and of
    being away, and how far a window favours a candidate beforehand.
    """
    cost, weight, weight_away, favour = changes
    over_stranger = log_ratios + favour - weight_away * away.clip(min=0)
    gains = weight * (logits - logits.max(axis=1, keepdims=True)) + over_stranger[:, None]
    # Each window is one more chance for a false change.
    return best_path(
        gains if closed else np.pad(gains, ((0, 0), (0, 1))), cost * np.log(len(gains))
    )


def _stretches(
    examiner: Examiner,
    rule: Rule,
    counts: Counts,
    first: int,
    edges: np.ndarray,
    imitated: np.ndarray,
) -> list[Stretch]:
    """Each is judged as a text of its own. There are none unless they lean to different hands."""
    if len(edges) == 2:
        return []
    scores = examiner.scorer.score(counts, first + edges[:-1], np.diff(edges))
    ratios = examiner.ratios(scores)
    bounds = np.cumsum([0, *scores.words]).tolist()
    named = rule.causes(ratios, scores.words, borrows=imitated[ratios.best]) == "named"
    fits = (ratios.stranger > 1) | rule.closed
    if len(set(np.where(fits, ratios.best, -1).tolist())) < 2:  # strangers cannot be told apart
        return []
    unnamed = np.where(fits, UNNAMED_HAND, ANOTHER_HAND).tolist()
    text = int(counts.text[first])

    def quote(start: int, stop: int) -> str:
        before = (first - counts.first[text]) * SEGMENT
        return counts.quote(text, before + start, before + stop)

    return [
        Stretch(
            start,
            stop,
            choice if named[i] else unnamed[i],
            choice,
            float(ratios.runner_up[i]) if len(examiner.authors) > 1 else None,
            float(ratios.stated[i]),
            quote(start, min(start + _QUOTED, stop)),
            quote(max(stop - _QUOTED, start), stop),
        )
        for i, (start, stop) in enumerate(pairwise(bounds))
        for choice in [examiner.authors[ratios.best[i]]]
    ]


def best_path(gains: np.ndarray, cost: float) -> np.ndarray:
    """Viterbi: the state for each row that gains most in all, when each change has a cost."""
    total = gains[0].copy()
    came_from = []
    for row in gains[1:]:
        leader = total.argmax()
        stays = total >= total[leader] - cost
        came_from.append(np.where(stays, np.arange(len(row)), leader))
        total = np.where(stays, total, total[leader] - cost) + row
    path = [total.argmax()]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return np.array(path[::-1])
