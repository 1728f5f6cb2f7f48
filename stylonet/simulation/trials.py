"""Score simulated cases by the code that a run uses, and keep the judge's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
import torch
from joblib import Memory, Parallel, delayed

from stylonet.attribution.scorers import fit_likenesses, fit_scorers, known_tallies
from stylonet.audit.case import Case
from stylonet.errors import InputError
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.holdout import HeldOut
from stylonet.features.counts import SEGMENT, Counts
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
from stylonet.verdict.calibration import Priors, Views, calibrate
from stylonet.verdict.examiner import judges_inputs
from stylonet.verdict.judge import MARGINS
from stylonet.verdict.rolling import LONG, Windows

_WITH_NETWORKS, _MOST_WORDS = 0.5, 120_000  # of the cases with rivals, and the largest of them
_PASSAGES = 50  # of each length, to calibrate on
_ROLLED = 0.3  # of the cases as a run would have them
_OLD = 0.08  # of the cases, which have only the inputs that a model of an earlier format can give
_FEATURES = {("style", 8000): 0.7, ("char_ngrams", 8000): 0.06, ("bigrams", 676): 0.08}
_FEATURES |= {("frequent_words", 300): 0.08, ("frequent_words", 20): 0.08}


@dataclass(frozen=True)
class Trial:
    """A case's `passages`, with a row each: its texts in question, and any windows of its splices.

    The judge's `inputs` are [passages, candidates, inputs], and lack the networks' margins. Those
    wait for the priors, with the passages' `views` and the `held` ones to calibrate on.
    """

    passages: pd.DataFrame
    inputs: np.ndarray
    cosines: np.ndarray
    views: np.ndarray
    held: Views | None

    @property
    def truth(self) -> tuple[np.ndarray, np.ndarray]:
        """The passages by candidates, and who wrote each."""
        authors = self.passages.author.to_numpy()
        return np.flatnonzero(authors >= 0), authors[authors >= 0]

    def rows(self, priors: Priors) -> pd.DataFrame:
        """A row is a passage against a candidate: the likeliest, the true one, and for a stranger's
        text each of them. So the judge allows for the number of candidates."""
        p, candidates = self.passages, np.arange(self.inputs.shape[1])
        words, authors = p.words.to_numpy(), p.author.to_numpy()
        calibration = self.held and calibrate(self.held, priors)
        logits = calibration.logits(self.views, words) if calibration else self.cosines
        best, strange = logits.argmax(axis=1), (authors < 0) & (p.splice.to_numpy() < 0)
        texts, who = np.nonzero(
            (best[:, None] == candidates) | (authors[:, None] == candidates) | strange[:, None]
        )
        inputs = self.inputs[texts, who]
        if calibration:
            if p.old.all():
                calibration = replace(calibration, usual_lead=calibration.usual_lead * np.nan)
            inputs[:, MARGINS] = calibration.margins(self.views[texts], words[texts], who)
        return p.iloc[texts].assign(
            inputs=list(inputs),
            logits=list(logits[texts]),
            same=authors[texts] == who,
            chosen=best[texts] == who,
            alone=p.alone.all() & (who == 0),
        )


def simulate_all(pools: Path, cases: int, seed: int, cache: Memory) -> list[Trial]:
    """Each language in a process of its own, and those with most pools first."""
    folders = sorted(path for path in pools.iterdir() if path.is_dir())
    languages = [list(own) for _, own in groupby(folders, lambda f: f.name.split("-")[0])]
    jobs = (
        delayed(cache.cache(simulate))(own, cases, seed)
        for own in sorted(languages, key=len, reverse=True)
    )
    return [trial for found in Parallel(2)(jobs) for trial in found]


def simulate(folders: Sequence[Path], cases: int, seed: int) -> list[Trial]:
    """So many cases from each of one language's pools, and more of the shapes that few can furnish:
    those with many works by each writer, or with writers who are in two pools."""
    torch.set_num_threads(1)
    with blas_threads(1):
        shelf, trials = Shelf(folders, np.random.default_rng(seed)), []
        for pool in shelf.pools:
            rng = np.random.default_rng([seed, crc32(pool.encode())])
            more = cases // 2 * (np.median([len(w.works) for w in shelf.pools[pool]]) >= 6)
            shapes = [pick(rng, SHAPES) for _ in range(cases + more)]
            shapes += ["colleagues"] * more + ["other genre"] * (cases // 3)
            for number, shape in enumerate(shapes):
                if drawn := draw(shelf, pool, shape, rng):
                    trials.append(_trial(shelf, drawn, rng, pool=pool, case=f"{pool} {number}"))
    return list(filter(None, trials))


@cache
def _settings(feature: str, size: int) -> Settings:
    return configure({"name": feature, "size": size}, folds=3, device="cpu", model={"seeds": 1})


def _trial(shelf: Shelf, drawn: Draw, rng: np.random.Generator, **about: object) -> Trial | None:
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
    scorer, held = Scorer(n, Ensemble([]), likenesses[-1], False), None
    if networks:
        try:
            settings = _settings(*pick(rng, _FEATURES))
            *scorers, scorer = fit_scorers(case, counts, folds, likenesses, settings)[0]
        except InputError:  # such as letter pairs in Chinese
            return None
        held = HeldOut.of(case, counts, folds, scorers, _PASSAGES).views
    if old:
        scorer = replace(scorer, likeness=_old(case, counts, scorer.likeness))

    # Changes of hand are learned on one candidate or two, with all that a run would have.
    rolled = (n == 1 or (n == 2 and networks)) and not old and rng.random() < _ROLLED * n
    spliced = [s for s in drawn.splices if rolled and len(s.segments) >= LONG // SEGMENT]
    questions, whole = [*drawn.questions, *spliced], len(drawn.questions)
    asked = Excerpts(shelf.counts, [question.segments for question in questions])
    owners, starts, sizes = np.arange(whole), asked.first[:whole], asked.sizes[:whole]
    if spliced:
        windows = Windows.of(
            asked.first[whole:-1], asked.sizes[whole:], _settings("style", 8000).window
        )
        owners = np.append(owners, whole + windows.owners)
        starts, sizes = np.append(starts, windows.starts), np.append(sizes, windows.sizes)
    scores = scorer.score(asked, starts, sizes)
    inputs = [judges_inputs(scorer, None, scores, np.full(len(owners), who)) for who in range(n)]
    about |= {"shape": drawn.shape, "pools": " ".join(sorted(drawn.pools)), "candidates": n}
    about |= {"networks": networks, "old": old, "edited": drawn.edited, "reference": pool}
    passages = pd.DataFrame([questions[i][1:] for i in owners], columns=["author", "kind"])
    return Trial(
        passages.assign(words=scores.words, splice=owners - whole, alone=drawn.alone, **about),
        np.stack(inputs, axis=1, dtype=np.float32),
        scorer.likeness.cosines(scores.alike)[:, :n],
        scores.views.mean(axis=0),
        held,
    )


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
