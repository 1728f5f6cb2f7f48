"""The home case, against the scholarly consensus and the published studies."""

from dataclasses import replace

import pytest
from helpers import read_csv, results

import stylonet
from stylonet.analyses import federalist_64

TWELVE = [f"federalist_{n}" for n in (*range(49, 59), 62, 63)]


def judged(federalist, **settings):
    model = stylonet.fit(federalist, **settings)
    verdicts = {v.name: v for v in stylonet.attribute(model, federalist)}
    return model.validation.scores["network"].correct, verdicts


def test_the_default_run(federalist_run):
    found = results(federalist_run)
    texts = {text["name"]: text for text in found["texts"]}
    assert found["validation"]["network"]["correct"] >= 64
    for method in ("network", "mosteller_wallace"):
        assert {texts[name]["methods"][method] for name in TWELVE} == {"Madison"}
    assert sum(texts[name]["verdict"] == "Madison" for name in TWELVE) >= 10
    assert not any(texts[name]["mixed"] for name in TWELVE)
    assert "Hamilton" not in {texts[name]["verdict"] for name in TWELVE}
    no_64 = texts["federalist_64"]
    assert (no_64["verdict"], no_64["nearest"], "Jay" in no_64["explanation"]) == (
        None,
        "Jay",
        True,
    )
    assert no_64["likelihood_ratio_vs_stranger"] < 1


def test_the_default_run_validates_its_verdicts(federalist_run):
    found = results(federalist_run)
    assert found["reference"].startswith(("en-essays1700", "en-pamphlets1780"))
    rates = {r["words"]: r for r in found["checks"]["verdicts"]}
    assert rates[200]["named"] < rates[500]["named"] < rates[2000]["named"]
    assert max(r["misnamed"] + r["excluded"] for r in rates.values()) <= 0.04
    assert (rates[500]["others"], rates[500]["others_named"] <= 0.1) == (10, True)


def test_jay_gets_no_name_when_he_is_left_out(federalist):
    hidden = [replace(d, author=None) if d.author == "Jay" else d for d in federalist.documents]
    _, verdicts = judged(replace(federalist, documents=hidden), model={"seeds": 1})
    assert {verdicts[f"federalist_{n:02}"].verdict for n in (2, 3, 4, 5, 64)} == {None}


def test_the_joint_papers_are_marked(federalist_run):
    texts = {text["name"]: text for text in results(federalist_run)["texts"]}
    assert [name[-2:] for name, text in texts.items() if text["joint"]] == ["18", "19", "20"]


def test_the_evidence_finds_the_known_markers(federalist_run):
    terms = {row["term"] for row in read_csv(federalist_run / "evidence.csv")}
    assert {"upon", "on", "by", "there"} <= terms


def test_jay_as_a_third_candidate(federalist):
    _, verdicts = judged(federalist, experiment="federalist_64")
    assert (verdicts["federalist_64"].choice, verdicts["federalist_64"].nearest) == ("Jay", "Jay")
    assert verdicts["federalist_64"].verdict in (None, "Jay")


def test_no_64_speaks_for_jay_as_a_third_candidate(federalist):
    _, verdicts = judged(federalist, experiment="federalist_64")
    assert verdicts["federalist_64"].likelihood_ratio_vs_stranger > 1


def test_tweedie(federalist):
    correct, verdicts = judged(federalist, experiment="tweedie")
    assert correct >= 62
    assert {verdicts[name].choice for name in TWELVE} == {"Madison"}
    assert verdicts["federalist_64"].verdict is None


@pytest.mark.parametrize("settings", [{"feature": "bigrams"}, {"experiment": "kjell"}])
def test_letter_pairs(federalist, settings):
    correct, verdicts = judged(federalist, **settings)
    assert correct >= 60
    assert "Hamilton" not in {verdicts[name].verdict for name in TWELVE}
    assert verdicts["federalist_64"].verdict is None


def test_taylors_ratios_cannot_part_these_authors(federalist):
    _, verdicts = judged(federalist, feature="taylor_ratios")
    assert {v.reason for v in verdicts.values()} == {"unvalidated"}


def test_the_study_of_no_64(federalist):
    rows = federalist_64.run(federalist).tables["study"]
    ours = [row["stylonet"] for row in rows]
    assert ours[:5] == pytest.approx([1.7685, 1.6090, 1.5346, 1.5372, 1.8461], abs=0.08)
    assert ours[5:] == pytest.approx([3434.685, 1907.599], rel=0.03)
    assert min(rows[:5], key=lambda row: row["stylonet"])["group"] == "Jay"
