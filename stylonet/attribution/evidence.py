"""Why each question was answered as it was, as an account that adds up to the answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import regex

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.weights import written
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, STEM
from stylonet.features.written import Written
from stylonet.library.space import READINGS, STYLE, length_factor
from stylonet.library.tallies import tally
from stylonet.reading.text import as_written
from stylonet.scoring.ensemble import Member
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scores
from stylonet.settings import FamilyName
from stylonet.verdict.examiner import Ratios

_TOWARD, _AGAINST = 12, 6
_AT_A_TIME, _NUDGE = 64, 1e-4
_Term = tuple[str, FamilyName, tuple[float, ...]]  # as counted, and writers' rates
# Words and the usual marks, but no initial, number, masked name or piece of a broken word.
_LEGIBLE = regex.compile(
    r"(?:(?:[\p{L}\p{M}'/]{2,}|[aeiouyAIàèéÀвикосуя]|\p{Lo}\p{M}*|[,;:.?!])(?: |$))+"
)


@dataclass(frozen=True, slots=True)
class Clue:
    """`push` is in log odds, for the chosen author. Rates are per 1,000.

    `author_rates` are the candidates' in their order; against a stranger, the chosen one's and the
    other writers'. A `scarce` term counts because the text has less of it than is usual.
    """

    term: str
    family: FamilyName
    push: float
    rate: float
    author_rates: tuple[float, ...]
    scarce: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """`start` and the `families`' pushes add up to `log_odds`, the answer before any bound.

    The `clues` are the strongest terms each way, and are counted within their families. Besides
    the families of features there are `pretrained`, and the judge's parts, the first of which
    has the clues against a stranger.
    """

    clues: list[Clue]
    families: dict[str, float]
    start: float
    log_odds: float

    @property
    def rest(self) -> dict[str, float]:
        """Each family's push without its clues."""
        rest = dict(self.families)
        for clue in self.clues:
            rest[clue.family if clue.family in rest else next(iter(rest))] -= clue.push
        return rest


def word_members(members: list[Member]) -> list[Member]:
    """The members that count words and phrases, if there are any."""
    return [m for m in members if FAMILIES[m.features.family].kind == "words"] or members


def legible(family: FamilyName, terms: list[str]) -> np.ndarray:
    """Whether a reader could look each term up."""
    if FAMILIES[family].kind != "words" and family != "stems":
        return np.ones(len(terms), bool)
    return np.array([bool(_LEGIBLE.fullmatch(term)) for term in terms], bool)


def explain_choice(
    model: Attributor, texts: Counts, scores: Scores, ratios: Ratios
) -> list[Evidence]:
    """The choice against the runner-up. The start is a text midway between the candidates."""
    members, calibration = model.scorer.ensemble.members, model.calibration
    rows, codes = np.arange(len(ratios.best)), np.eye(len(model.authors))
    contrast = (codes[ratios.best] - codes[ratios.second]) * calibration.gain(scores.words)[:, None]
    views = scores.views.mean(axis=0)
    logits = calibration.logits(views, scores.words)
    log_odds = logits[rows, ratios.best] - logits[rows, ratios.second]
    midway = np.zeros(views.shape[1:])
    for i, member in enumerate(members):
        midway[i] = member.network.scores(member.features.neutral[None]).mean(axis=0)
    totals = np.einsum("tva,ta,v->tv", views - midway, contrast, calibration.family_weights)
    names = model.scorer.views

    member = word_members(members)[0]
    features = member.features
    weight = calibration.family_weights[names.index(features.family)]
    counts = features.counted(texts, model.scorer.spelling)
    shown = legible(features.family, features.terms)
    usual = features.author_rates.mean(axis=0)

    def describe(i: int) -> _Term:
        rates = tuple((1000 * features.author_rates[:, i]).tolist())
        return features.terms[i], features.family, rates

    evidence = []
    for at in range(0, len(rows), _AT_A_TIME):
        some = slice(at, at + _AT_A_TIME)
        rates = features.rates(counts, counts.whole(some))
        inputs = features.scaled(rates.copy())
        pushes = member.network.slopes(inputs, features.neutral, weight * contrast[some])
        pushes *= (inputs - features.neutral) * shown
        ours, theirs = (features.author_rates[a[some]] for a in (ratios.best, ratios.second))
        pushes *= _borne_out(pushes, rates - usual, ours - theirs)
        for text, push, rate in zip(rows[some].tolist(), pushes, rates, strict=True):
            reader = _Reader(texts, counts, text, written(model, member))
            clues = _clues(reader, push, rate, usual, describe)
            families = dict(zip(names, totals[text].tolist(), strict=True))
            total = float(log_odds[text])
            evidence.append(Evidence(clues, families, total - sum(families.values()), total))
    return evidence


def explain_stranger(
    model: Attributor, texts: Counts, scores: Scores, ratios: Ratios
) -> list[Evidence]:
    """The choice against a stranger. The start is the judge's for a text with average scores.

    A term's push is its share in how much nearer the text lies to the choice than to his
    neighbours, times what the judge makes of that.
    """
    likeness, best = model.scorer.likeness, ratios.best
    space, his = likeness.space, model.record.rates
    counts = texts.under(space.spelling)
    rows = np.arange(len(best))
    start, parts, slopes = _weighed(model, scores, best)
    directions = _directions(likeness)
    terms = [term for own in space.terms.values() for term in own]
    usual = 1000 * space.rates
    shown = [legible(f, own) & FAMILIES[f].words_alone for f, own in space.terms.items()]

    def describe(author: int, i: int) -> _Term:
        return terms[i], space.families[i], (float(his[author, i]), float(usual[i]))

    evidence = []
    for some in np.array_split(rows, len(rows) // _AT_A_TIME + 1):
        windows, mean = likeness.windows(counts, counts.first[some], counts.sizes[some])
        points, _ = space.place(tally(counts, windows, space.terms), windows @ counts.words)
        sizes = np.sqrt(points.squares[:, STYLE]) * length_factor(windows @ counts.words)
        pushes = (mean / sizes) @ points.rows * directions[best[some]]
        rates = tally(counts, counts.whole(some), space.terms) / counts.lengths[some, None].clip(1)
        pushes *= slopes[some, None] * np.concatenate(shown)
        pushes *= _borne_out(pushes, rates - space.rates, his[best[some]] - usual)
        for text, push, rate in zip(some.tolist(), pushes, rates, strict=True):
            reader = _Reader(texts, counts, text, model.record.written_in_space)
            clues = _clues(reader, push, rate, space.rates, partial(describe, best[text]))
            own = {name: float(part[text]) for name, part in parts.items() if part[text]}
            total = float(start[text]) + sum(own.values())
            evidence.append(Evidence(clues, own, float(start[text]), total))
    return evidence


def _weighed(
    model: Attributor, scores: Scores, who: np.ndarray
) -> tuple[np.ndarray, dict[str, np.ndarray], np.ndarray]:
    """The judge's start, its pushes by part, and its slope in the cosine with the candidate."""
    examiner = model.examiner
    if examiner.scorer.likeness.known.incomplete:
        return np.zeros(len(who)), {}, np.zeros(len(who))
    start, pushes = examiner.judge.stranger.weigh(examiner.inputs(scores, who))
    parts: dict[str, np.ndarray] = {}
    for name, push in pushes.items():
        parts[_part_of(name)] = parts.get(_part_of(name), 0) + push
    nudged = scores.alike.cosines.astype(float)
    nudged[np.arange(len(who)), STYLE, who] += _NUDGE
    moved, _ = examiner.weigh(replace(scores, alike=scores.alike._replace(cosines=nudged)), who)
    return start, parts, (moved - start - sum(parts.values())) / _NUDGE


def _part_of(score: str) -> str:
    """The line of the account in which one of the judge's scores is counted."""
    reading, _, name = score.partition(": ")
    if reading == "networks":
        return reading
    among = "case" if name.endswith("of the case") else "reference"
    return among if reading == READINGS[STYLE] else f"{among}_{reading}"


def _directions(likeness: Likeness) -> np.ndarray:
    """[candidates, terms]: from his neighbours to each, as a cosine in style weighs the terms."""
    neighbours = likeness.neighbours
    every, places = np.unique(neighbours.writers[:, STYLE], return_inverse=True)
    mix = np.zeros((likeness.candidates, len(every)), np.float32)
    np.put_along_axis(mix, places, neighbours.weights[:, STYLE], axis=1)
    ours, theirs = (
        points.rows / np.sqrt(points.squares[:, STYLE, None])
        for points in (likeness.centres[: likeness.candidates], likeness.points_of(every))
    )
    return likeness.space.damped(ours - mix @ theirs)


class _Reader:
    """Shows a text's terms as it writes them, or else as the `known` texts do."""

    def __init__(self, texts: Counts, counts: Counts, text: int, known: Written) -> None:
        self._counts, self._text = counts, text
        self.lower = texts.texts[text].lower()
        own = texts.words_by_text.rows(np.array([text])).uses()
        self._forms = Written.of(own.items(), counts.spelling).before(known)

    def shown(self, term: str, family: FamilyName) -> str | None:
        """A word's beginning is shown as the word that the text uses, if it has one."""
        if family != "stems":
            return self._forms.term(term, family) if self._forms.has(term, family) else None
        if len(term) < STEM:
            return self.shown(term, "words")
        word = self._counts.words_by_text.commonest_starting(term, self._text)
        return word and self.shown(word, "words")


def _borne_out(pushes: np.ndarray, excess: np.ndarray, favour: np.ndarray) -> np.ndarray:
    """Whether a reader can check each push against the rates shown beside it: an `excess` of a
    term that the author's rate is in `favour` of should speak for him."""
    return pushes * excess * favour > 0


def _clues(
    reader: _Reader,
    push: np.ndarray,
    rate: np.ndarray,
    usual: np.ndarray,
    describe: Callable[[int], _Term],
) -> list[Clue]:
    """From the strongest for the author to the strongest against. A word that the text capitalises
    may have been masked as a name, and must not be said to be absent."""
    clues = []
    for i in _strongest(push):
        key, family, rates = describe(i)
        term = reader.shown(key, family)
        maybe_masked = FAMILIES[family].masks and not rate[i]
        if term and not (maybe_masked and as_written(term).lower() in reader.lower):
            scarce = bool(rate[i] < usual[i])
            clues.append(Clue(term, family, float(push[i]), 1000 * float(rate[i]), rates, scarce))
    toward = sum(clue.push > 0 for clue in clues)
    return clues[:toward][:_TOWARD] + clues[toward:][-_AGAINST:]


def _strongest(push: np.ndarray) -> list[int]:
    """Twice as many as are shown, since some will not be fit for it."""
    toward, against = (min(2 * n, len(push)) for n in (_TOWARD, _AGAINST))
    ends = np.argpartition(-push, [toward - 1, -against])
    ends = np.unique(np.append(ends[:toward], ends[-against:]))
    order = ends[np.argsort(-push[ends], kind="stable")].tolist()
    return [i for i in order[:toward] if push[i] > 0] + [i for i in order[-against:] if push[i] < 0]
