"""One candidate: did this author write it?"""

import numpy as np
import pytest
from helpers import known, papers, prose, read_csv, results, write, write_folders
from scipy import sparse

import stylonet
from stylonet import Corpus, InputError, attribute
from stylonet.baselines.imposters import Imposters
from stylonet.features.ngrams import Table
from stylonet.reporting.wording import support

OTHERS = known([f"Writer {name}" for name in "ABCDEFGHIJKL"], 2, 1200)


@pytest.fixture(scope="module")
def reference():
    return stylonet.pretrain(Corpus(OTHERS))


@pytest.mark.parametrize("texts", [1, 3])
def test_the_author_is_named_and_strangers_are_not(reference, texts):
    model = stylonet.fit(Corpus(known(["Ash"], texts, 1500)), reference=reference)
    own = attribute(model, [prose("Ash", 1000, 50 + i) for i in range(5)])
    strangers = attribute(model, [prose(f"Stranger {i}", 1000) for i in range(10)])
    assert sum(v.verdict == "Ash" for v in own) >= (5 if texts > 1 else 3)
    assert sum(bool(v.verdict) for v in strangers) <= 1
    assert min(v.scores["imposters"]["Ash"] for v in own) > 0.9
    assert (own[0].runner_up, own[0].likelihood_ratio) == (None, None)
    assert model.validation.scores["network"].auc == 1


ONE_TEXT = pytest.param(1, marks=pytest.mark.xfail(reason="Cllr is 0.53"))


@pytest.mark.parametrize("texts", [ONE_TEXT, 3])
def test_the_held_out_ratios_cost_little(reference, texts):
    model = stylonet.fit(Corpus(known(["Ash"], texts, 1500)), reference=reference)
    assert model.validation.scores["network"].cllr < 0.5


def test_one_author_among_several_is_verified_against_the_rest(federalist):
    hidden = papers(federalist, "Madison")[::3] + papers(federalist, "Hamilton")[::5]
    model = stylonet.fit(
        Corpus([d for d in federalist.documents if d not in hidden]), authors=["Madison"]
    )
    verdicts = attribute(model, hidden)
    assert model.outsiders == ("Hamilton", "Jay")
    assert {v.verdict for v in verdicts[5:]} == {None}
    ratios = [v.likelihood_ratio_vs_stranger for v in verdicts]
    assert np.median(ratios[:5]) > 1 > np.median(ratios[5:])


def test_alone_hardly_any_close_colleagues_text_gets_his_name(federalist):
    """Beside other essayists, all the Federalist looks alike."""
    model = stylonet.fit(Corpus(papers(federalist, "Madison")))
    verdicts = attribute(model, papers(federalist, "Hamilton")[::3] + papers(federalist, "Jay"))
    assert sum(bool(v.verdict) for v in verdicts) <= 1


def test_without_other_writers_it_says_what_to_add():
    with pytest.raises(InputError, match=r"verify Ash.*reference=FOLDER.*8 writers.*2,000 words"):
        stylonet.fit(Corpus(known(["Ash"])), reference="none")


def test_a_pan_problem_runs_as_it_lies(command, tmp_path, capsys):
    write_folders(tmp_path / "others", OTHERS)
    write(tmp_path / "p" / "known01.txt", prose("Ash", 1500))
    write(tmp_path / "p" / "unknown.txt", prose("Ash", 1100, 9))
    assert command("train", "corpus=p", "reference=others", "hydra.run.dir=run") == 0
    assert "support for the author" in capsys.readouterr().out
    found = results(tmp_path / "run")
    (text,) = found["texts"]
    assert (text["name"], text["verdict"]) == ("unknown", "the author")
    assert [name[:6] for name in text["neighbours"]] == ["the au", *["Writer"] * 5]
    assert {"network", "imposters"} == set(found["validation"])
    assert (tmp_path / "run" / "figures" / "tippett.pdf").exists()
    assert {row["against"] for row in read_csv(tmp_path / "run" / "evidence.csv")} == {"stranger"}

    assert command("predict", "run=run", "texts=p/unknown.txt", "hydra.run.dir=again") == 0
    (again,) = results(tmp_path / "again")["texts"]
    for rounded in ("neighbours", "likelihood_ratio_vs_stranger"):
        assert again.pop(rounded) == pytest.approx(text.pop(rounded), abs=1e-4)
    assert [n["writer"] for n in again.pop("closest")] == [n["writer"] for n in text.pop("closest")]
    assert again == text


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        (1.5, "no support either way"),
        (5, "weak support for Ash"),
        (99, "moderate support for Ash"),
        (100, "moderately strong support for Ash"),
        (1 / 20, "moderate support for another writer"),
    ],
)
def test_the_verbal_scale(ratio, words):
    v = stylonet.Verdict(
        "x", 1, None, None, "", methods={"network": "Ash"}, likelihood_ratio_vs_stranger=ratio
    )
    assert support(v) == words


def test_imposters_by_hand():
    """The text agrees with the author on half of the terms, and with the imposter on the others."""
    terms, high, low = (
        [str(i) for i in range(400)],
        np.tile([3.0, 1.0], 100),
        np.tile([1.0, 3.0], 100),
    )
    method = Imposters.fit(terms, np.hstack([high, high])[None], np.hstack([low, low])[None])
    texts = np.array([[*high, *high], [*high, *low], [*low, *low]])
    scores = method.scores(Table(sparse.csr_array(texts), terms)).ravel()
    assert scores == pytest.approx([1, 0.5, 0], abs=0.12)
