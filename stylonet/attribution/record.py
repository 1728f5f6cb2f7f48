"""What a model remembers of its known texts, for the report."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from stylonet.audit.case import Case
from stylonet.baselines.delta import Delta
from stylonet.evaluation.holdout import HeldOut
from stylonet.features.counts import Counts
from stylonet.features.wordlists import LISTS
from stylonet.features.written import Written
from stylonet.library.tallies import Tallies
from stylonet.verdict.examiner import Examiner
from stylonet.verdict.rule import Rule

_NEIGHBOUR_WORDS = 200
_WRITTEN = 10_000  # the commonest words, whose written forms are kept
_DOUBTED = 0.05  # the policy: the share of sound corpora in which a work may stand out by chance


@dataclass(frozen=True)
class KnownText:
    """A candidate's has the choice that was made while it was held out, and its own author's
    ratio."""

    name: str
    author: str
    words: int
    source: str
    sha256: str
    held_out_choice: str | None
    likelihood_ratio_vs_stranger: float | None = None


@dataclass(frozen=True, repr=False)
class Record:
    """`misfits` name the known texts that may not be their author's.

    `neighbours` compares a text with the candidates and then the outsiders, and `profiles` are the
    known texts' z-scores under it. `curves` is [families, steps, CURVES], averaged over the folds.
    `rates` are the candidates' per 1,000 words, for the terms of the space. `written` has the forms
    of the networks' keys, and `written_in_space` those of the space's.
    """

    known: list[KnownText]
    misfits: list[str]
    neighbours: Delta
    profiles: np.ndarray
    curves: np.ndarray
    rates: np.ndarray
    written: Written
    written_in_space: Written


def make_record(
    case: Case,
    counts: Counts,
    known: Tallies,
    held: HeldOut,
    examiners: Sequence[Examiner],
    choices: np.ndarray,
    curves: np.ndarray,
) -> Record:
    """The last of the `examiners` is the model's. `choices` are for the held-out passages."""
    *folds, final = examiners
    n = len(case.known)
    scorer = final.scorer
    authors = np.where(held.own, held.passages.labels, 0)
    by_fold = [
        examiner.weigh(held.scores[fold], authors[held.folds == fold])[0]
        for fold, examiner in enumerate(folds)
    ]
    own = held.gather(by_fold)[:n]
    ratios = final.stated(own, counts.lengths[:n], case.labels)

    texts = [
        KnownText(
            name=d.name,
            author=str(d.author),
            words=int(counts.lengths[i]),
            source=d.source,
            sha256=d.sha256,
            held_out_choice=case.authors[choices[i]] if i < n else None,
            likelihood_ratio_vs_stranger=float(ratios[i]) if i < n else None,
        )
        for i, d in enumerate((*case.known, *case.outsiders))
    ]
    words = counts.under(scorer.spelling).words_by_text
    neighbours = Delta.fit(words, case.writer_labels, _NEIGHBOUR_WORDS)
    uses = counts.words_by_text.uses().most_common(_WRITTEN)
    uses += [(form, 0) for entry in LISTS.get(case.markers or "", ()) for form in entry.split("/")]
    return Record(
        known=texts,
        misfits=[case.known[i].name for i in misfits(own, case.labels)],
        neighbours=neighbours,
        profiles=neighbours.z_scores(words).astype(np.float32),
        curves=curves[:, :-1].mean(axis=1),
        rates=known.rates[: len(case.authors)],
        written=Written.of(uses, scorer.spelling),
        written_in_space=Written.of(uses, scorer.likeness.space.spelling),
    )


def misfits(log_ratios: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The texts that speak against their author, and lie further below his others than the lowest
    of so many would by chance (Grubbs 1950), lowest first."""
    texts = np.bincount(labels)[labels]
    departures = log_ratios - np.bincount(labels, log_ratios)[labels] / texts
    freedom = len(labels) - len(np.unique(labels)) - 1
    if freedom < 1:
        return np.zeros(0, int)
    # Each is set against the spread of all the others about their authors.
    scaled = departures * np.sqrt(texts / np.maximum(texts - 1, 1))
    spread = np.sqrt((departures @ departures - scaled**2).clip(min=1e-9) / freedom)
    stands_out = stdtr(freedom, scaled / spread) * len(labels) <= _DOUBTED
    against = Rule.speaks_against(np.exp(log_ratios))
    found = np.flatnonzero(stands_out & against)
    return found[np.argsort(log_ratios[found])]
