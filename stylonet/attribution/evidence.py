"""Why each question was answered as it was, as an account that adds up to the answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.clues import Clue, Line, Reader, Term, borne_out, legible
from stylonet.attribution.weights import written
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES
from stylonet.features.fitted import counted
from stylonet.library.space import GENRE, STYLE, WORDS, Points, length_factor
from stylonet.library.tallies import flat, tally
from stylonet.scoring.ensemble import Member
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.placing import Placed, windows_over
from stylonet.scoring.scorer import Scores, as_view
from stylonet.verdict.examiner import Ratios

_TOWARD = 12  # clues
_AGAINST = 6
_CARRIERS = 10  # terms for each line of an account
_AT_A_TIME = 64  # texts
_NUDGE = 1e-4  # of a cosine, to find a slope
# The readings by the one whose terms stand for them. Words alone are a part of style.
_READINGS = {STYLE: [STYLE, WORDS], GENRE: [GENRE]}


@dataclass(frozen=True, slots=True)
class Evidence:
    """`start` and the `families`' pushes add up to `log_odds`, the answer before any bound.

    Besides the families of features there is `pretrained`, and against a stranger there are
    `likeness` and `networks`. A family's `carriers` are the terms that push hardest its own way.
    The `clues` are the strongest words each way.
    """

    clues: list[Clue]
    families: dict[str, float]
    start: float
    log_odds: float
    carriers: dict[str, list[Clue]] = field(default_factory=dict)


def word_members(members: list[Member]) -> list[Member]:
    """The members that count words and phrases, if there are any."""
    return [m for m in members if FAMILIES[m.features.family].kind == "words"] or members


def explain_choice(
    model: Attributor, texts: Counts, scores: Scores, ratios: Ratios
) -> list[Evidence]:
    """The choice against the runner-up. The start is a text midway between the candidates."""
    members = model.scorer.ensemble.members
    calibration = model.calibration
    rows = np.arange(len(ratios.best))
    codes = np.eye(len(model.authors))
    contrast = (codes[ratios.best] - codes[ratios.second]) * calibration.gain(scores.words)[:, None]
    views = scores.mean_views
    logits = calibration.logits(views, scores.words)
    log_odds = logits[rows, ratios.best] - logits[rows, ratios.second]
    midway = np.zeros(views.shape[1:])
    for i, member in enumerate(members):
        midway[i] = member.network.scores(member.features.neutral[None]).mean(axis=0)
    totals = np.einsum("tva,ta,v->tv", views - midway, contrast, calibration.family_weights)
    start = log_odds - totals.sum(axis=1)
    parts = dict(zip(model.scorer.views, totals.T, strict=True))
    weights = dict(zip(model.scorer.views, calibration.family_weights, strict=True))
    main = word_members(members)[0]

    evidence: list[Evidence] = []
    for some in _batches(rows):
        counts = counted(texts, model.scorer.spelling, main.features.settings)
        readers = [Reader(texts, counts, text, written(model, main)) for text in some.tolist()]
        lines: dict[str, Line] = {}
        for member in members:
            family = member.features.family
            weighed = weights[family] * contrast[some]
            lines[family] = _in_network(member, counts, some, weighed, readers)
        if model.scorer.pretrained:
            lines["pretrained"] = _between(
                model, texts, some, weights["pretrained"] * contrast[some]
            )
        evidence += _accounts(some, lines, main.features.family, parts, start)
    return evidence


def explain_stranger(
    model: Attributor, texts: Counts, scores: Scores, ratios: Ratios
) -> list[Evidence]:
    """The choice against a stranger. The start is the judge's for a text with average scores.

    A term's push is its share in how much nearer the text lies to the choice than to his
    neighbours, times what the judge makes of that.
    """
    likeness = model.scorer.likeness
    best = ratios.best
    if likeness.known.incomplete:
        return [Evidence([], {}, 0, 0)] * len(best)
    start, parts = _weighed(model, scores, best)
    slopes = {reading: _slope(model, scores, best, own) for reading, own in _READINGS.items()}
    directions = {reading: _beyond_neighbours(likeness, reading) for reading in _READINGS}
    usual = 1000 * likeness.space.rates

    evidence: list[Evidence] = []
    for some in _batches(np.arange(len(best))):
        placed = _InSpace(model, texts, some)
        pushes = [
            slopes[reading][some, None] * placed.shares(reading, directions[reading][best[some]])
            for reading in _READINGS
        ]
        his = model.record.rates[best[some]]
        rates = np.stack([his, np.broadcast_to(usual, his.shape)], axis=1)
        line = placed.line(np.sum(pushes, axis=0), his - usual, rates)
        evidence += _accounts(some, {"likeness": line}, "likeness", parts, start)
    return evidence


def _batches(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, len(rows) // _AT_A_TIME + 1)


def _accounts(
    some: np.ndarray,
    lines: dict[str, Line],
    main: str,
    parts: dict[str, np.ndarray],
    start: np.ndarray,
) -> Iterator[Evidence]:
    """The clues are the `main` line's, from the strongest for him to the strongest against."""
    for row, text in enumerate(some.tolist()):
        pushes = {name: float(part[text]) for name, part in parts.items()}
        toward = lines[main].strongest(row, 1, _TOWARD)
        against = lines[main].strongest(row, -1, _AGAINST)
        yield Evidence(
            clues=toward + against[::-1],
            families=pushes,
            start=float(start[text]),
            log_odds=float(start[text]) + sum(pushes.values()),
            carriers={n: line.strongest(row, pushes[n], _CARRIERS) for n, line in lines.items()},
        )


def _in_network(
    member: Member, counts: Counts, some: np.ndarray, contrast: np.ndarray, readers: list[Reader]
) -> Line:
    features = member.features
    usual = features.author_rates.mean(axis=0)
    rates = features.rates(counts, counts.whole(some))
    inputs = features.scaled(rates.copy())
    pushes = member.network.slopes(inputs, features.neutral, contrast)
    pushes *= (inputs - features.neutral) * legible(features.family, features.terms)
    pushes *= borne_out(pushes, rates - usual, np.sign(contrast) @ features.author_rates)

    def describe(_: int, i: int) -> Term:
        theirs = tuple((1000 * features.author_rates[:, i]).tolist())
        return features.terms[i], features.family, theirs

    return Line(pushes, rates, usual, readers, describe)


class _InSpace:
    """Some texts in the space of style."""

    def __init__(self, model: Attributor, texts: Counts, some: np.ndarray) -> None:
        likeness = model.scorer.likeness
        space = self._space = likeness.space
        counts = texts.under(space.spelling)
        starts = counts.first[some]
        windows, self._mean = windows_over(counts, starts, counts.sizes[some], likeness.window)
        self._points, _, self._words = Placed.of(space, counts, windows)
        self._rates = tally(counts, counts.whole(some), space.terms)
        self._rates = self._rates / counts.lengths[some, None].clip(1)
        known = model.record.written_in_space
        self._readers = [Reader(texts, counts, text, known) for text in some.tolist()]
        shown = [legible(f, own) & FAMILIES[f].words_alone for f, own in space.terms.items()]
        self._shown = np.concatenate(shown)

    def shares(self, reading: int, directions: np.ndarray) -> np.ndarray:
        """Each term's share in each text's cosine with its direction."""
        sizes = np.sqrt(self._points.squares[:, reading]) * length_factor(self._words)
        return (self._mean / sizes) @ self._points.rows * directions

    def line(self, pushes: np.ndarray, favour: np.ndarray, rates: np.ndarray) -> Line:
        """`rates` are those to show, [texts, writers, terms]."""
        pushes = pushes * self._shown * borne_out(pushes, self._rates - self._space.rates, favour)
        terms = flat(self._space.terms)

        def describe(text: int, i: int) -> Term:
            family, term = terms[i]
            return term, family, tuple(rates[text, :, i].tolist())

        return Line(pushes, self._rates, self._space.rates, self._readers, describe)


def _between(model: Attributor, texts: Counts, some: np.ndarray, contrast: np.ndarray) -> Line:
    """Likeness in the library's space, to the choice and not the runner-up."""
    likeness = model.scorer.likeness
    rates = model.record.rates
    centres = _directions(likeness, likeness.centres[: likeness.candidates], STYLE)
    placed = _InSpace(model, texts, some)
    pushes = placed.shares(STYLE, as_view(contrast) @ centres)
    shown = np.broadcast_to(rates, (len(some), *rates.shape))
    return placed.line(pushes, np.sign(contrast) @ rates, shown)


def _beyond_neighbours(likeness: Likeness, reading: int) -> np.ndarray:
    """[candidates, terms]: from his neighbours to each."""
    neighbours = likeness.neighbours
    every, places = np.unique(neighbours.writers[:, reading], return_inverse=True)
    mix = np.zeros((likeness.candidates, len(every)), np.float32)
    np.put_along_axis(mix, places, neighbours.weights[:, reading], axis=1)
    ours = _directions(likeness, likeness.centres[: likeness.candidates], reading)
    return ours - mix @ _directions(likeness, likeness.points_of(every), reading)


def _directions(likeness: Likeness, points: Points, reading: int) -> np.ndarray:
    """How a cosine with each of them weighs the terms, in style or in genre."""
    rows = points.rows / np.sqrt(points.squares[:, reading, None])
    return likeness.space.damped(rows) if reading == STYLE else rows


def _weighed(
    model: Attributor, scores: Scores, who: np.ndarray
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The judge's start, and its pushes. Its readings of likeness offset each other, and mean
    something only as a sum."""
    examiner = model.examiner
    start, pushes = examiner.judge.stranger.weigh(examiner.inputs(scores, who))
    parts: dict[str, np.ndarray] = {}
    for score, push in pushes.items():
        name = "networks" if score.startswith("networks") and len(model.authors) > 1 else "likeness"
        parts[name] = parts.get(name, 0) + push
    return start, parts


def _slope(model: Attributor, scores: Scores, who: np.ndarray, readings: list[int]) -> np.ndarray:
    """Of the judge's log odds, in the cosines with the candidate."""

    def log_odds(nudge: float) -> np.ndarray:
        cosines = scores.alike.cosines.astype(float)
        cosines[np.arange(len(who))[:, None], readings, who[:, None]] += nudge
        nudged = replace(scores, alike=scores.alike._replace(cosines=cosines))
        return model.examiner.weigh(nudged, who)[0]

    return (log_odds(_NUDGE) - log_odds(0)) / _NUDGE
