"""Pairs of texts, and texts as points: what a language's space answers with no training."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
lazy from pandas import DataFrame

from stylonet.attribution.verdicts import batches
from stylonet.audit.cleaning import LONGEST
from stylonet.audit.language import language_of
from stylonet.audit.quotations import apart
from stylonet.errors import InputError
from stylonet.features.counts import SEGMENT, Counts
from stylonet.libraries import Libraries, Others, cohort_of
from stylonet.library.library import Cohort
from stylonet.network.threads import side_by_side
from stylonet.reading.given import Texts, documents_of
from stylonet.reading.text import excerpt, script
from stylonet.scoring.placing import Placed
from stylonet.storage.models import load_pair_judge
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import bounded, share_tried, supported
from stylonet.verdict.pairs import PairJudge, pair_inputs
from stylonet.verdict.peers import BASES
from stylonet.verdict.rule import Rule

_FOR_LANGUAGE = 600  # characters of a pair
_RULE = Rule(validated=True, shortest=SEGMENT, closed=False)


@dataclass(frozen=True, slots=True)
class Answer:
    """`score` is the judge's log ratio before any bound, which serves to rank pairs. `reason` says
    why a verdict is inconclusive."""

    score: float = 0.0
    likelihood_ratio: float = 1.0
    verdict: str = "inconclusive"
    reason: str | None = None
    peers: str = "none"
    bar: float | None = None


def compare(
    first: Texts,
    second: Texts,
    reference: Others = "auto",
    *,
    library: Libraries = None,
    judge: PairJudge | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> DataFrame:
    """One hand or two? A row for each text of the `first` and its fellow in the `second`.

    No answer depends on the order within its pair, or on the other pairs. A `library` and a `judge`
    stand in for the shipped ones.
    """
    ours = _texts(first)
    theirs = _texts(second)
    if len(ours) != len(theirs):
        raise InputError(
            f"compare takes two lists of one length, not {len(ours)} and {len(theirs)}."
        )
    pairs = [sorted(pair) for pair in zip(ours, theirs, strict=True)]
    by_language = defaultdict(list)
    for i, pair in enumerate(pairs):
        by_language[language_of(pair, _FOR_LANGUAGE) if reference == "auto" else ""].append(i)
    answers = [Answer(reason="no_library")] * len(pairs)
    done = 0
    for language, rows in by_language.items():
        if not (cohort := cohort_of(language, reference, library)):
            continue

        def work(some: Sequence[int], cohort: Cohort = cohort) -> None:
            nonlocal done
            found = _answers([pairs[i] for i in some], cohort, judge or load_pair_judge())
            for i, answer in zip(some, found, strict=True):
                answers[i] = answer
            done += len(some)
            progress(done / len(pairs))

        side_by_side(work, list(batches(rows, lambda i: sum(map(len, pairs[i])))))
    columns = Answer.__slots__
    return DataFrame(
        [[getattr(answer, name) for name in columns] for answer in answers], columns=columns
    )


def embed(texts: Texts, reference: Others = "auto") -> np.ndarray:
    """A row of unit length for each text. Their products are likeness of style.

    The texts share one space, that of their language. A text without words is all zeros.
    """
    if not (given := _texts(texts)):
        raise InputError("embed was given no texts. Give a list of one or more.")
    language = language_of(given) if reference == "auto" else ""
    if not (cohort := cohort_of(language, reference)):
        raise InputError(
            f"There is no space of style for these texts, whose language seems to be '{language}'. "
            "Make one with pretrain, and give it as the reference."
        )
    space = cohort.library.space

    def rows(some: Sequence[str]) -> np.ndarray:
        placed = Placed.of_texts(space, Counts(some))
        return placed.points.rows * (placed.words > 0)[:, None]

    return space.embedded(np.vstack(side_by_side(rows, list(batches(given, len)))))


def _answers(pairs: list[list[str]], cohort: Cohort, judge: PairJudge) -> list[Answer]:
    own = [apart(*pair) for pair in pairs]  # since a quotation must not decide
    placed = Placed.of_texts(cohort.library.space, Counts([text for pair in own for text in pair]))
    weighed = judge.weigh(pair_inputs(cohort, placed), cohort.stated is not None)
    words = placed.words.reshape(-1, 2).min(axis=1)
    log_ratios = weighed.log_ratio * share_tried(words)
    ratios = bounded(weighed.log_ratio, words, BOUND)
    doubts = _RULE.doubts(ratios, weighed.bar, ratios, weighed.two_kinds)
    # The first cause that applies is the one given.
    causes = {
        "copy": np.array(
            [not all(left) and all(pair) for left, pair in zip(own, pairs, strict=True)]
        ),
        "too_short": words < _RULE.shortest,
        "script": np.array([script(a) != script(b) for a, b in pairs]),
        "two_kinds": doubts["elsewhere"],
        "different": doubts["unlike"],
        "no_peers": doubts["no_peers"] & (ratios > 1),
        "weak": doubts["stranger"],
    }
    answers = []
    stated = supported(ratios, weighed.bar).tolist()
    for i, cause in enumerate(np.select(list(causes.values()), list(causes), "same").tolist()):
        peers = BASES[weighed.basis[i]]
        bar = float(weighed.bar[i])
        if cause in ("copy", "script"):
            answers.append(Answer(reason=cause))
            continue
        verdict, reason = (
            (cause, None) if cause in ("same", "different") else ("inconclusive", cause)
        )
        answers.append(
            Answer(
                float(log_ratios[i]),
                stated[i],
                verdict,
                reason,
                peers,
                bar if bar < np.inf else None,
            )
        )
    return answers


def _texts(texts: Texts) -> list[str]:
    # A text with an author is spared the layout that a report would need.
    return [excerpt(d.text, LONGEST) for d in documents_of(texts, author="any")]
