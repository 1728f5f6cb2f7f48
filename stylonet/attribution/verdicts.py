"""Judge unknown texts, and say so when no author can be named."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.closest import Close, closest
from stylonet.attribution.evidence import Evidence, explain_choice, explain_stranger
from stylonet.attribution.sections import Section, parts_of
from stylonet.audit.cleaning import LONGEST, Cleaning
from stylonet.audit.oddities import Oddity
from stylonet.audit.places import Places
from stylonet.baselines import own_numbers
from stylonet.baselines.mosteller_wallace import LogOdds, MostellerWallace
from stylonet.evaluation.classifiers import choices_of
from stylonet.evaluation.comparators import counted, score_baselines
from stylonet.features.counts import Counts
from stylonet.network.threads import blas_threads, side_by_side
from stylonet.reading.documents import Document
from stylonet.reading.text import count_words, equal_parts, script
from stylonet.scoring.scorer import Scores
from stylonet.verdict.examiner import Ratios
from stylonet.verdict.peers import BASES
from stylonet.verdict.rolling import Rolling, mixed, roll
from stylonet.verdict.rule import Reason, hold_among

_BATCH = 2_000_000  # characters at a time
_SHORTEST = 2000  # characters that any text counts for
KEPT = 30_000  # characters of each text, since all would double the memory of a large run


@dataclass(frozen=True, slots=True)
class Verdict:
    """`verdict` is what the model stands behind: an author, or None with a `reason`.

    `methods` holds every method's forced choice. `likelihood_ratio` sets the network's against
    the `runner_up`, and `likelihood_ratio_vs_stranger` against a writer who is no candidate.
    `nearest` is the closest known writer, outsiders included. The agreements are the shares of
    seeds, and of baselines, that make the network's choice. `scores` are the baselines' numbers.
    A verification has the `neighbours`. `cause` and `oddity` give the reason in more detail.
    `suggestion` is a writer, no candidate, who stands out among the `closest`. It is no verdict.
    `peers` says what the ratio against a stranger rests on, and `bar` what it must reach.
    `text` is the opening of what was judged, after its `cleaning`. It is `foreign` if in another
    script than the known texts.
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
    peers: str | None = None
    bar: float | None = field(default=None, repr=False)
    seed_agreement: float | None = None
    method_agreement: float | None = None
    nearest: str | None = None
    scores: dict[str, dict[str, float]] = field(default_factory=dict, repr=False)
    neighbours: dict[str, float] = field(default_factory=dict, repr=False)
    closest: list[Close] = field(default_factory=list, repr=False, compare=False)
    suggestion: str | None = None
    sections: list[Section] = field(default_factory=list, repr=False, compare=False)
    cause: str = field(default="named", repr=False)
    oddity: Oddity | None = field(default=None, repr=False)
    foreign: bool = field(default=False, repr=False)
    text: str = field(default="", repr=False, compare=False)
    cleaning: Cleaning = field(default=Cleaning(), repr=False, compare=False)
    log_odds: dict[str, LogOdds] = field(default_factory=dict, repr=False, compare=False)
    model: Attributor | None = field(default=None, repr=False, compare=False)
    document: Document = field(default=Document("", ""), repr=False, compare=False)
    profile: np.ndarray | None = field(default=None, repr=False, compare=False)
    evidence: Evidence | None = field(default=None, repr=False)
    stranger_evidence: Evidence | None = field(default=None, repr=False)
    rolling: Rolling | None = field(default=None, repr=False, compare=False)

    @property
    def choice(self) -> str | None:
        """The network's forced choice."""
        return self.methods.get("network")

    @property
    def weighed(self) -> bool:
        """Whether its ratios speak of style, and not of what is wrong with the file."""
        return bool(self.choice) and not self.oddity and not self.foreign


def judge(
    model: Attributor, documents: Sequence[Document], evidence: int | None = None
) -> list[Verdict]:
    """No text's answer depends on the others. The first `evidence` of them, or all, get clues.

    The explanations are left for `reporting` to word.
    """
    shown = documents[:evidence]
    parts = (shown, True), (documents[len(shown) :], False)
    jobs = [(batch, clues) for part, clues in parts for batch in _batches(part)]

    def work(job: tuple[Sequence[Document], bool]) -> list[Verdict]:
        return [replace(v, sections=_sections(model, v)) for v in _verdicts(model, *job)]

    # A single batch has only small products, which threads would slow.
    with blas_threads(1) if len(jobs) == 1 else nullcontext():
        return [v for batch in side_by_side(work, jobs) for v in batch]


def _sections(model: Attributor, whole: Verdict) -> list[Section]:
    if not whole.weighed or not (parts := parts_of(whole.document)):
        return []
    documents, shares = zip(*parts, strict=True)
    verdicts = [v for batch in _batches(documents) for v in _verdicts(model, batch, False, whole)]
    holds = hold_among(np.array([_margin(model, v) for v in verdicts]))
    return [
        Section(
            v.name,
            v.words,
            v.verdict if held else None,
            v.reason if held else v.reason or "inconclusive",
            v.choice,
            v.likelihood_ratio,
            v.likelihood_ratio_vs_stranger,
            share,
        )
        for v, share, held in zip(verdicts, shares, holds, strict=True)
    ]


def _margin(model: Attributor, v: Verdict) -> float:
    """The ratio that earned a name, over the bar that it had to reach."""
    if not v.verdict:
        return 0
    if model.rule.closed:
        return (v.likelihood_ratio or 0) / model.rule.over_runner_up
    return (v.likelihood_ratio_vs_stranger or 0) / (v.bar or np.inf)


def batches[T](items: Sequence[T], characters: Callable[[T], int]) -> Iterator[Sequence[T]]:
    """As many at a time as fit in memory."""
    start = size = 0
    for stop, item in enumerate(items, 1):
        size += max(characters(item), _SHORTEST)
        if size >= _BATCH or stop == len(items):
            yield items[start:stop]
            start = stop
            size = 0


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    return batches(documents, lambda document: len(document.text))


def _verdicts(
    model: Attributor, documents: Sequence[Document], evidence: bool, whole: Verdict | None = None
) -> list[Verdict]:
    """The documents may be parts of a `whole`."""
    texts, cleanings = zip(
        *(model.cleaner.clean(d.text, model.authors) for d in documents), strict=True
    )
    counts = Counts(texts)
    scores = model.scorer.score(counts, counts.first[:-1], counts.sizes)
    examiner = model.examiner
    rule = model.rule
    starts = counts.first[:-1]
    ratios = examiner.ratios(scores)
    imitated = np.array([cleaning.borrows_from(model.authors) for cleaning in cleanings])
    if whole:  # a part may be too short to show it
        imitated |= whole.cleaning.borrows_from(model.authors)
    rollings = roll(examiner, rule, counts, starts, counts.sizes, model.settings.window, imitated)
    oddities = [cleaning.oddity for cleaning in cleanings]
    foreign = np.array([script(text) not in model.scripts for text in counts.texts])
    flags = {
        "script": foreign,
        "odd": np.array(oddities, bool),
        "mixed": mixed(rollings, len(texts)),
        "borrows": imitated[np.arange(len(texts)), ratios.best],
    }
    ratios = ratios._replace(stranger=np.where(foreign, 1 / model.bound, ratios.stranger))
    details = _numbers(model, counts, scores, ratios)
    if evidence:
        against = explain_stranger(model, counts, scores, ratios)
        clues = explain_choice(model, counts, scores, ratios) if len(model.authors) > 1 else against
        details |= {"evidence": clues, "stranger_evidence": against}

    verdicts = []
    for i, cause in enumerate(rule.causes(ratios, counts.lengths, **flags)):
        document = documents[i]
        words = int(counts.lengths[i])
        reason = rule.reason(cause)
        found = {name: values[i] for name, values in details.items() if words}
        if len(document.text) > LONGEST:  # its words' places are not those of the excerpts
            words = sum(map(count_words, equal_parts(document.text, 50)))
        elif not foreign[i] and not oddities[i]:
            found["rolling"] = _as_written(rollings.get(i), document.text)
        if cause in ("named", "too_short", "script", "odd", "mixed"):
            found["suggestion"] = None
        named = None if reason else model.authors[ratios.best[i]]
        found |= {"cause": cause, "oddity": oddities[i], "model": model, "document": document}
        found |= {"text": texts[i][:KEPT], "cleaning": cleanings[i], "foreign": bool(foreign[i])}
        verdicts.append(Verdict(document.name, words, named, reason, "", **found))
    return verdicts


def _as_written(rolling: Rolling | None, text: str) -> Rolling | None:
    """With the text's own words quoted."""
    if not rolling or not rolling.stretches:
        return rolling
    places = Places(text)
    words = rolling.stretches[-1].stop

    def quote(cleaned: str, word: int) -> str:
        return text[slice(*places.find(cleaned, word / words))]

    stretches = [
        replace(s, opening=quote(s.opening, s.start), closing=quote(s.closing, s.stop))
        for s in rolling.stretches
    ]
    return replace(rolling, stretches=stretches)


def _numbers(
    model: Attributor, written: Counts, scores: Scores, ratios: Ratios
) -> dict[str, Sequence[Any]]:
    """Fields of a `Verdict`, each with a value per text."""
    authors = np.array(model.authors, object)
    best = ratios.best
    texts = np.arange(len(ratios.best))
    counts = counted(written, model.scorer)
    words = written.under(model.scorer.spelling).words_by_text
    rivals = score_baselines(model.baselines, counts, texts)
    choices = {name: score.argmax(axis=1) for name, score in rivals.items()}
    theirs = choices_of(model.classifiers, model.scorer, written, texts)
    every_choice = {"network": best} | choices | theirs
    numbers = {name: own_numbers(model.baselines[name], score) for name, score in rivals.items()}
    odds = {
        name: baseline.log_odds(counts.words_by_text, rivals[name])
        for name, baseline in model.baselines.items()
        if isinstance(baseline, MostellerWallace)
    }

    def by_author(row: np.ndarray) -> dict[str, float]:
        return dict(zip(model.authors, row.tolist(), strict=True))

    fields: dict[str, Sequence[Any]] = {
        "probabilities": list(map(by_author, ratios.probabilities)),
        "methods": [
            {name: authors[chosen[i]] for name, chosen in every_choice.items()} for i in texts
        ],
        "scores": [{name: by_author(rows[i]) for name, rows in numbers.items()} for i in texts],
        "log_odds": [{name: each[i] for name, each in odds.items()} for i in texts],
        "likelihood_ratio_vs_stranger": ratios.stated.tolist(),
        "peers": [BASES[basis] for basis in model.examiner.peers.basis[best]],
        "bar": [bar if bar < np.inf else None for bar in ratios.bar.tolist()],
        "nearest": [model.writers[i] for i in ratios.nearest],
        "profile": list(model.record.neighbours.z_scores(words).astype(np.float32)),
    }
    fields |= closest(model, scores)
    if len(authors) == 1:
        return fields
    by_seed = model.calibration.logits(scores.views, scores.words).argmax(axis=2)
    return fields | {
        "runner_up": authors[ratios.second].tolist(),
        "likelihood_ratio": ratios.runner_up.tolist(),
        "seed_agreement": np.mean(by_seed == best, axis=0).tolist(),
        "method_agreement": np.mean([c == best for c in choices.values()], axis=0).tolist(),
    }
