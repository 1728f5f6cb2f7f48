import math
import re
import sys
from dataclasses import replace

import numpy as np
import pytest
from helpers import known, papers, prose, write
from scipy.stats import chi2_contingency, fisher_exact

from stylonet import Document, InputError
from stylonet.analyses import cipher, cluster, latinate, markers, positions, richness, word_lengths
from stylonet.analyses.material import Material
from stylonet.settings import compose


def study(analysis, documents, **options):
    config = compose("explore", analysis=analysis.__name__.rpartition(".")[2])
    defaults = {k: 0 if k == "seed" else v for k, v in config["analysis"].items() if k != "name"}
    documents = [Document(f"t{i}", d) if isinstance(d, str) else d for i, d in enumerate(documents)]
    material = Material(documents, config.get("by", "text"))
    return analysis.run(material, analysis.Options(**defaults | options)).tables


def test_word_and_sentence_lengths_by_hand():
    tables = study(word_lengths, ["I am an ox. We can't go.", "The cat"])
    row = tables["table"][0]
    assert (row["mode"], row["mean"], row["sentence_mean"]) == (2, pytest.approx(15 / 7), 3.5)
    assert tables["distances"][0]["t1"] == pytest.approx(1000)  # no length in common


def test_richness_by_hand():
    tables = study(richness, ["a a a b b c d", "e f"])
    assert tables["table"][0] == pytest.approx(
        {"text": "t0", "author": None, "tokens": 7, "types": 4, "hapax": 2, "dislegomena": 1}
        | {"ttr": 4 / 7, "honore_r": 200 * math.log(7), "sichel_s": 0.25, "yule_k": 80_000 / 49}
    )
    assert tables["table"][1]["honore_r"] is None
    assert [row["hapax"] for row in tables["hapax"]] == ["c", "d", "e", "f"]
    # Of the 21 pairs of tokens, 4 are one type twice.
    assert tables["equal_length"][0]["ttr_at_equal_length"] == pytest.approx(1 - 2 / 21)


def test_holmess_similarity_by_hand():
    assert richness.similarity(np.array([[50.0], [100], [150]]))[0].tolist() == [1, 0.75, 0]


@pytest.mark.parametrize("distance", ["cosine_delta", "delta", "minmax"])
def test_the_nearest_text_has_the_same_author(distance):
    rows = study(cluster, known(["Ash", "Birch", "Cedar"], 3, 2000), distance=distance)["table"]
    assert all(r["nearest"].startswith(r["author"]) and r["nearest"] != r["text"] for r in rows)


def test_culling_and_apostrophes():
    (row, *_) = study(cluster, ["l'eau a a x", "l'or a y", "l'or a"], culling=100)["frequencies"]
    assert row == {"": "t0", "a": 40, "l": 20}


def test_markers_of_the_federalist(federalist):
    found = {(r["of"], r["term"]) for r in study(markers, federalist.documents)["table"]}
    assert {("Hamilton", "upon"), ("Madison", "whilst"), ("Hamilton", "there")} <= found


def test_a_planted_phrase_against_a_reference(tmp_path):
    reference = write(tmp_path / "reference.txt", prose("Ash", 20_000) + " Then I left." * 9)
    statement = prose("Ash", 500, 1) + " I then ran. I then hid. I then sang. I then ate."
    tables = study(markers, [statement], reference=str(reference))
    assert tables["table"][0]["term"] == "i then"
    assert tables["concordance"][0]["after"].startswith(" ran.")


def test_one_hand_has_no_markers():
    assert study(markers, [prose("Ash", 5000, seed) for seed in range(2)])["table"] == []


def test_keyness_matches_scipy():
    g2, p = markers.keyness(np.array([40.0, 4]), 1000, np.array([70.0, 1]), 9000)
    peer = chi2_contingency([[40, 960], [70, 8930]], False, "log-likelihood")
    exact = fisher_exact([[4, 996], [1, 8999]], alternative="greater")
    assert (g2[0], *p) == pytest.approx((peer.statistic, peer.pvalue, 2 * exact.pvalue))


def test_positions_by_hand():
    (row,) = study(positions, ["But he ran. He, but slowly. We did but. No but"], words=["but"])[
        "table"
    ]
    counts = [row[key] for key in ("sentences", "occurrences", *positions.PLACES)]
    assert counts == [4, 4, 1, 2, 1, 2]


def test_a_planted_trend():
    dated = [
        Document(
            str(i), "We then went home. " * i + "We went home then. " * (9 - i), date=f"180{i}"
        )
        for i in range(9)
    ]
    trends = {r["position"]: r["r"] for r in study(positions, dated, words=["then"])["trends"]}
    assert trends == pytest.approx({"second": 1, "last": -1})


def test_latinate_words_from_the_package():
    rows = study(latinate, ["The illustrious magnitude of nations", "We go to the house in time"])
    assert {row["text"]: row["share"] for row in rows["table"]} == {"t0": 1, "t1": 0}


def test_latinate_words_from_a_list(tmp_path):
    origins = write(tmp_path / "origins.csv", "word,origin\nnation,Latin\nhouse,Old English\n")
    (row,) = study(latinate, ["The nations house a house, zork"], etymologies=str(origins))["table"]
    assert (row["share"], row["coverage"]) == pytest.approx((1 / 3, 3 / 4))


def test_latinate_says_what_to_install(monkeypatch):
    latinate._from_package.cache_clear()
    monkeypatch.setitem(sys.modules, "pymologie", None)
    with pytest.raises(InputError, match=r"\[latinate\]"):
        study(latinate, ["nation"])


def test_learys_examples():
    assert cipher.decipher("boatswain") == "fsebacenr"
    assert [*map(cipher.decipher, ["that", "same", "ignorance"])] == ["bmeb", "aeqi", "nlrsyergi"]


def test_the_cipher_is_set_beside_chance():
    tables = study(cipher, ["Good boatswain, have care"])
    assert [(hit["words"], hit["reads"]) for hit in tables["hits"]] == [("boatswain", "bacen")]
    assert tables["table"][0]["expected"] == 1  # no shuffle can break up one word
    (row,) = study(cipher, ["a b " * 50], pattern=re.compile("ef"))["table"]
    assert (row["found"], row["expected"]) == (50, pytest.approx(25, abs=2))


def test_samples_are_equal_and_pooled_by_author():
    units = Material(known(texts=2, words=130), "author", 100).units()
    assert units.names == ["Ash 1", "Ash 2", "Birch 1", "Birch 2"]
    assert units.words.totals.tolist() == [100] * 4


@pytest.mark.parametrize("seed", range(3))
def test_random_halves_of_one_author_have_no_markers(federalist, seed):
    own = np.random.default_rng(seed).permutation(papers(federalist, "Hamilton"))
    halves = [replace(d, author="XY"[i % 2]) for i, d in enumerate(own)]
    assert len(study(markers, halves)["table"]) <= 1
