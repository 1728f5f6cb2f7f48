"""From a score to a likelihood ratio of its writer against a stranger.

A passage's lead is how far its score for a writer stands above what a stranger's would get. Leads
are taken as normal, about zero for a stranger and about some gap for the true author. The gap and
the two spreads are measured on held-out passages, starting from the reference's where there is one.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from stylonet.attribution.holdout import HeldOut
from stylonet.features.passages import GRID, Passages, at_length
from stylonet.reference.comparison import Measure, clarity
from stylonet.reference.population import FLATTERY, Norms, Reference

Kind = Measure | Literal["networks"]

# The priors, which decide where writers and works are few. They were set on the development
# corpora that docs/benchmarks.md lists.
DRIFT = 0.45  # of the gap: how far a text in question strays from the known, in subject and date
# Of the gap: how much more widely strangers spread than an author's own texts.
KINSHIP: dict[Kind, float] = {"similarity": 0.2, "distance": 0.2, "networks": 0.35}
# A case's strangers share its genre, and are nearer than the reference's by so many spreads: to the
# nearest of 1, 2 and 10 candidates.
_GENRE = (1, 2, 10), (0.27, 0.47, 0.9)
_DISTANCE_GAP, _DISTANCE_SPREAD = 0.2, 0.18  # in log distance, which has no reference to go by
_ALONE = 0.7  # of the usual gap: few novelists lead by this much more
_UNSEEN = 0.6  # how much of a writer's distance comes from his own terms' being counted
# What a prior is worth, against the writers or works that a corpus can measure.
_PRIOR_WRITERS, _PRIOR_WORKS, _REFERENCE_WRITERS = 3, 10, 20


@dataclass(frozen=True)
class StrangerModel:
    """A lead is ``(score - pull * the other writers' mean score - level - offset) / scale``.

    The mean is over `peers`. Offsets and scales are per writer; the rest are curves over length.
    """

    pull: float
    peers: np.ndarray
    offsets: np.ndarray
    scales: np.ndarray
    level: np.ndarray
    gap: np.ndarray
    stranger_spread: np.ndarray
    own_spread: np.ndarray

    def leads(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From and to [passages, writers]."""
        above = scores - at_length(self.level, words)[:, None] - self.offsets
        return (above - self.pull * np.nan_to_num(_others(above, self.peers))) / self.scales

    @property
    def contrast(self) -> np.ndarray:
        return _contrast(self.peers, self.pull)

    def line(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The log ratio's slope in the lead, and the lead at which it is zero.

        Two normal curves of unequal width would favour the wider one in both tails. This is their
        log ratio's tangent where the two errors are equally likely.
        """
        gap, stranger, own = (
            at_length(curve, words) for curve in (self.gap, self.stranger_spread, self.own_spread)
        )
        return gap / (stranger * own), gap * stranger / (stranger + own)

    def log_ratios(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        slope, middle = self.line(words)
        return slope[:, None] * (self.leads(scores, words) - middle[:, None])


def _others(scores: np.ndarray, peers: np.ndarray) -> np.ndarray:
    """For each writer, a passage's mean score for the other peers. NaN if there are none."""
    counted = np.where(peers & ~np.isnan(scores), 1.0, 0.0)
    known = np.nan_to_num(scores) * counted
    total, many = (part.sum(axis=1, keepdims=True) - part for part in (known, counted))
    return np.divide(total, many, out=np.full(scores.shape, np.nan), where=many > 0)


def _contrast(peers: np.ndarray, pull: float) -> np.ndarray:
    """[writers, writers]: each row weighs the scores that make up one writer's lead."""
    each = np.eye(len(peers))
    return each - pull * np.nan_to_num(_others(each, peers)).T


@dataclass(frozen=True)
class _Trials:
    """One kind of held-out score, [passages, writers], parted into authors' own and strangers'."""

    held: HeldOut
    scores: np.ndarray

    @property
    def authors(self) -> Passages:
        return self.held.passages[self.held.own]

    def own(self, values: np.ndarray) -> np.ndarray:
        return values[self.held.own, self.authors.labels]

    @property
    def struck(self) -> np.ndarray:
        """With its author struck off, any passage is a stranger's."""
        wrote = self.held.passages.labels[:, None] == np.arange(self.scores.shape[1])
        return np.where(wrote, np.nan, self.scores)

    def curve(self, values: np.ndarray, rows: np.ndarray, width: float = 0.3) -> np.ndarray | None:
        """Of each passage's mean over the writers where it has a value."""
        many = (~np.isnan(values)).sum(axis=1)
        if not (rows := rows & (many > 0)).any():
            return None
        return self.held.passages[rows].curve(np.nansum(values[rows], axis=1) / many[rows], width)

    def by_writer(self, values: np.ndarray) -> np.ndarray:
        """Each writer's mean over the candidates' passages. NaN where there is none."""
        values = values[self.held.own]
        total, many = (self.authors.mean(v) for v in (np.nan_to_num(values), ~np.isnan(values)))
        return np.divide(total, many, out=np.full(len(many), np.nan), where=many > 0)

    def peers(self) -> np.ndarray:
        """The writers who resemble the candidates about as much as the nearest others do. Those of
        another age or genre would make any stranger of the candidates' own kind look close."""
        near, candidates = self.by_writer(self.struck), len(self.held.stretched)
        if np.isnan(near).all():
            return np.ones(len(near), bool)
        usual = np.median(np.sort(near[~np.isnan(near)])[-3:])
        least = usual - abs(self.authors.mean(self.own(self.scores)) - usual) / 2
        return (np.arange(len(near)) < candidates) | (near >= least)

    def level(self, peers: np.ndarray) -> np.ndarray | None:
        return self.curve(np.where(peers, self.struck, np.nan), self.held.own)

    @property
    def flattery(self) -> float:
        return 1 + (FLATTERY - 1) * float(self.held.stretched.mean())


def remoteness(held: HeldOut, norms: Norms) -> float:
    """From 0 for a case like the reference's texts to 1 for one so unlike them that everyone in it
    resembles everyone else."""
    excess = 0.0
    # Both readings count, since different editions would hide how alike the wording is.
    for reading, (stranger, gap) in enumerate(zip(norms.stranger, norms.gap, strict=True)):
        trials = _Trials(held, held.scores.nearness[:, reading])
        authors, level = trials.authors, trials.level(trials.peers())
        if level is None:  # an author alone shows it by resembling himself too well, in words
            own = authors.curve(trials.own(trials.scores)) - stranger
            above = (own / trials.flattery - gap) / _ALONE * reading
        else:
            above = level - stranger
        excess = max(excess, float(authors.mean(at_length(above / gap, authors.words))))
    return excess**4 / (1 + excess**4)


def lent(reference: Reference | None, remote: float) -> int:
    """How many of the reference's writers count as trials for a case that is so remote."""
    return round(reference.writers * (1 - remote) ** 2) if reference else 0


def fit_strangers(
    held: HeldOut,
    scores: np.ndarray,
    kind: Kind,
    gram: np.ndarray | None = None,
    norms: Norms | None = None,
    remote: float = 1.0,
) -> StrangerModel:
    """`scores` is [passages, writers]. Similarities are to centroids whose products are `gram`,
    and may have a reference's `norms` for their reading."""
    trials, writers = _Trials(held, scores), scores.shape[1]
    peers = np.ones(writers, bool) if kind == "networks" else trials.peers()
    others = int(peers.sum()) - 1
    # How far the corpus, and not the reference, says what a stranger is like.
    trust = remote + (1 - remote) * others / (others + _REFERENCE_WRITERS)
    level = _level(trials, peers, kind, norms, trust)
    if kind == "networks":  # whose scores mean nothing but against each other
        pull, offsets = 1.0, np.zeros(writers)
    else:
        pull = trust * others / (others + _PRIOR_WRITERS)
        # Some writers are near everyone, which takes several others to show.
        above = trials.struck - at_length(level, held.passages.words)[:, None]
        shown = trust * max(others - 1, 0) / max(others, 1)
        offsets = shown * np.nan_to_num(trials.by_writer(above))
    scales = np.ones(writers)
    if gram is not None:  # a lead is a product with some vector, and spreads as that is long
        weights = _contrast(peers, pull)
        scales = np.sqrt(((weights @ gram) * weights).sum(axis=1).clip(min=1e-12))
    if norms is not None:
        nearer = np.interp(len(held.stretched), *_GENRE) * norms.stranger_spread * scales.mean()
        level = level + (1 - trust) * nearer
    blank = np.zeros(len(GRID))
    leads = StrangerModel(pull, peers, offsets, scales, level, blank, blank, blank)
    return _with_spreads(leads, trials, kind, norms, remote, trust)


def _level(
    trials: _Trials, peers: np.ndarray, kind: Kind, norms: Norms | None, trust: float
) -> np.ndarray:
    """A stranger's usual score, by length."""
    level, own = trials.level(peers), trials.authors.curve(trials.own(trials.scores))
    if norms is not None:
        if level is None:  # an author alone is taken to lead by the usual gap
            level = np.maximum(own - trials.flattery * norms.gap, norms.stranger)
        return norms.stranger + trust * (level - norms.stranger)
    if level is None:
        return own
    if kind != "distance":
        return level
    # A few writers' distance from each other says little of how near the next one will be.
    gap = (own - level) * (1 - _UNSEEN / peers.sum())
    usual = _DISTANCE_GAP * clarity(GRID).clip(max=1)
    return own - _shrink(gap, usual, peers.sum() - 2, _PRIOR_WRITERS)


def _with_spreads(
    model: StrangerModel,
    trials: _Trials,
    kind: Kind,
    norms: Norms | None,
    remote: float,
    trust: float,
) -> StrangerModel:
    held, authors, peers = trials.held, trials.authors, model.peers
    words, labels = held.passages.words, held.passages.labels
    # The networks score no outsiders, whose passages all count.
    by_peers = np.append(peers, np.ones(labels.max() + 1, bool))[labels]

    own = trials.own(model.leads(trials.scores, words))
    gap = authors.curve(own)
    own_variance = authors.curve((own - at_length(gap, authors.words)) ** 2, 0.7)
    gap = gap / trials.flattery
    if kind == "distance":
        usual = (_DISTANCE_SPREAD * (1 - 0.85 * model.pull)) ** 2
        own_variance = _shrink(own_variance, usual, held.works(by_peers), _PRIOR_WORKS)
    if norms is not None:
        usual = norms.gap / model.scales[: len(held.stretched)].mean()
        gap = _shrink(gap, usual, held.works(held.own), _PRIOR_WORKS * (1 - remote))
    gap = np.maximum(gap, 0)

    variance = own_variance + (KINSHIP[kind] * gap) ** 2
    # A trial needs another writer beside the one tried, as a text in question will have.
    tried = np.where(peers & ~np.isnan(_others(trials.struck, peers)), trials.struck, np.nan)
    measured = trials.curve(model.leads(tried, words) ** 2, by_peers, 0.7)
    if measured is not None:
        variance = _shrink(measured, variance, len(set(labels[by_peers])) - 2, _PRIOR_WRITERS)
    if norms is not None:
        variance = _shrink(variance, norms.stranger_spread**2, trust, 1 - trust)
    if peers.sum() == 1:  # the strangers' level is then only a guess
        variance = variance + (remote * gap / 2) ** 2
    return replace(
        model,
        gap=gap,
        stranger_spread=np.sqrt(variance + 1e-12),
        own_spread=np.sqrt(own_variance + (DRIFT * gap) ** 2 + 1e-12),
    )


def _shrink(
    measured: np.ndarray, prior: np.ndarray | float, trials: float, worth: float
) -> np.ndarray:
    return prior + (measured - prior) * max(trials, 0) / (max(trials, 0) + worth)
