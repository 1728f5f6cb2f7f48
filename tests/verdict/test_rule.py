"""The judge, and the rule that follows it."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import ROOT, corpus, papers, prose

import stylonet
from stylonet import Corpus, attribute
from stylonet.network.perceptron import Network
from stylonet.reporting import peers, wording
from stylonet.verdict.examiner import Ratios
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.rule import Rule, hold_among

MANUAL = "".join(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))


def test_a_fusion_by_hand():
    """The start is 2 c, and the first score weighs 1 + c. The second is missing, and the third has
    never been over 1."""
    inputs = {name: np.array([x]) for name, x in {"first": 0.5, "third": 7, "c": 0.25}.items()}
    scaling = np.tile([[-1.0], [1], [0], [1]], 4)
    network = Network([np.array([[[2.0, 1, 0, 0]]])], [np.array([[0.0, 1, 1, 1]])], "relu")
    fusion = Fusion(["first", "second", "third"], ["c"], scaling, network)
    assert fusion.log_odds(inputs) == pytest.approx([0.5 + 1.25 * 0.5 + 1])


def ratios(**changes):
    usual = dict.fromkeys(Ratios._fields, 9) | {"best": 0, "bar": 3, "elsewhere": False}
    return Ratios(**{name: np.array([value]) for name, value in (usual | changes).items()})


@pytest.mark.parametrize(
    ("changes", "words", "opened", "closed"),
    [
        ({}, 500, "named", "named"),
        ({"runner_up": 4}, 500, "named", "close_call"),
        ({"runner_up": 2}, 500, "close_call", "close_call"),
        ({"by_words": 0.9}, 500, "marks", "marks"),
        ({"stranger": 2.9}, 500, "stranger", "named"),
        ({"bar": 10}, 500, "stranger", "named"),
        ({"stranger": 100, "bar": np.inf}, 500, "no_peers", "named"),
        ({"stranger": 0.01, "highest": 0.05}, 500, "unlike", "named"),
        ({"stranger": 0.01, "highest": 0.05, "bar": np.inf}, 500, "unlike", "named"),
        ({"stranger": 0.01, "highest": 0.05, "elsewhere": True}, 500, "elsewhere", "named"),
        ({"stranger": 0.01, "highest": 0.5}, 500, "stranger", "named"),  # another fits better
        ({"stranger": 0.01, "highest": 0.01}, 99, "too_short", "too_short"),
    ],
)
def test_the_table_of_reasons(changes, words, opened, closed):
    given = ratios(**changes), np.array([words])
    assert [Rule.of(True, 100, c, 2).causes(*given)[0] for c in (False, True)] == [opened, closed]
    assert Rule.of(False, 100, False, 2).causes(*given)[0] == "unvalidated"


def test_the_verdict_follows_from_the_two_ratios_alone(federalist_model, federalist):
    asked = [d.text.split() for d in federalist.documents if not d.author]
    fates = set()
    for v in attribute(
        federalist_model, [" ".join(w[:n]) for w in asked for n in (200, 600, 2000)]
    ):
        strong = v.likelihood_ratio >= 3 and v.likelihood_ratio_vs_stranger >= v.bar >= 3
        assert bool(v.verdict) == (strong and v.cause not in ("mixed", "too_short"))
        assert v.reason != "none_of_them" or v.likelihood_ratio_vs_stranger <= 1 / 20
        assert 1 / 100 <= v.likelihood_ratio_vs_stranger <= 100
        fates.add(strong)
    assert fates == {True, False}


def test_closed_asks_only_the_first_question_and_two_works_each_can_answer_it():
    strangers = [prose(f"Stranger {i}") for i in range(12)]
    letters = corpus(texts=2, words=1500)
    models = [stylonet.fit(letters, "frequent_words", closed=closed) for closed in (False, True)]
    opened, closed = (attribute(model, strangers) for model in models)
    assert [v.verdict for v in attribute(models[1], letters)] == ["Ash", "Birch"]
    assert [bool(v.verdict) for v in closed] == [v.likelihood_ratio >= 5 for v in closed]
    assert sum(bool(v.verdict) for v in closed) > sum(bool(v.verdict) for v in opened)
    assert "none_of_them" not in {v.reason for v in closed}
    assert ["assumed" in wording.rule(model) for model in models] == [False, True]


def test_the_report_quotes_the_judges_tests(federalist_model, federalist):
    tests = np.zeros_like(federalist_model.judge.tests)
    tests[...] = 400, 0.07
    model = replace(federalist_model, judge=replace(federalist_model.judge, tests=tests))
    (sentence,) = peers.strangers_named(model, attribute(model, federalist.documents[50]))
    assert "7.0% of 400 texts by strangers" in sentence


def reprint(text):
    return text.replace(";", ":").replace(", ", " -- ").replace(" and ", ", and ")


def test_an_editions_punctuation_earns_few_names(federalist):
    """Madison and the strangers come from one editor, and Hamilton from another."""
    madison = [replace(d, text=reprint(d.text)) for d in papers(federalist, "Madison")[:10]]
    model = stylonet.fit(Corpus(papers(federalist, "Hamilton")[::5] + madison))
    others = papers(federalist, "Jay") + papers(federalist, "Hamilton")[2::5]
    verdicts = attribute(model, [reprint(d.text) for d in others])
    assert sum(v.verdict == "Madison" for v in verdicts) <= 2


def test_even_in_a_closed_case_punctuation_seldom_decides(federalist):
    madison = [replace(d, text=reprint(d.text)) for d in papers(federalist, "Madison")[:10]]
    model = stylonet.fit(Corpus(papers(federalist, "Hamilton")[::5] + madison), closed=True)
    verdicts = attribute(model, [reprint(d.text) for d in papers(federalist, "Hamilton")[2::5]])
    assert sum(v.verdict == "Madison" for v in verdicts) <= 1


@pytest.mark.parametrize(
    ("margins", "held"),
    [
        ([4, 0, 0, 0], [True, False, False, False]),
        ([3.9, 0, 0, 0], [False] * 4),
        ([2, 1.2, 2, 0], [True, False, True, False]),
        ([1] * 37, [True] * 37),
    ],
)
def test_among_n_parts_the_k_best_hold_at_n_over_k(margins, held):
    assert hold_among(np.array(margins)).tolist() == held


def test_a_ratio_goes_to_1_as_the_words_run_out(federalist_model, federalist):
    words = " ".join(d.text for d in papers(federalist, "Jay")).split()
    texts = [" ".join(words[at : at + 5]) for at in range(0, 3000, 50)]
    for v in attribute(federalist_model, texts):
        assert v.likelihood_ratio < 2 and 1 / 2 < v.likelihood_ratio_vs_stranger < 2


def test_a_strangers_half_is_marked(federalist_model, federalist):
    """The other half is prose of another kind: this project's manual."""
    manual = " ".join(re.findall(r"(?m)^[A-Za-z].{60,}$", MANUAL)).split()[:1200]
    (v,) = attribute(
        federalist_model, " ".join(federalist.documents[50].text.split()[:1200] + manual)
    )
    assert (v.verdict, [s.hand for s in v.rolling.stretches][1:]) == (None, ["another hand"])
    assert abs(v.rolling.changes[0].word - 1200) <= 300


def test_in_a_closed_case_no_stretch_is_a_strangers(model):
    closed = replace(model, rule=replace(model.rule, closed=True))
    text = f"{prose('Ash', 1500, 99)} {prose('Birch', 1500, 99)}"
    # Against a stranger, this judge finds every text unlike the candidates.
    network = closed.judge.stranger.network
    biases = [network.biases[0], network.biases[1] - 50 * np.eye(network.biases[1].shape[1])[0]]
    stranger = replace(closed.judge.stranger, network=replace(network, biases=biases))
    (v,) = attribute(replace(closed, judge=replace(closed.judge, stranger=stranger)), text)
    assert [stretch.hand for stretch in v.rolling.stretches] == ["Ash", "Birch"]
    assert v.cause == "mixed"
