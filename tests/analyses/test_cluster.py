import numpy as np
import pytest
from helpers import DATA, known, read_csv, write
from scipy.spatial.distance import pdist, squareform

import stylonet
from stylonet import Corpus, Document, InputError, explore
from stylonet.analyses import trees

LETTERS = Corpus(known(["Ash", "Birch", "Cedar"], 3))


def test_a_table_that_we_wrote_reads_back_either_way_up(tmp_path):
    found = explore(LETTERS, size=50, bootstrap=0)
    found.save(tmp_path / "run")
    assert list(read_csv(tmp_path / "run" / "network.csv")[0])[:3] == ["Source", "Target", "Weight"]
    turned = found.tables["frequencies"].T
    turned.to_csv(tmp_path / "turned.csv", sep=";", decimal=",")
    rows = (f'"{word}" ' + " ".join(map(repr, rates.tolist())) for word, rates in turned.iterrows())
    header = " ".join(f'"{name}"' for name in turned.columns)
    stylo = write(tmp_path / "table_with_frequencies.txt", "\n".join([header, *rows]))
    for table in (tmp_path / "run" / "frequencies.csv", tmp_path / "turned.csv", stylo):
        again = explore(table, size=50, bootstrap=0)
        np.testing.assert_allclose(again.tables["distances"], found.tables["distances"], atol=1e-9)
        assert again.table["author"].tolist() == found.table["author"].tolist()
        with pytest.raises(InputError, match="needs the texts"):
            stylonet.read_corpus(table)


def test_a_table_gives_stylos_own_distances():
    ours = explore(DATA / "stylo" / "freq_100mfw.csv", bootstrap=0).tables["distances"]
    theirs = [list(row.values())[1:] for row in read_csv(DATA / "stylo" / "dist_wurzburg.csv")]
    np.testing.assert_allclose(ours, np.array(theirs, float), atol=1e-9)


@pytest.mark.parametrize(
    ("count", "ngram", "term"), [("words", 2, "of the"), ("characters", 3, "the")]
)
def test_ngrams(count, ngram, term):
    found = explore(LETTERS, count=count, ngram=ngram, bootstrap=0)
    assert term in found.tables["frequencies"]
    assert "9 of 9" in found.study.summary[0]


def test_stop_words_and_pronouns_go_and_a_lone_text_is_no_miss():
    lone = Corpus([*LETTERS.documents, *known(["Dogwood"], 1)])
    found = explore(lone, stop_words=["the"], delete_pronouns=True, bootstrap=0)
    assert {"the", "he", "their", "of"} & set(found.tables["frequencies"]) == {"of"}
    assert "9 of 9" in found.study.summary[0]


def test_the_consensus_keeps_each_author_together():
    found = explore(LETTERS, consensus=[20, 200], bootstrap=0)
    for author in ("Ash", "Birch", "Cedar"):
        own = frozenset(i for i, d in enumerate(LETTERS.documents) if d.author == author)
        assert found.study.charts[0].support[own] == 1
    assert found.study.files["consensus.nwk"].count("'") == 18
    assert len(found.figures["consensus"].axes[0].get_yticklabels()) == 9


def test_trees_and_networks_by_hand():
    near, far = (
        squareform(pdist(np.array(x, float)[:, None])) for x in ([0, 1, 5, 7], [0, 4, 5, 20])
    )
    agreed = trees.consensus([trees.ward(near), trees.ward(near), trees.ward(far)])
    assert trees.newick(["a", "b'", "c", "d"], agreed, False) == "(('a','b''')67,('c','d')67)100;\n"
    joins = {frozenset([0, 1]): 1.0, frozenset([0, 1, 2]): 3.0}
    assert (
        trees.newick("abc", joins, True) == "(('a':1.000000,'b':1.000000):2.000000,'c':3.000000);\n"
    )
    links = {row["Source"] + row["Target"]: row["Weight"] for row in trees.network("abcd", [near])}
    assert links == {"ab": 6, "ac": 3, "ad": 2, "bc": 4, "bd": 3, "cd": 6}


def test_scaling_recovers_points_in_a_plane():
    points = np.random.default_rng(0).normal(size=(8, 2))
    np.testing.assert_allclose(pdist(trees.scaling(squareform(pdist(points)))), pdist(points))


def test_help_offers_only_what_explore_takes(command, capsys):
    assert command("explore", "--help") == 0
    shown = capsys.readouterr().out
    assert "analysis: cipher, cluster" in shown
    assert not any(group in shown for group in ("feature", "launcher", "experiment"))


def test_a_mistyped_option():
    with pytest.raises(InputError, match=r"no setting 'analysis\.sise'"):
        explore(Corpus([Document("a", "One two.")]), sise=3)


def test_texts_of_one_name_each_have_a_column(federalist):
    pairs = zip(["a", "a", "a (2)", "a"], federalist.documents, strict=False)
    letters = [stylonet.Document(name, d.text, "Madison") for name, d in pairs]
    distances = stylonet.explore(stylonet.Corpus(letters)).tables["distances"]
    assert list(distances.columns[-4:]) == ["a", "a (2)", "a (2) (2)", "a (3)"]
