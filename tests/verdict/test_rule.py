"""The judge, and the rule that follows it."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus, papers, prose

import stylonet
from stylonet import Corpus, attribute
from stylonet.network.perceptron import Network
from stylonet.reporting import trust, wording
from stylonet.verdict.examiner import Ratios
from stylonet.verdict.judge import WEIGHED, Judge
from stylonet.verdict.rule import Rule


def test_the_judge_by_hand():
    """The start is 2 c, and the first score weighs 1 + c. The second is missing, and the third has
    never been over 1."""
    inputs = np.zeros((1, WEIGHED + 1))
    inputs[0, [0, 1, 2, -1]] = 0.5, np.nan, 7, 0.25
    scaling = np.tile([[-1.0], [1], [0], [1]], WEIGHED + 1)
    weights, biases = np.zeros((1, 2, WEIGHED + 2)), np.zeros((1, WEIGHED + 2))
    weights[0, 0, [0, 2]], biases[0, 2:5] = (2, 1), 1
    judge = Judge(scaling, Network([weights], [biases], "relu"), *[np.zeros(0)] * 3, {})
    assert judge.weigh(inputs).log_ratios == pytest.approx([0.5 + 1.25 * 0.5 + 1])


@pytest.mark.parametrize(
    ("runner_up", "stranger", "highest", "words", "opened", "closed"),
    [
        (9, 9, 9, 500, "named", "named"),
        (4, 9, 9, 500, "named", "close_call"),
        (2, 9, 9, 500, "close_call", "close_call"),
        (9, 2.9, 2.9, 500, "stranger", "named"),
        (9, 0.01, 0.05, 500, "unlike", "named"),
        (9, 0.01, 0.5, 500, "stranger", "named"),  # another candidate fits better
        (9, 0.01, 0.01, 99, "too_short", "too_short"),
    ],
)
def test_the_table_of_reasons(runner_up, stranger, highest, words, opened, closed):
    ratios = Ratios(*(np.array([x]) for x in (0, 0, 1, 0, runner_up, stranger, highest, False)))
    found = [Rule.of(True, 100, c, 2).causes(ratios, np.array([words]))[0] for c in (False, True)]
    assert found == [opened, closed]
    assert Rule.of(False, 100, False, 2).causes(ratios, np.array([words]))[0] == "unvalidated"


def test_the_verdict_follows_from_the_two_ratios_alone(federalist_model, federalist):
    asked = [d.text.split() for d in federalist.documents if not d.author]
    fates = set()
    for v in attribute(
        federalist_model, [" ".join(w[:n]) for w in asked for n in (200, 600, 2000)]
    ):
        strong = min(v.likelihood_ratio, v.likelihood_ratio_vs_stranger) >= 3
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
    tests[..., :2] = 400, 28
    model = replace(federalist_model, judge=replace(federalist_model.judge, tests=tests))
    (sentence,) = trust.strangers_named(model, attribute(model, federalist.documents[50]))
    assert "7% of 400 texts by strangers" in sentence


def reprint(text):
    return text.replace(";", ":").replace(", ", " -- ").replace(" and ", ", and ")


def test_an_editions_punctuation_earns_few_names(federalist):
    """Madison and the strangers come from one editor, and Hamilton from another."""
    madison = [replace(d, text=reprint(d.text)) for d in papers(federalist, "Madison")[:10]]
    model = stylonet.fit(Corpus(papers(federalist, "Hamilton")[::5] + madison))
    others = papers(federalist, "Jay") + papers(federalist, "Hamilton")[2::5]
    verdicts = attribute(model, [reprint(d.text) for d in others])
    assert sum(v.verdict == "Madison" for v in verdicts) <= 2


@pytest.mark.parametrize(("closed", "needed"), [(False, (3, 10)), (True, (10, 3))])
def test_many_parts_raise_the_ratio_that_decides(closed, needed):
    rule = Rule.of(True, 0, closed, 2).among(10)
    assert (rule.over_runner_up, rule.over_stranger) == needed
