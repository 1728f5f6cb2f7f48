import numpy as np
import pytest

from stylonet.library.space import Points
from stylonet.library.tallies import Tallies
from stylonet.library.writers import Writers


def test_coherence_and_spread_by_hand():
    """Two of the first writer's works point one way, and the third at right angles. Their products
    with the mean of the rest are 1/2, 1/2 and 0. The second writer has too few for a spread."""
    rows = np.array([[1.0, 0], [1, 0], [0, 1], [1, 0], [0.6, 0.8]])
    undamped = np.zeros((5, 0))
    points = Points(rows, undamped, undamped, undamped)
    tallies = Tallies({}, rows, np.full(5, 2000.0), np.array([0, 0, 0, 1, 1]), np.arange(5))
    writers = Writers.of(tallies, points, np.zeros((5, 3)), np.zeros(0, int))
    assert writers.coherence[:, 0] == pytest.approx([1 / 3, 0.6], abs=1e-6)
    assert writers.spread[0] == pytest.approx([np.std([0.5, 0.5, 0], ddof=1)] * 3, abs=1e-6)
    assert np.isnan(writers.spread[1]).all()


def test_a_writers_share_of_a_work_is_not_outweighed_by_anothers():
    """The first has 1,000 words in each of two works. Another has 9,000 more in one of them."""
    words = np.array([1000.0, 1000, 9000])
    tallies = Tallies({}, np.zeros((3, 0)), words, np.array([0, 0, 1]), np.array([0, 1, 1]))
    assert tallies.shares.toarray().tolist() == [[0.5, 0.5, 0], [0, 0, 1]]
