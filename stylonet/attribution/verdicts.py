"""Judge unknown texts, and say so when no author can be named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.comparators import score_baselines
from stylonet.attribution.decision import REASONS, Cause, Reason
from stylonet.attribution.evidence import Evidence, explain_choice, explain_stranger
from stylonet.attribution.rolling import ANOTHER_HAND, Rolling, roll
from stylonet.baselines import own_number
from stylonet.baselines.mosteller_wallace import LogOdds, MostellerWallace
from stylonet.corpus.cleaning import LONGEST
from stylonet.corpus.documents import Document
from stylonet.corpus.text import count_words, equal_parts, script
from stylonet.features.counts import Counts
from stylonet.network.threads import side_by_side

_BATCH = 2_000_000  # characters
_NEIGHBOURS = 5


@dataclass(frozen=True)
class Verdict:
    """`verdict` is what the model stands behind: an author, or None with a `reason`.

    `methods` holds every method's forced choice. `likelihood_ratio` sets the network's against
    the `runner_up`, and `likelihood_ratio_vs_stranger` against a writer who is no candidate.
    `nearest` is the closest known writer, outsiders included. The agreements are the shares of
    seeds, and of baselines, that make the network's choice. `scores` are the baselines' numbers.
    A verification has the `neighbours`. `cause` is the reason in more detail.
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
    likelihood_ratio_vs_stranger: float | None = None
    seed_agreement: float | None = None
    method_agreement: float | None = None
    nearest: str | None = None
    scores: dict[str, dict[str, float]] = field(default_factory=dict, repr=False)
    neighbours: dict[str, float] = field(default_factory=dict, repr=False)
    cause: Cause = field(default="named", repr=False)
    log_odds: dict[str, LogOdds] = field(default_factory=dict, repr=False)
    model: Attributor | None = field(default=None, repr=False, compare=False)
    document: Document = field(default=Document("", ""), repr=False, compare=False)
    text: str = field(default="", repr=False)
    profile: np.ndarray | None = field(default=None, repr=False, compare=False)
    evidence: Evidence | None = field(default=None, repr=False)
    stranger_evidence: Evidence | None = field(default=None, repr=False)
    rolling: Rolling | None = field(default=None, repr=False, compare=False)

    @property
    def choice(self) -> str | None:
        """The network's forced choice."""
        return self.methods.get("network")


def judge(model: Attributor, documents: Sequence[Document], evidence: bool = True) -> list[Verdict]:
    """No text's answer depends on the others. Without `evidence` there are no clues or rolling.

    The explanations are left for `reporting` to word.
    """
    batches = side_by_side(
        lambda batch: list(_judge(model, batch, evidence)), list(_batches(documents))
    )
    return [verdict for batch in batches for verdict in batch]


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    start = size = 0
    for stop, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= _BATCH or stop == len(documents):
            yield documents[start:stop]
            start, size = stop, 0


def _judge(model: Attributor, documents: Sequence[Document], evidence: bool) -> Iterator[Verdict]:
    counts = Counts([model.cleaner.clean(d.text, model.authors) for d in documents])
    authors, words, several = model.authors, counts.words_by_text, len(model.authors) > 1
    scores = model.scorer.score(counts, counts.first[:-1], counts.sizes)
    ratios = model.decision.ratios(model.calibration, scores)
    causes, best = model.validation.gate(ratios.causes, counts.lengths), ratios.best
    by_seed = model.calibration.logits(scores.views, counts.lengths).argmax(axis=2)
    rivals = score_baselines(model.baselines, counts, np.arange(len(documents)))
    odds = {
        name: baseline.log_odds(words)
        for name, baseline in model.baselines.items()
        if isinstance(baseline, MostellerWallace)
    }
    profiles = model.record.neighbours.z_scores(words)
    usual = model.cleaner.usual
    blank: list[Evidence | None] = [None] * len(documents)
    against = explain_stranger(model, counts, ratios) if evidence else blank
    clues = explain_choice(model, counts, scores, ratios) if evidence and several else against
    rollings = roll(model, counts) if evidence else {}
    neighbours = [{}] * len(documents) if several else _neighbours(model, counts)

    for i, document in enumerate(documents):
        length, cause, against_stranger = int(counts.lengths[i]), causes[i], ratios.stranger[i]
        if i in rollings and _is_mixed(rollings[i], cause):
            cause = "mixed"
        if cause not in ("unvalidated", "too_short") and usual and usual.oddity(counts.texts[i]):
            cause = "odd"
        if len(document.text) > LONGEST:  # its words' places are not those of the excerpts
            length = sum(map(count_words, equal_parts(document.text, 50)))
            rollings.pop(i, None)
        if length and script(counts.texts[i]) not in model.scripts:
            against_stranger = model.decision.bounds[0]
            cause = cause if cause in ("unvalidated", "too_short") else "script"
        reason = REASONS[cause]
        if reason == "none_of_them" and model.decision.closed:
            reason = "inconclusive"
        named = None if reason else authors[best[i]]
        verdict = Verdict(
            document.name,
            length,
            named,
            reason,
            "",
            cause=cause,
            model=model,
            document=document,
            text=counts.texts[i],
        )
        if length:
            choices = {name: int(score[i].argmax()) for name, score in rivals.items()}
            verdict = replace(
                verdict,
                probabilities=dict(zip(authors, ratios.probabilities[i].tolist(), strict=True)),
                methods={m: authors[c] for m, c in ({"network": best[i]} | choices).items()},
                scores={
                    name: dict(
                        zip(authors, own_number(model.baselines[name], score[i]), strict=True)
                    )
                    for name, score in rivals.items()
                },
                likelihood_ratio_vs_stranger=float(against_stranger),
                nearest=(authors + model.outsiders)[ratios.nearest[i]],
                neighbours=neighbours[i],
                log_odds={name: texts[i] for name, texts in odds.items()},
                profile=profiles[i],
                evidence=clues[i],
                stranger_evidence=against[i],
                rolling=rollings.get(i),
            )
        if length and several:
            verdict = replace(
                verdict,
                runner_up=authors[ratios.second[i]],
                likelihood_ratio=float(ratios.runner_up[i]),
                seed_agreement=float(np.mean(by_seed[:, i] == best[i])),
                method_agreement=float(np.mean([c == best[i] for c in choices.values()])),
            )
        yield verdict


def _is_mixed(rolling: Rolling, cause: Cause) -> bool:
    """A text that is ruled out stays so, unless some stretch of it earns a name."""
    named = any(stretch.hand != ANOTHER_HAND for stretch in rolling.stretches)
    return rolling.mixed and (named or REASONS[cause] in (None, "inconclusive"))


def _neighbours(model: Attributor, counts: Counts) -> list[dict[str, float]]:
    """The author's cosine with each text, and then those of the nearest other writers."""
    comparison, cohort = model.scorer.comparison, model.scorer.cohort
    writers, points = model.authors + model.outsiders, comparison.centroids[0]
    if cohort:
        writers += cohort.writers
        points = np.vstack([points, comparison.points(cohort.used, cohort.words)[0]])
    found = []
    for cosines in comparison.cosines(counts, points):
        nearest: dict[str, float] = {}
        for i in [0, *np.argsort(-cosines)]:
            if len(nearest) <= _NEIGHBOURS:
                nearest.setdefault(writers[i], float(cosines[i]))
        found.append(nearest)
    return found
