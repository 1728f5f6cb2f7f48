"""The two questions, on real prose where it matters."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus, papers, prose
from scipy.stats import norm
from stylonet.attribution.strangers import StrangerModel

import stylonet
from stylonet import Corpus, attribute
from stylonet.features.passages import GRID
from stylonet.reporting import trust, wording


def test_with_equal_spreads_the_ratio_is_that_of_two_normal_curves():
    flat, two = np.ones(len(GRID)), np.ones(2)
    model = StrangerModel(
        0.5, two > 0, 0 * two, 2 * two, 0.1 * flat, 0.3 * flat, 0.1 * flat, 0.1 * flat
    )
    # The leads are (0.7 - 0.1 - 0.5 * (0.3 - 0.1)) / 2, and the other way round.
    leads = np.array([0.25, -0.05])
    expected = norm.logpdf(leads, 0.3, 0.1) - norm.logpdf(leads, 0, 0.1)
    assert model.log_ratios(np.array([[0.7, 0.3]]), np.array([500]))[0] == pytest.approx(expected)


def test_the_verdict_follows_from_the_two_ratios_alone(federalist_model, federalist):
    texts = [
        " ".join(d.text.split()[:n])
        for d in federalist.documents
        if not d.author
        for n in (150, 600, 2000)
    ]
    rule, fates = federalist_model.decision, set()
    for v in attribute(federalist_model, texts):
        strong = (
            v.likelihood_ratio >= rule.over_runner_up
            and v.likelihood_ratio_vs_stranger >= rule.over_stranger
        )
        assert bool(v.verdict) == (strong and v.cause != "mixed")
        assert v.reason != "none_of_them" or v.likelihood_ratio_vs_stranger <= rule.against
        assert rule.bounds[0] <= v.likelihood_ratio_vs_stranger <= rule.bounds[1]
        fates.add(strong)
    assert fates == {True, False}


def test_closed_asks_only_the_first_question():
    strangers = [prose(f"Stranger {i}") for i in range(12)]
    models = [stylonet.fit(corpus(), "frequent_words", closed=closed) for closed in (False, True)]
    opened, closed = (attribute(model, strangers) for model in models)
    assert [bool(v.verdict) for v in closed] == [v.likelihood_ratio >= 5 for v in closed]
    assert sum(bool(v.verdict) for v in closed) > sum(bool(v.verdict) for v in opened) + 3
    assert "none_of_them" not in {v.reason for v in closed}
    assert ["assumed" in wording.rule(model) for model in models] == [False, True]


def test_without_a_reference_few_works_cannot_rule_anyone_out():
    model = stylonet.fit(corpus(texts=2, words=1500), "frequent_words", reference="none")
    assert (model.reference, model.decision.bounds) == (None, (1 / 5, 5))
    (v,) = attribute(model, prose("Stranger", 1500))
    assert v.reason == "inconclusive"
    assert "none was asked for" in trust.other_writers(model)[0]


def reprint(text):
    return text.replace(";", ":").replace(", ", " -- ").replace(" and ", ", and ")


def test_an_edition_earns_no_name(federalist):
    """Madison and a stranger come from one editor, and Hamilton from another."""
    known = papers(federalist, "Hamilton")[::5] + [
        replace(d, text=reprint(d.text)) for d in papers(federalist, "Madison")[:10]
    ]
    model = stylonet.fit(Corpus(known), model={"seeds": 1})
    words = " ".join(
        d.text for d in papers(federalist, "Jay") + papers(federalist, "Hamilton")[2::5]
    ).split()
    strangers = [reprint(" ".join(words[at : at + 1000])) for at in range(0, 25_000, 1000)]
    verdicts = attribute(model, strangers)
    assert {v.choice for v in verdicts} == {"Madison"}  # the edition does sway the forced choice
    assert sum(v.verdict == "Madison" for v in verdicts) <= 2
    held_back = [v for v in verdicts if v.cause == "edition"]
    assert held_back and all(v.stranger_evidence.families["edition"] < 0 for v in held_back)
    assert max(v.likelihood_ratio_vs_stranger for v in held_back) < 3

    # Even where a candidate must have written it, the editor's marks do not say which.
    closed = replace(model, decision=replace(model.decision, closed=True))
    hamiltons = [reprint(d.text) for d in papers(federalist, "Hamilton")[2::5]]
    assert sum(v.verdict == "Madison" for v in attribute(closed, hamiltons)) <= 1
