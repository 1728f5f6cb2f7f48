"""Judge unknown texts, and say so when no author can be named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.evidence import Evidence, explain
from stylonet.attribution.rolling import LONG, Rolling, roll
from stylonet.baselines.mosteller_wallace import LogOdds, MostellerWallace
from stylonet.corpus.documents import Document
from stylonet.corpus.names import without_names
from stylonet.corpus.text import script
from stylonet.features.counts import Counts, count

Reason = Literal["unvalidated", "too_short", "none_of_them", "inconclusive"]

_CLOSE_CALL = 3.0  # likelihood ratio
# Standard deviations from an author's habits: one true text in a hundred passes the first.
_VERY_ODD, _ODD = 2.33, 1.0
_BATCH = 10_000_000  # characters


@dataclass(frozen=True)
class Verdict:
    """`verdict` is what the model stands behind: an author, or None with a `reason`.

    `methods` holds every method's forced choice. `likelihood_ratio` sets the network's against
    the `runner_up`. `nearest` is the closest known author by Cosine Delta, outsiders included.
    The agreements are the shares of seeds, and of baselines, that make the network's choice.
    """

    name: str
    words: int
    verdict: str | None
    reason: Reason | None
    explanation: str
    probabilities: dict[str, float] = field(default_factory=dict)
    methods: dict[str, str] = field(default_factory=dict)
    runner_up: str | None = None
    likelihood_ratio: float | None = None
    seed_agreement: float | None = None
    method_agreement: float | None = None
    nearest: str | None = None
    log_odds: dict[str, LogOdds] = field(default_factory=dict, repr=False)
    text: str = field(default="", repr=False)
    profile: np.ndarray | None = field(default=None, repr=False, compare=False)
    evidence: Evidence | None = field(default=None, repr=False)
    rolling: Rolling | None = field(default=None, repr=False, compare=False)

    @property
    def choice(self) -> str | None:
        """The network's forced choice."""
        return self.methods.get("network")


def attribute(
    model: Attributor, documents: Sequence[Document], evidence: bool = True
) -> list[Verdict]:
    """No text's answer depends on the others. Without `evidence` there are no clues or rolling."""
    return [v for batch in _batches(documents) for v in _attribute(model, batch, evidence)]


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    start = size = 0
    for stop, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= _BATCH or stop == len(documents):
            yield documents[start:stop]
            start, size = stop, 0


def _attribute(
    model: Attributor, documents: Sequence[Document], evidence: bool
) -> Iterator[Verdict]:
    counts = count(tuple(without_names(d.text, model.authors) for d in documents))
    authors, calibration, words = model.authors, model.calibration, counts.words_by_text
    scores = model.ensemble.scores(counts, counts.whole())
    by_seed = calibration.logits(scores, counts.lengths)
    logits = by_seed.mean(axis=0)
    probabilities = calibration.probabilities(logits)
    best, second = np.argsort(-logits, axis=1, kind="stable")[:, :2].T
    choices = {name: b.scores(words).argmax(axis=1) for name, b in model.baselines.items()}
    odds = {
        name: baseline.log_odds(words)
        for name, baseline in model.baselines.items()
        if isinstance(baseline, MostellerWallace)
    }
    nearest, profiles = (
        model.neighbours.scores(words).argmax(axis=1),
        model.neighbours.z_scores(words),
    )
    doubts = _doubts(model, counts, scores.mean(axis=0), best)
    clues = explain(model, counts, best, second) if evidence else [None] * len(best)

    for i, document in enumerate(documents):
        length, p = int(counts.lengths[i]), probabilities[i]
        verdict = Verdict(document.name, length, None, None, "", text=counts.texts[i])
        if length:
            verdict = replace(
                verdict,
                probabilities=dict(zip(authors, p.tolist(), strict=True)),
                methods={"network": authors[best[i]]}
                | {m: authors[c[i]] for m, c in choices.items()},
                runner_up=authors[second[i]],
                likelihood_ratio=min(float(p[best[i]] / p[second[i]]), calibration.support + 1.0),
                seed_agreement=float(np.mean(by_seed[:, i].argmax(axis=1) == best[i])),
                method_agreement=float(np.mean([c[i] == best[i] for c in choices.values()])),
                nearest=(authors + model.outsiders)[nearest[i]],
                log_odds={name: texts[i] for name, texts in odds.items()},
                profile=profiles[i],
                evidence=clues[i],
                rolling=roll(model, counts, i) if evidence and length >= LONG else None,
            )
        reason, explanation = _withhold(model, verdict, doubts[i])
        named = None if reason else verdict.choice
        yield replace(verdict, verdict=named, reason=reason, explanation=explanation)


def _doubts(model: Attributor, counts: Counts, scores: np.ndarray, best: np.ndarray) -> np.ndarray:
    """Per text: "odd" or "faint" if it is like a stranger's, "weak" or "edition" if unproven."""
    limits, words = model.limits, counts.lengths
    departure = model.habits.departure(counts, counts.whole(), best, model.calibration.longest)
    oddness = limits.oddness(departure, words)
    score = model.calibration.blend(scores, words).max(axis=1)
    faint, weak = (score < limits.at(limit, words) for limit in (limits.stranger, limits.bar))
    odd = oddness > np.where(weak, _ODD, _VERY_ODD)
    doubts = {"odd": odd, "faint": faint, "weak": weak}
    if model.wording:
        doubts["edition"] = ~model.wording.supports(scores, words, best)
    return np.select(list(doubts.values()), list(doubts), "")


def _withhold(model: Attributor, v: Verdict, doubt: str) -> tuple[Reason | None, str]:
    """The first reason that applies, in plain words too."""
    shortest, written_in = model.validation.shortest, script(v.text)
    if not model.validation.validated:
        return "unvalidated", "The network did not prove that it can tell the known texts apart."
    if v.words < shortest or v.likelihood_ratio is None:
        return "too_short", f"It has {v.words} words; telling these authors apart takes {shortest}."
    if written_in not in model.scripts:
        return "none_of_them", f"It is in another script ({written_in}) than the known texts."
    if v.nearest in model.outsiders:
        return "none_of_them", f"It is closer to {v.nearest}, who is not a candidate."
    if doubt == "odd":
        return "none_of_them", f"It leans to {v.choice}, but uses common words unlike that author."
    if doubt == "faint":
        return "none_of_them", "It matches no candidate better than a stranger's text would."
    if v.likelihood_ratio < _CLOSE_CALL:
        return "inconclusive", f"It is a close call between {v.choice} and {v.runner_up}."
    if doubt == "weak":
        return "inconclusive", f"It leans to {v.choice}, but a stranger's text could lean as far."
    if doubt == "edition":
        return "inconclusive", f"It leans to {v.choice} by punctuation, which may be an editor's."
    others = {choice for method, choice in v.methods.items() if method != "network"}
    if len(others) == 1 and v.choice not in others:
        return "inconclusive", f"It leans to {v.choice}, but every baseline picks {others.pop()}."
    return None, ""
