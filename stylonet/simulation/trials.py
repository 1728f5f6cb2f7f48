"""Score simulated cases by the code that a run uses, and keep the judge's inputs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
import torch

from stylonet.attribution.scorers import fit_likenesses, fit_scorers, known_tallies
from stylonet.audit.case import Case
from stylonet.errors import InputError
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.holdout import HeldOut
from stylonet.features.counts import Counts
from stylonet.features.families import word_table
from stylonet.features.samples import cut_samples
from stylonet.network.threads import blas_threads
from stylonet.reading.documents import Document
from stylonet.reference.comparison import Comparison
from stylonet.reference.tallies import SAMPLE_WORDS, Tallies
from stylonet.scoring.ensemble import Ensemble
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings, configure
from stylonet.simulation.cases import SHAPES, Draw, draw, pick
from stylonet.simulation.shelves import Excerpts, Shelf, is_typed
from stylonet.storage.migrations import PROFILE_WORDS, old_likeness
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.examiner import judges_inputs
from stylonet.verdict.rolling import LONG, Windows

_WITH_NETWORKS, _MOST_WORDS = 0.4, 120_000  # of the cases with rivals, and the largest of them
_PASSAGES = 50  # of each length, to calibrate on
_ROLLED, _WINDOW = 0.3, 400  # of the cases as a run would have them; and words
_OLD = 0.08  # of the cases, which have only the inputs that a model of an earlier format can give
_FEATURES = {("style", 8000): 0.7, ("char_ngrams", 8000): 0.06, ("bigrams", 676): 0.08}
_FEATURES |= {("frequent_words", 300): 0.08, ("frequent_words", 20): 0.08}


def simulate(folders: Sequence[Path], cases: int, seed: int) -> pd.DataFrame:
    """So many cases from each of one language's pools. A row is a text against a candidate."""
    torch.set_num_threads(1)
    with blas_threads(1):
        shelf, rows = Shelf(folders, np.random.default_rng(seed)), []
        for pool in shelf.pools:
            rng = np.random.default_rng([seed, crc32(pool.encode())])
            # Few pools can furnish candidates with many works, so those furnish more cases.
            prolific = np.median([len(w.works) for w in shelf.pools[pool]]) >= 6
            shapes = [pick(rng, SHAPES) for _ in range(cases + prolific * cases // 2)]
            for number, shape in enumerate(shapes + ["colleagues"] * (prolific * cases // 2)):
                if drawn := draw(shelf, pool, shape, rng):
                    found = _trials(shelf, drawn, rng)
                    rows += [row | {"pool": pool, "case": f"{pool} {number}"} for row in found]
    return pd.DataFrame(rows)


@cache
def _settings(feature: str, size: int) -> Settings:
    return configure({"name": feature, "size": size}, folds=3, device="cpu", model={"seeds": 1})


def _trials(shelf: Shelf, drawn: Draw, rng: np.random.Generator) -> list[dict[str, object]]:
    case, counts = _case(shelf, drawn)
    n, cohort, old = drawn.candidates, _cohort(shelf, drawn), rng.random() < _OLD
    pool = drawn.reference[0] if drawn.reference else ""
    typed = is_typed(pool)
    often = _WITH_NETWORKS * (1 + (len(drawn.known[0]) > 4)) + (drawn.shape == "colleagues")
    networks = n > 1 and counts.lengths.sum() < _MOST_WORDS and rng.random() < often
    folds = assign_folds(case, 3, 0) if networks else np.zeros(len(counts.sizes), int)
    known, their_folds = known_tallies(case, counts, folds, cohort.space.terms if cohort else None)
    cohorts = [cohort] * (folds.max() + 2 if networks else 1)
    likenesses = fit_likenesses(case, known, their_folds, cohorts, typed)
    scorer, calibration = Scorer(n, Ensemble([]), likenesses[-1], False), None
    if networks:
        try:
            settings = _settings(*pick(rng, _FEATURES))
            *scorers, scorer = fit_scorers(case, counts, folds, likenesses, settings)[0]
        except InputError:  # such as letter pairs in Chinese
            return []
        calibration = HeldOut.of(case, counts, folds, scorers, _PASSAGES).calibration()
    if old:
        scorer = replace(scorer, likeness=_old(case, counts, scorer.likeness))
        calibration = calibration and replace(
            calibration, usual_lead=calibration.usual_lead * np.nan
        )

    asked = Excerpts(shelf.counts, [question.segments for question in drawn.questions])
    scores = scorer.score(asked, asked.first[:-1], asked.sizes)
    if calibration:
        leanings = calibration.logits(scores.views.mean(axis=0), scores.words)
    else:
        leanings = scorer.likeness.cosines(scores.alike)[:, :n]
    # A stranger's text is tried against whichever candidate it is most like, as in a run. So the
    # judge allows for the number of candidates.
    best, authors = leanings.argmax(axis=1), np.array([q.author for q in drawn.questions])
    missed = np.flatnonzero((authors >= 0) & (authors != best))
    texts, who = np.append(np.arange(len(best)), missed), np.append(best, authors[missed])
    inputs = judges_inputs(scorer, calibration, scores[texts], who).astype(np.float32)
    about = {"shape": drawn.shape, "pools": " ".join(sorted(drawn.pools)), "candidates": n}
    about |= {"networks": networks, "old": old, "edited": drawn.edited, "reference": pool}
    about |= {"splice": -1, "logits": np.zeros(2)}
    rows = [
        about
        | {"inputs": row, "kind": drawn.questions[text].kind, "words": scores.words[text]}
        | {"same": authors[text] == a, "chosen": best[text] == a, "alone": drawn.alone and a == 0}
        for row, text, a in zip(inputs, texts, who, strict=True)
    ]
    # Changes of hand are learned where there are at most two candidates, whose logits are kept.
    if (n == 1 or (n == 2 and networks)) and not old and rng.random() < _ROLLED * n:
        unlabelled = {"same": False, "chosen": False, "alone": False}
        rows += [about | unlabelled | row for row in _windows(shelf, drawn, scorer, calibration)]
    return rows


def _windows(
    shelf: Shelf, drawn: Draw, scorer: Scorer, calibration: Calibration | None
) -> Iterator[dict[str, object]]:
    texts = Excerpts(shelf.counts, [splice.segments for splice in drawn.splices])
    long = np.flatnonzero(texts.lengths >= LONG)
    if not len(long):
        return
    windows = Windows.of(texts.first[long], texts.sizes[long], _WINDOW)
    scores = scorer.score(texts, windows.starts, windows.sizes)
    logits = np.tile([0, -np.inf], (len(scores.words), 1))
    if calibration:
        logits = calibration.logits(scores.views.mean(axis=0), scores.words)
    inputs = judges_inputs(scorer, calibration, scores, logits.argmax(axis=1)).astype(np.float32)
    for row, both, words, text in zip(
        inputs, logits, scores.words, long[windows.owners], strict=True
    ):
        kind = drawn.splices[text].kind
        yield {"inputs": row, "kind": kind, "words": words, "splice": text, "logits": both}


def _case(shelf: Shelf, drawn: Draw) -> tuple[Case, Counts]:
    """As the audit would leave it: a candidate's only work is cut into stretches."""
    names, n = [str(i) for i in range(len(drawn.known))], drawn.candidates
    single = tuple(
        name for name, works in zip(names[:n], drawn.known, strict=False) if not works[1:]
    )
    documents, texts = list[Document](), []
    for name, works in zip(names, drawn.known, strict=True):
        if name in single:
            works = np.array_split(works[0], np.clip(len(works[0]) // 5, 2, 10))
        texts += [work for work in works if len(work)]
        documents += [Document("", "", name, str(i)) for i in range(len(documents), len(texts))]
    known = [d for d in documents if d.author in names[:n]]
    case = Case(
        authors=tuple(names[:n]),
        known=known,
        outsiders=documents[len(known) :],
        notes=[],
        single_work=single,
    )
    return case, Excerpts(shelf.counts, texts)


def _cohort(shelf: Shelf, drawn: Draw) -> Comparison | None:
    if not drawn.reference:
        return None
    cohort, writers = shelf.cohort(*drawn.reference)
    if sum(kept := [w not in drawn.absent for w in writers]) >= 4:
        cohort = replace(cohort, centroids=[centroids[kept] for centroids in cohort.centroids])
    if drawn.unrecognised:
        counts, each = (
            Excerpts(shelf.counts, drawn.unrecognised),
            np.arange(len(drawn.unrecognised)),
        )
        samples = cut_samples(counts, each, 0 * each, each, SAMPLE_WORDS)
        himself = Comparison.fit(cohort.space, Tallies.of(counts, samples, cohort.space.terms))
        cohort = cohort.beside(himself)
    return cohort


def _old(case: Case, counts: Counts, likeness: Likeness) -> Likeness:
    words = word_table(counts).pooled(counts.whole())
    terms, labels = words.commonest(PROFILE_WORDS), case.writer_labels
    tallies = Tallies(
        {"words": terms}, words.select(terms), counts.lengths, labels, case.writer_works
    )
    *referred, _ = likeness.comparisons
    kept = slice(
        None if len(case.authors) == 1 else len(case.writers)
    )  # only a verification's cohort
    spaces = [(c.space, [centroids[kept] for centroids in c.centroids[:2]]) for c in referred]
    return old_likeness(tallies, np.isin(case.authors, case.single_work), spaces, SAMPLE_WORDS)


def cached_trials(pools: Path, cases: int, seed: int, cache: Path) -> pd.DataFrame:
    """For every pool, each language in a process of its own. What the `cache` has is kept."""
    languages = defaultdict(list)
    for folder in sorted(p for p in pools.iterdir() if p.is_dir()):
        languages[cache / f"{folder.name.split('-')[0]}-{cases}-{seed}.npz"].append(folder)
    cache.mkdir(parents=True, exist_ok=True)
    due = sorted((f for f in languages if not f.exists()), key=lambda f: -len(languages[f]))
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as processes:
        jobs = {processes.submit(simulate, languages[f], cases, seed): f for f in due}
        for job in as_completed(jobs):
            columns = {name: np.array(cells.tolist()) for name, cells in job.result().items()}
            np.savez(jobs[job], allow_pickle=False, **columns)
    parts = [pd.DataFrame({k: list(v) for k, v in np.load(f).items()}) for f in languages]
    return pd.concat(parts, ignore_index=True)
