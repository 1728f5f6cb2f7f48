"""Editions of a word share a key, and other words do not."""

import numpy as np
import pytest
from helpers import old, papers

from stylonet.features.counts import Counts
from stylonet.features.folding import Folding, key_of
from stylonet.features.passages import cut_passages


@pytest.fixture(scope="module")
def folding(federalist):
    return Folding.fit("en", [d.text for d in papers(federalist, "Hamilton")])


def test_two_editions_come_out_nearly_alike(folding, federalist):
    text = federalist.documents[9].text
    plain, early = (folding.fold(edition).split() for edition in (text, old(text)))
    assert sum(a != b for a, b in zip(plain, early, strict=True)) < 30


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        (
            "en",
            "it isn't so, and we can't say they're wrong",
            "it is not so, & we cannot say they are wrong",
        ),
        ("en", "hee loues vs", "he loves us"),
        ("de", "thun seyn vnd", "tun sein und"),
        ("fr", "il avoit esté moy", "il avait été moi"),
        ("grc", "ὁ ἄνεμος τὴν θάλασσαν κινεῖ", "ο ανεμοσ την θαλασσαν κινει"),
        ("la", "iuuenis uiuit", "juvenis vivit"),
        ("ru", "мiръ вѣра".replace("i", "і"), "мир вера"),
    ],
)
def test_habits_of_editors(language, one, other):
    assert key_of(one, Folding(language)) == key_of(other, Folding(language))


def test_only_names_keep_their_capitals(folding):
    assert folding.fold("The Power of the People.") == folding.fold("the power of the people.")
    assert folding.fold("to Sparta") != folding.fold("to sparta")


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [("pl", "oczami", "różami"), ("en", "of ten", "often")]
    + [("en", *pair.split()) for pair in ("of off", "the thee", "not note", "her here", "to too")],
)
def test_other_words_stay_apart(language, one, other):
    assert key_of(one, Folding(language)) != key_of(other, Folding(language))


@pytest.mark.parametrize("seed", range(3))
def test_a_words_key_does_not_depend_on_its_text(folding, federalist, seed):
    words = federalist.documents[seed].text.split()
    order = np.random.default_rng(seed).permutation(len(words))
    shuffled = folding.fold(" ".join(words[i] for i in order))
    assert sorted(shuffled.split()) == sorted(folding.fold(" ".join(words)).split())


def test_folded_counts_have_the_written_ones_segments(folding):
    written = Counts(["We can't go. " * 40, "Hee & shee."])
    folded = written.under(folding)
    assert folded.sizes.tolist() == written.sizes.tolist() == [3, 1]
    assert folded.lengths.tolist() == [160, 3]


def test_no_passage_runs_past_its_folded_text(folding):
    folded = Counts(["We can't go. " * 400] * 2).under(folding)
    each = np.arange(2)
    p = cut_passages(folded, each, each, each)
    assert (p.starts + p.sizes <= folded.first[p.texts + 1]).all()
