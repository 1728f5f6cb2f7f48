from dataclasses import replace

import numpy as np
import pytest
from helpers import calibrated, corpus, known, prose
from scipy.special import softmax
from scipy.stats import binomtest, fisher_exact

import stylonet
from stylonet import Corpus, Document
from stylonet.attribution import training
from stylonet.audit.audit import audit
from stylonet.evaluation import comparators
from stylonet.evaluation.folds import assign_folds
from stylonet.evaluation.significance import least_p, paired_p, passes, permutation_p
from stylonet.evaluation.validation import Point, cllr, reliability, shortest_length
from stylonet.features.counts import Counts
from stylonet.features.passages import Passages
from stylonet.network.threads import blas_threads
from stylonet.run import prepare
from stylonet.settings import configure


@pytest.fixture
def fitted_in_training(monkeypatch):
    """Train as a run does, and give each fold's scorer and baselines. The spies only record."""
    seen = {}

    def spy(owner, name):
        original = getattr(owner, name)

        def record(*arguments):
            seen.setdefault(name, []).append(result := original(*arguments))
            return result

        monkeypatch.setattr(owner, name, record)

    def train(case, reference, settings):
        seen.clear()
        with blas_threads(1):  # so that the folds come in order
            training.train(prepare(case, reference), settings)
        return list(zip(seen["fit_scorers"][0][0], seen["fit_baselines"], strict=True))

    spy(training, "fit_scorers")
    spy(comparators, "fit_baselines")
    return train


def answers(fitted):
    """All that a fold's methods say of some other texts."""
    scorer, baselines = fitted
    counts = Counts([prose(author, 300, 77) for author in ("Ash", "Birch", "Cedar")])
    scores = scorer.score(counts, counts.first[:-1], counts.sizes)
    theirs = comparators.score_baselines(baselines, counts, np.arange(3)).values()
    parts = scores.views, scores.alike.cosines, scorer.likeness.known.coherence, *theirs
    return np.concatenate([part.ravel() for part in parts])


def test_a_held_out_text_changes_nothing_in_its_fold(fitted_in_training, monkeypatch):
    # One fold to a batch, or padding would change the rounding and blur an exact comparison.
    monkeypatch.setattr("stylonet.network.training._BATCH", 0)
    case, settings = audit(corpus()), configure(folds=3)
    fold = assign_folds(case, settings.folds, settings.seed)[0]
    other = replace(case.known[0], text="Zebras yawn! " * 40 + prose("Cedar", 520))
    before = fitted_in_training(case, "auto", settings)
    after = fitted_in_training(replace(case, known=[other, *case.known[1:]]), "auto", settings)
    assert answers(before[fold]).tolist() == answers(after[fold]).tolist()
    assert answers(before[fold - 1]) != pytest.approx(answers(after[fold - 1]), abs=1e-2)


@pytest.mark.parametrize(("reference", "each"), [("none", 5), ("none", 16), ("auto", 16)])
def test_where_folds_share_their_terms_a_held_out_label_changes_nothing(
    fitted_in_training, reference, each
):
    """They share some without a library, and more with 30 works. Each work is a fold."""
    case, settings = audit(Corpus(known(texts=each, words=190))), configure(folds=99)
    last = each - 1
    moved = [replace(d, author="Birch") if i == last else d for i, d in enumerate(case.known)]
    before = fitted_in_training(case, reference, settings)
    after = fitted_in_training(replace(case, known=moved), reference, settings)
    assert answers(before[last]) == pytest.approx(answers(after[last]), abs=1e-5)
    assert answers(before[0]) != pytest.approx(answers(after[0]), abs=1e-2)


@pytest.mark.parametrize("seed", range(8))
def test_a_work_stays_in_one_fold_and_every_author_is_in_every_training_set(seed):
    rng = np.random.default_rng(seed)
    texts = known(["Ash", "Birch", "Cedar"], 9, 120)
    case = audit(Corpus([replace(d, work=f"{d.author}{rng.integers(4)}") for d in texts]))
    folds = assign_folds(case, 5, seed)
    assert all(len(set(folds[case.works == work])) == 1 for work in case.works)
    assert all(len(set(case.labels[folds != fold])) == 3 for fold in folds)


def test_the_permutation_test_agrees_with_fishers():
    labels, choices = np.repeat([0, 1], [9, 7]), np.repeat([0, 1, 0, 1], [7, 2, 1, 6])
    exact = fisher_exact([[7, 2], [1, 6]], alternative="greater").pvalue
    assert permutation_p(labels, np.eye(2)[choices]) == pytest.approx(exact, rel=0.1)


def test_with_equal_gains_the_paired_test_is_the_sign_test():
    gains = np.repeat([0.1, -0.1], [9, 3])
    assert paired_p(gains) == pytest.approx(binomtest(9, 12).pvalue, rel=0.05)
    assert paired_p(gains[:0]) == 1


def test_chapters_are_no_more_evidence_than_their_works():
    chapters = [replace(d, work=f"{d.author}{i % 2}") for i, d in enumerate(known(texts=8))]
    validation = stylonet.fit(Corpus(chapters), "frequent_words").validation
    assert (validation.scores["network"].correct, validation.works) == (16, 4)
    assert validation.p_value == pytest.approx(1 / 6, rel=0.05)


def test_the_bar_for_luck_falls_smoothly_with_the_works():
    leasts = [least_p(np.repeat([0, 1], n)) for n in (2, 4, 5, 9)]
    assert leasts == pytest.approx([1 / 6, 1 / 70, 1 / 252, 1 / 48620])
    assert [passes(0.05, least) for least in leasts] == [True, True, True, False]
    assert [passes(0.5, least) for least in leasts] == [False] * 4


def test_cllr_by_hand():
    assert cllr(np.ones(3), np.ones(5)) == 1
    assert cllr(np.array([3.0, 1.0]), np.array([1 / 7])) == pytest.approx(
        ((np.log2(4 / 3) + 1) / 2 + np.log2(8 / 7)) / 2
    )


def test_scores_and_their_interval(model):
    score, wilson = (
        model.validation.scores["network"],
        binomtest(12, 12).proportion_ci(0.95, "wilson"),
    )
    assert (score.correct, score.total, model.validation.tested_by) == (12, 12, "work")
    assert score.interval == pytest.approx(tuple(wilson))


def test_one_hand_under_two_names_is_unvalidated():
    for seed in range(5):
        texts = [Document(str(i), prose("Ash", 300, 20 * seed + i), "XY"[i % 2]) for i in range(16)]
        model = stylonet.fit(Corpus(texts), "frequent_words")
        (v,) = stylonet.attribute(model, prose("Ash", seed=999))
        assert (v.verdict, v.reason, v.choice in "XY") == (None, "unvalidated", True)


def test_calibration_recovers_known_probabilities_from_leaning_scores():
    rng = np.random.default_rng(0)
    labels, words = np.repeat([0, 1], [3000, 1000]), rng.choice([100, 1600], 4000)
    noise = 2 / np.sqrt(words)
    margin = (0.5 - labels) * 0.2 + rng.normal(0, noise)
    truth = softmax(np.outer(margin * 0.2 / noise**2, [0.5, -0.5]), axis=1)  # Bayes' rule
    scores = np.outer(margin + 0.1, [0.5, -0.5])[:, None]
    each = np.arange(4000)
    fitted = calibrated(scores, Passages(each, each, words, 0 * each, each, labels, each))
    fitted = replace(fitted, tempering=4000)
    assert np.abs(fitted.probabilities(fitted.logits(scores, words)) - truth).mean() < 0.02


def test_calibration_error_by_hand():
    """Each author's two texts are stated at 0.95 and 0.65, and one at 0.65 is wrong."""
    stated = np.array([[0.95, 0.05], [0.65, 0.35], [0.05, 0.95], [0.65, 0.35]])
    assert reliability(stated, np.array([0, 0, 1, 1]))[1] == pytest.approx((0.05 + 0.15) / 2)


def test_the_shortest_length_by_hand():
    """70% of the way from 0.5 to 1 is 0.85, which is halfway from 100 to 400 in logs."""
    assert shortest_length([Point(100, 0.8, 1), Point(400, 0.9, 1), Point(900, 1, 1)], 2) == 200


def test_an_outsiders_part_of_a_candidates_work_stays_in_its_fold():
    threads = [
        replace(d, work=d.name[-1]) for d in corpus(["Ash", "Birch", "Cedar"]).documents[:18]
    ]
    case = audit(Corpus(threads), ["Ash", "Birch"])
    assert len(set(zip(case.writer_works, assign_folds(case, 3, 0), strict=True))) == 6
