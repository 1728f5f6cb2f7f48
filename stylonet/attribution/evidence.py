"""Why each question was answered as it was, as an account that adds up to the answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import regex

from stylonet.attribution.attributor import Attributor
from stylonet.audit.spelling import Speller
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, STEM
from stylonet.reading.text import as_written
from stylonet.reference.space import length_factor
from stylonet.reference.tallies import tally
from stylonet.scoring.ensemble import Member
from stylonet.scoring.scorer import Scores
from stylonet.settings import FamilyName
from stylonet.verdict.examiner import Ratios, judges_inputs
from stylonet.verdict.judge import PARTS

_TOWARD, _AGAINST = 12, 6
_AT_A_TIME, _NUDGE = 64, 1e-4
_Term = tuple[str | None, FamilyName, tuple[float, ...]]  # as shown, if at all; and writers' rates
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
    the families of features there are `pretrained`, and the judge's PARTS, the first of which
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


def legible(family: FamilyName, terms: list[str], speller: Speller | None) -> np.ndarray:
    """Whether a reader could look each term up. A rare word is respelt, and a name masked."""
    if FAMILIES[family].kind != "words" and family != "stems":
        return np.ones(len(terms), bool)
    shown = np.array([bool(_LEGIBLE.fullmatch(term)) for term in terms], bool)
    if speller and not FAMILIES[family].listed:
        size = STEM if family == "stems" else None
        words = {word[:size] for word in speller.lexicon} - {name[:size] for name in speller.names}
        shown &= [all(w in words or not w.isalpha() for w in term.split()) for term in terms]
    return shown


def explain_choice(
    model: Attributor, counts: Counts, scores: Scores, ratios: Ratios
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
    shown, usual = (
        legible(features.family, features.terms, model.cleaner.speller),
        features.author_rates.mean(axis=0),
    )

    @cache
    def describe(i: int) -> _Term:
        rates = tuple((1000 * features.author_rates[:, i]).tolist())
        return features.terms[i], features.family, rates

    evidence = []
    for at in range(0, len(rows), _AT_A_TIME):
        texts = slice(at, at + _AT_A_TIME)
        rates = features.rates(counts, counts.whole(texts))
        inputs = features.scaled(rates.copy())
        pushes = member.network.slopes(inputs, features.neutral, weight * contrast[texts])
        pushes *= (inputs - features.neutral) * shown
        ours, theirs = (features.author_rates[a[texts]] for a in (ratios.best, ratios.second))
        pushes *= _borne_out(pushes, rates - usual, ours - theirs)
        for text, push, rate in zip(rows[texts], pushes, rates, strict=True):
            clues = _clues(counts, text, push, rate, usual, describe)
            families = dict(zip(names, totals[text].tolist(), strict=True))
            total = float(log_odds[text])
            evidence.append(Evidence(clues, families, total - sum(families.values()), total))
    return evidence


def explain_stranger(
    model: Attributor, counts: Counts, scores: Scores, ratios: Ratios
) -> list[Evidence]:
    """The choice against a stranger. The start is the judge's for a text with average scores.

    A term's push is its share in how much nearer the text lies to the choice than to his
    neighbours, times what the judge makes of that.
    """
    likeness, best = model.scorer.likeness, ratios.best
    comparison, rows = likeness.comparisons[0], np.arange(len(best))
    space, centroids, his = comparison.space, comparison.centroids[0], model.record.rates
    weighing = model.judge.weigh(judges_inputs(model.scorer, model.calibration, scores, best))
    nudged = scores.alike[0].copy()
    nudged[rows, 0, best] += _NUDGE
    moved = model.examiner.log_ratios(replace(scores, alike=[nudged, *scores.alike[1:]]), best)
    slopes = (moved - weighing.log_ratios) / _NUDGE
    neighbours = comparison.neighbourhoods[0][0][: len(his)].astype(np.float32) @ centroids
    directions = space.damp(centroids[: len(his)] - neighbours)  # damping is symmetric
    terms, usual = [term for own in space.terms.values() for term in own], 1000 * space.rates
    shown = np.concatenate(
        [
            legible(family, t, model.cleaner.speller) & FAMILIES[family].words_alone
            for family, t in space.terms.items()
        ]
    )

    def describe(text: int, i: int) -> _Term:
        family, rates = space.families[i], (float(his[best[text], i]), float(usual[i]))
        return _word(terms[i], family, counts, text), family, rates

    evidence = []
    for texts in np.array_split(rows, len(rows) // _AT_A_TIME + 1):
        windows, mean = likeness.windows(counts, counts.first[texts], counts.sizes[texts])
        words = windows @ counts.words
        weighted = space.weighted(tally(counts, windows, space.terms), words)
        sizes = np.linalg.norm(space.damp(weighted), axis=1) * length_factor(words)
        pushes = (mean / np.maximum(sizes, 1e-12)) @ weighted * directions[best[texts]]
        rates = tally(counts, counts.whole(texts), space.terms) / counts.lengths[texts, None].clip(
            1
        )
        pushes *= slopes[texts, None] * shown
        pushes *= _borne_out(pushes, rates - space.rates, his[best[texts]] - usual)
        for text, push, rate in zip(texts.tolist(), pushes, rates, strict=True):
            clues = _clues(counts, text, push, rate, space.rates, partial(describe, text))
            parts = {
                name: p for name, p in zip(PARTS, weighing.parts[text].tolist(), strict=True) if p
            }
            start, total = weighing.start[text], weighing.log_ratios[text]
            evidence.append(Evidence(clues, parts, float(start), float(total)))
    return evidence


def _word(term: str, family: FamilyName, counts: Counts, text: int) -> str | None:
    """A word's beginning is shown as the word that the text uses, and not at all if it has none."""
    if family != "stems" or len(term) < STEM:
        return term
    return counts.words_by_text.commonest_starting(term, text)


def _borne_out(pushes: np.ndarray, excess: np.ndarray, favour: np.ndarray) -> np.ndarray:
    """Whether a reader can check each push against the rates shown beside it: an `excess` of a
    term that the author's rate is in `favour` of should speak for him."""
    return pushes * excess * favour > 0


def _clues(
    counts: Counts,
    text: int,
    push: np.ndarray,
    rate: np.ndarray,
    usual: np.ndarray,
    describe: Callable[[int], _Term],
) -> list[Clue]:
    """From the strongest for the author to the strongest against. A word that the text capitalises
    may have been masked as a name, and must not be said to be absent."""
    lower, clues = counts.texts[text].lower(), []
    for i in _strongest(push):
        term, family, rates = describe(i)
        maybe_masked = FAMILIES[family].masks and not rate[i]
        if term and not (maybe_masked and as_written(term).lower() in lower):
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
