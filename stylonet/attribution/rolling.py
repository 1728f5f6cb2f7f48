"""Attribution along a text, and the stretches into which a change of hand divides it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.decision import REASONS, Cause
from stylonet.features.counts import SEGMENT, Counts

LONG = 1000  # words
ANOTHER_HAND = "another hand"
_MOST_WINDOWS = 400  # a longer text gets wider steps, and windows to match
_COST = 3.25  # the least log odds that a change of hand must earn
_SAME_HAND = 0.8  # log odds per window in favour of a candidate, since a window says little
_QUOTED = 7  # words
_MIXED = 0.15  # the share of a text that must be in another hand for it to count as mixed


@dataclass(frozen=True)
class Stretch:
    """From word `start` up to `stop`. `hand` is an author only if the stretch alone earns that
    verdict. `choice` is the forced choice, and the ratios are its."""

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
    `elsewhere` is the share of it that is not in its main hand."""

    words: np.ndarray
    probabilities: np.ndarray
    stranger: np.ndarray
    stretches: list[Stretch]
    elsewhere: float

    @property
    def changes(self) -> list[Change]:
        return [Change(b.start, a.hand, b.hand) for a, b in pairwise(self.stretches)]

    def is_mixed(self, cause: Cause) -> bool:
        """Given the whole text's `cause`. One that is ruled out stays so, unless some stretch of
        it earns a name."""
        named = any(stretch.hand != ANOTHER_HAND for stretch in self.stretches)
        return self.elsewhere >= _MIXED and (named or REASONS[cause] != "none_of_them")


def roll(model: Attributor, counts: Counts) -> dict[int, Rolling]:
    """For each text that is long enough. All their windows are scored together."""
    window = model.settings.window
    texts = np.flatnonzero(counts.lengths >= max(LONG, 2 * window))
    if not len(texts):
        return {}
    sizes, reach = counts.sizes[texts], max(window // SEGMENT // 2, 1)
    steps = np.maximum(-(-sizes // _MOST_WINDOWS), max(reach // 2, 1))
    halves = np.maximum(reach, steps)
    centres = [np.arange(step, size, step) for step, size in zip(steps, sizes, strict=True)]
    owner = np.repeat(np.arange(len(texts)), list(map(len, centres)))
    centre = np.concatenate(centres)
    starts = np.maximum(centre - halves[owner], 0)
    stops = np.minimum(centre + halves[owner], sizes[owner])
    scores = model.scorer.score(counts, counts.first[texts][owner] + starts, stops - starts)
    ratios = model.decision.ratios(model.calibration, scores)

    # Among themselves the candidates stand as the first question has them. The second places the
    # best of them against a stranger, who is the last state and always at zero.
    logits = model.calibration.logits(scores.views.mean(axis=0), scores.words)
    best = ratios.strangers[np.arange(len(logits)), ratios.best]
    # A change is judged within one text, so it needs none of the tempering for a remote case.
    best = (best + _SAME_HAND) * (1 + 1.5 * model.decision.remoteness)
    gains = logits - logits.max(axis=1, keepdims=True) + best[:, None]
    if not model.decision.closed:
        gains = np.pad(gains, ((0, 0), (0, 1)))
    gains *= (steps / (2 * halves))[owner, None]  # windows overlap, so each speaks for its step

    found = {}
    for i, text in enumerate(texts.tolist()):
        rows, at = owner == i, centres[i]
        cost = max(_COST, np.log(len(at)))  # each window is one more chance for a false change
        path = best_path(gains[rows], cost) if model.validation.validated else np.zeros(1, int)
        turns = np.flatnonzero(np.diff(path))
        edges = np.array([0, *((at[turns] + at[turns + 1]) // 2), sizes[i]])
        found[text] = Rolling(
            at * SEGMENT,
            ratios.probabilities[rows].astype(np.float32),
            ratios.stranger[rows],
            _stretches(model, counts, text, edges) if len(turns) else [],
            float(1 - np.bincount(path).max() / len(path)),
        )
    return found


def _stretches(model: Attributor, counts: Counts, text: int, edges: np.ndarray) -> list[Stretch]:
    """Each is judged as a text of its own."""
    scores = model.scorer.score(counts, counts.first[text] + edges[:-1], np.diff(edges))
    ratios = model.decision.ratios(model.calibration, scores)
    causes = model.validation.gate(ratios.causes, scores.words)
    bounds = np.minimum(edges * SEGMENT, counts.lengths[text]).tolist()
    return [
        Stretch(
            start,
            stop,
            choice if causes[i] == "named" else ANOTHER_HAND,
            choice,
            float(ratios.runner_up[i]) if len(model.authors) > 1 else None,
            float(ratios.stranger[i]),
            counts.quote(text, start, min(start + _QUOTED, stop)),
            counts.quote(text, max(stop - _QUOTED, start), stop),
        )
        for i, (start, stop) in enumerate(pairwise(bounds))
        for choice in [model.authors[ratios.best[i]]]
    ]


def best_path(gains: np.ndarray, cost: float) -> np.ndarray:
    """Viterbi: the state for each row that gains most in all, when each change has a cost."""
    total, came_from = gains[0].copy(), []
    for row in gains[1:]:
        leader = total.argmax()
        stays = total >= total[leader] - cost
        came_from.append(np.where(stays, np.arange(len(row)), leader))
        total = np.where(stays, total, total[leader] - cost) + row
    path = [total.argmax()]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return np.array(path[::-1])
