from collections import Counter

import numpy as np
import pytest
from helpers import DATA, known, prose
from scipy import stats

from stylonet.baselines.chi_squared import ChiSquared
from stylonet.baselines.delta import Delta, distances
from stylonet.baselines.mosteller_wallace import MostellerWallace
from stylonet.features.counts import Counts


def words(*texts):
    return Counts(texts).words_by_text


def from_stylo(name):
    """Tables written by R's stylo 0.7.7."""
    return np.genfromtxt(DATA / "stylo" / f"{name}.csv", delimiter=",", skip_header=1)[:, 1:]


@pytest.mark.parametrize("name", ["delta", "cosine_delta", "eder", "argamon", "minmax", "simple"])
def test_distances_match_stylo(name):
    rates = from_stylo("freq_100mfw")
    ours = distances(rates, rates, name, rates.mean(axis=0), rates.std(axis=0, ddof=1))
    theirs = from_stylo(f"dist_{'wurzburg' if name == 'cosine_delta' else name}")
    assert np.abs(ours - theirs).max() < 1e-9


def test_delta_by_hand():
    """The rates of a are 20, 40 and 60, so s = 20, and b mirrors them. c does not vary."""
    delta = Delta.fit(words("a b b b c", "a a b b c", "a a a b c"), np.array([0, 0, 1]), 10)
    assert delta.using("delta").scores(words("a a b b c"))[0] == pytest.approx([-0.5, -1])


@pytest.mark.parametrize("size", [5, 40, 5000])
def test_chi_squared_follows_its_definition(size):
    texts, questioned = [prose("Ash", 900), prose("Birch", 400)], prose("Cedar", 300) + " zebra"
    scores = ChiSquared.fit(words(*texts), np.arange(2), size).scores(words(questioned))[0]
    for text, score in zip(texts, scores, strict=True):
        a, b = (Counter(t.lower().replace(".", "").split()) for t in (text, questioned))
        joint, n = a + b, a.total() + b.total()
        top = sorted(joint, key=lambda w: (-joint[w], -a[w]))[:size]
        cells = [(side[w], joint[w] * side.total() / n) for w in top for side in (a, b)]
        assert -score == pytest.approx(sum((o - e) ** 2 / e for o, e in cells))


@pytest.mark.parametrize("burstiness", [0, 0.6])
def test_mosteller_and_wallaces_log_odds_match_scipy(burstiness):
    method = MostellerWallace(["upon"], np.array([[0.03], [0.002]]), np.array([burstiness]))
    text = words("upon " * 4 + "x " * 96)
    (odds,) = method.log_odds(text, method.scores(text))
    first, second = (
        stats.nbinom(mean / burstiness, 1 / (1 + burstiness)) if burstiness else stats.poisson(mean)
        for mean in (3, 0.2)
    )
    assert (odds.best, odds.words["upon"]) == (0, pytest.approx(first.logpmf(4) - second.logpmf(4)))


def test_markers_are_chosen_where_none_are_published():
    texts = [d.text + " forsooth" * 5 * (d.author == "Ash") for d in known()]
    method = MostellerWallace.fit(words(*texts), np.arange(12) // 6, None, poisson=False)
    assert len(method.terms) == 30
    assert "forsooth" in method.terms
