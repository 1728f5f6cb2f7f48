"""Score simulated cases by the code that a run uses, and keep the judge's inputs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from zlib import crc32

import numpy as np
import pandas as pd

from simulation.cases import ONLY_ONE, SHAPES, Draw, draw, pick
from simulation.shelves import Excerpts, Shelf
from stylonet.attribution.scorers import fit_likenesses, fit_scorers
from stylonet.audit.case import Case
from stylonet.audit.works import stretches_for
from stylonet.errors import InputError
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.holdout import HeldOut
from stylonet.features.counts import SEGMENT, Counts
from stylonet.library.library import Cohort, Library
from stylonet.library.space import STYLE
from stylonet.reading.documents import Document
from stylonet.scoring.ensemble import Ensemble
from stylonet.scoring.scorer import Scorer
from stylonet.settings import Settings, configure
from stylonet.verdict.calibration import Priors, Views, calibrate
from stylonet.verdict.inputs import Inputs, likeness_inputs
from stylonet.verdict.kinship import Kinship
from stylonet.verdict.peers import Peers
from stylonet.verdict.rolling import LONG, Windows

_WITH_NETWORKS = 0.5  # of the cases with rivals
_MOST_WORDS = 120_000  # in one of those
_PASSAGES = 50  # of each length, to calibrate on
_ROLLED = 0.2  # of the cases as a run would have them, for each candidate
_STATED = 0.25  # of the cases with a library: the user names a kind, rightly if it is there
_FEATURES = {("style", 8000): 0.7, ("char_ngrams", 8000): 0.06, ("bigrams", 676): 0.08}
_FEATURES |= {("frequent_words", 300): 0.08, ("frequent_words", 20): 0.08}


@dataclass(frozen=True)
class Trial:
    """A case, and what is known `about` it. Its `passages` have a row each: its texts in question,
    and any windows of its splices. `pools` names each known writer's, and `kinds` the library's.

    The judge's `inputs` are each [passages, candidates], and lack the networks' margins. Those wait
    for the priors, with the passages' `views` and `cosines`, and the `held` views to calibrate on.
    """

    about: dict[str, object]
    passages: pd.DataFrame
    pools: list[str]
    kinds: list[str]
    kinship: Kinship
    inputs: Inputs
    cosines: np.ndarray
    views: np.ndarray
    held: Views | None

    @property
    def truth(self) -> tuple[np.ndarray, np.ndarray]:
        """The passages by candidates, and who wrote each."""
        authors = self.passages.author.to_numpy()
        return np.flatnonzero(authors >= 0), authors[authors >= 0]

    def rows(self, priors: Priors, peers: Peers) -> pd.DataFrame:
        """A row is a passage against a candidate: the likeliest, the true one, and for a stranger's
        text each of them. So the judge allows for the number of candidates."""
        words, authors, kinds, splices = (
            self.passages[name].to_numpy() for name in ("words", "author", "kind", "splice")
        )
        calibration = self.held and calibrate(self.held, priors)
        logits = calibration.logits(self.views, words) if calibration else self.cosines[:, STYLE]
        candidates = np.arange(logits.shape[1])
        chosen = logits.argmax(axis=1)[:, None] == candidates
        same = authors[:, None] == candidates
        strange = (authors < 0) & (splices < 0) & (kinds != "elsewhere")
        texts, who = np.nonzero(chosen | same | strange[:, None])

        inputs = {name: values[texts, who] for name, values in self.inputs.items()}
        inputs |= peers.inputs(who)
        if calibration and self.held:
            inputs |= calibration.margins(
                self.views[texts], self.held.names, self.cosines[texts], words[texts], who
            )
        basis, level = peers.footing
        facts = {
            "kind": kinds[texts],
            "splice": splices[texts],
            "length": words[texts],
            "logits": list(logits[texts]),
            "candidate": who,
            "basis": basis[who],
            "level": level[who],
            "same": same[texts, who],
            "chosen": chosen[texts, who],
        }
        return pd.DataFrame(inputs | facts)


def with_cases(cases: pd.DataFrame, tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """A table for each of the `cases`, as one, in which each row has what is known of its case."""
    named = {case: table for case, table in zip(cases.index, tables, strict=True) if len(table)}
    rows = pd.concat(named, names=["case"]).reset_index("case")
    return rows.join(cases, "case").reset_index(drop=True)


def draw_trials(shelf: Shelf, pool: str, cases: int, seed: int) -> list[Trial]:
    """So many cases, and more of the shapes that few pools can furnish: those with many works by
    each writer, with writers who are in two pools, or with a school to leave out."""
    rng = np.random.default_rng([seed, crc32(pool.encode())])
    more = cases // 3 * (np.median([len(w.works) for w in shelf.pools[pool]]) >= 6)
    shapes = [pick(rng, SHAPES) for _ in range(cases + more)]
    shapes += ["colleagues"] * more + ["other genre"] * (cases // 5)
    shapes += [ONLY_ONE] * (cases // 6)
    trials = []
    for number, shape in enumerate(shapes):
        if drawn := draw(shelf, pool, shape, rng):
            trials.append(_trial(shelf, drawn, rng, f"{pool} {number}"))
    return list(filter(None, trials))


@cache
def _settings(feature: str, size: int) -> Settings:
    return configure({"name": feature, "size": size}, folds=3, device="cpu", model={"seeds": 1})


def _trial(shelf: Shelf, drawn: Draw, rng: np.random.Generator, name: str) -> Trial | None:
    case, counts = _case(shelf, drawn)
    cast = drawn.cast
    n = drawn.cast.candidates
    often = _WITH_NETWORKS * (1 + (len(drawn.known[0]) > 4)) + (drawn.shape == "colleagues")
    networks = n > 1 and counts.lengths.sum() < _MOST_WORDS and rng.random() < often
    try:
        settings = _settings(*pick(rng, _FEATURES)) if networks else None
        scorer, held = _fit(
            case, counts, _cohort(shelf, drawn), drawn.library == "has his kind", settings
        )
    except InputError:  # such as letter pairs in Chinese
        return None

    # Changes of hand are learned on one candidate or two, with all that a run would have.
    rolled = (n == 1 or (n == 2 and networks)) and rng.random() < _ROLLED * n
    spliced = [s for s in drawn.splices if rolled and len(s.segments) >= LONG // SEGMENT]
    questions = [*drawn.questions, *spliced]
    whole = len(drawn.questions)
    asked = Excerpts(shelf.counts, [question.segments for question in questions])
    owners = np.arange(whole)
    starts = asked.first[:whole]
    sizes = asked.sizes[:whole]
    if spliced:
        window = _settings("style", 8000).window
        windows = Windows.of(asked.first[whole:-1], asked.sizes[whole:], window)
        owners = np.append(owners, whole + windows.owners)
        starts = np.append(starts, windows.starts)
        sizes = np.append(sizes, windows.sizes)
    scores = scorer.score(asked, starts, sizes)

    each = []
    for who, writer in enumerate(cast.writers[:n]):
        against = np.full(len(owners), who)
        elsewhere = [questions[i].pool not in shelf.same_kind(writer.pool) for i in owners]
        inputs = likeness_inputs(scorer.likeness, scores.alike, scores.words, against)
        each.append(inputs | {"elsewhere": np.array(elsewhere)})
    passages = pd.DataFrame([questions[i][1:3] for i in owners], columns=["author", "kind"])
    about = {
        "case": name,
        "pool": cast.writers[0].pool,
        "pools": " ".join(sorted({w.pool for w in (*cast.writers, *cast.strangers)})),
        "shape": drawn.shape,
        "library": drawn.library,
        "stated": drawn.library != "none" and rng.random() < _STATED,
        "school absent": bool(cast.absent),
        "rivals": n - 1,
        "networks": networks,
        "edited": drawn.edited,
    }
    return Trial(
        about,
        passages.assign(words=scores.words, splice=owners - whole),
        [writer.pool for writer in cast.writers],
        [kind.name for kind in scorer.likeness.cohort.library.kinds],
        Kinship.of(scorer.likeness),
        {key: np.stack([own[key] for own in each], axis=1, dtype=np.float32) for key in each[0]},
        scores.alike.cosines[:, :, :n].copy(),
        scores.mean_views,
        held,
    )


def _fit(
    case: Case, counts: Counts, cohort: Cohort | None, kind_known: bool, settings: Settings | None
) -> tuple[Scorer, Views | None]:
    """With `settings`, networks too, and their held-out scores."""
    folds = assign_folds(case, 3, 0) if settings else np.zeros(len(counts.sizes), int)
    *tried, likeness = fit_likenesses(case, counts, folds, cohort, None)[1]
    if not settings:
        return Scorer(None, Ensemble([]), likeness, False), None
    # No judge reads the folds here, so they are spared the library's writers.
    tried = [replace(fold, cohort=Library.empty(fold.space).cohort()) for fold in tried]
    *scorers, scorer = fit_scorers(case, counts, None, folds, [*tried, likeness], settings)[0]
    return scorer, HeldOut.of(case, counts, folds, scorers, kind_known, _PASSAGES).views


def _case(shelf: Shelf, drawn: Draw) -> tuple[Case, Counts]:
    """As the audit would leave it: a candidate's only work is cut into stretches."""
    names = [str(i) for i in range(len(drawn.known))]
    authors = tuple(names[: drawn.cast.candidates])
    single = tuple(name for name, works in zip(authors, drawn.known, strict=False) if not works[1:])
    documents: list[Document] = []
    texts: list[np.ndarray] = []
    for name, works in zip(names, drawn.known, strict=True):
        if name in single:
            works = np.array_split(works[0], stretches_for(len(works[0]) * SEGMENT))
        texts += [work for work in works if len(work)]
        documents += [Document("", "", name, str(i)) for i in range(len(documents), len(texts))]
    known = [d for d in documents if d.author in authors]
    outsiders = documents[len(known) :]
    case = Case(authors=authors, known=known, outsiders=outsiders, notes=[], single_work=single)
    return case, Excerpts(shelf.counts, texts)


def _cohort(shelf: Shelf, drawn: Draw) -> Cohort | None:
    if drawn.library == "none":
        return None
    pool = drawn.cast.writers[0].pool
    without = shelf.same_kind(pool) if drawn.library == "lacks his kind" else frozenset()
    library, writers = shelf.library(1 - drawn.half, without)
    if drawn.unrecognised:
        library = shelf.with_writer(library, drawn.unrecognised, pool)
    return library.cohort().without(np.flatnonzero([w in drawn.cast.absent for w in writers]))
