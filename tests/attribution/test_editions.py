from dataclasses import replace

import pytest
from helpers import prose

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.reporting.wording import trust


def letter(author, seed, reprinted):
    """Mostly in the manner of the period, so that wording parts the authors only faintly."""
    text = f"{prose('Period', 600, seed)} {prose(author, 360, seed)}"
    return text.replace(". ", "; -- ").replace(" and ", ", and ") if reprinted else text


@pytest.fixture(scope="module")
def two_editions():
    known = [
        Document(str(i), letter(author, i, author == "Birch"), author)
        for i, author in enumerate(["Ash", "Birch"] * 12)
    ]
    return stylonet.fit(Corpus(known))


def test_an_edition_alone_earns_no_name(two_editions):
    strangers = [letter(f"Stranger {i}", 100 + i, i % 2) for i in range(20)]
    unguarded = attribute(replace(two_editions, wording=None), strangers)
    assert sum(bool(v.verdict) for v in unguarded) >= 5
    verdicts = attribute(two_editions, strangers)
    assert sum(bool(v.verdict) for v in verdicts) <= 1
    assert sum("editor's" in v.explanation for v in verdicts) >= 5
    assert [v.probabilities for v in verdicts] == [v.probabilities for v in unguarded]


def test_wording_still_earns_one(two_editions):
    verdicts = attribute(two_editions, [letter("Birch", 100 + i, True) for i in range(10)])
    assert [v.verdict for v in verdicts].count("Birch") >= 5


def test_only_a_run_on_different_editions_says_so(two_editions, model, federalist_model):
    said = ["editions" in " ".join(trust(m)) for m in (two_editions, model, federalist_model)]
    assert said == [True, False, False]


def test_a_saved_model_keeps_the_guard(two_editions, tmp_path):
    stylonet.save(two_editions, tmp_path / "m")
    texts = [letter(f"Stranger {i}", 100 + i, True) for i in range(5)]
    assert attribute(stylonet.load(tmp_path / "m"), texts) == attribute(two_editions, texts)
