import numpy as np
import pytest
from helpers import prose

from stylonet.features.counts import Counts
from stylonet.features.fitted import fit_features
from stylonet.features.samples import cut_samples
from stylonet.settings import configure


def sampled(texts, labels, words):
    counts, each = Counts(texts), np.arange(len(texts))
    return counts, cut_samples(counts, each, np.array(labels), each, words)


@pytest.mark.parametrize(
    ("scaling", "expected"), [("minmax", [0, 0.5, 1]), ("zscore", [-1.25, -0.25, 0.75])]
)
def test_scaling_by_hand(scaling, expected):
    """Rates 0, 1/4 and 1/2. The centre is midway between the authors' 1/8 and 1/2."""
    counts, samples = sampled(["b b b b", "a b b b", "a a b b"], [0, 0, 1], 50)
    feature = configure({"name": "function_words", "words": ["a"], "scaling": scaling}).feature
    assert fit_features(counts, samples, "listed_words", feature)[1].ravel() == pytest.approx(
        expected
    )


def test_asking_for_more_features_than_exist():
    counts, samples = sampled(["a b", "b c c"], [0, 1], 50)
    features, _ = fit_features(counts, samples, "words", configure("frequent_words").feature)
    assert sorted(features.terms) == ["a", "b", "c"]


def test_a_novel_does_not_outweigh_a_letter_nor_one_author_another():
    texts = [prose("Ash", 40_000), prose("Ash", 2000, 1), prose("Birch", 500)]
    _, samples = sampled(texts, [0, 0, 1], 500)
    by_work = np.bincount(samples.works, samples.weights)
    assert by_work / by_work.sum() == pytest.approx([0.25, 0.25, 0.5])
    assert np.bincount(samples.works).tolist() == [80, 4, 1]


def test_word_beginnings_leave_out_marks_and_numbers():
    counts, samples = sampled(["we walked; -- we walked.", "we rode, 12 miles"], [0, 1], 50)
    features, _ = fit_features(counts, samples, "stems", configure().feature)
    assert set(features.terms) == {"we", "walke", "rode", "miles"}
