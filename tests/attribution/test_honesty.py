"""Statements that a reviewer would check, on real prose: random words hide the faults."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import calibrated, known, papers, prose, read_csv, results, write

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.attribution.clues import Clue
from stylonet.features.passages import Passages
from stylonet.reporting import trust, wording
from stylonet.reporting.accounts import account
from stylonet.reporting.passages import highlight, verse_lines

QUICK = {"model": {"seeds": 1}, "feature": {"families": ["phrases"]}}


def test_the_accounts_add_up_to_the_ratios(federalist_model, federalist):
    texts = [" ".join(d.text.split()[:n]) for d in federalist.documents[48:54] for n in (150, 900)]
    support = federalist_model.calibration.tempering
    for v in attribute(federalist_model, texts):
        for e in (v.evidence, v.stranger_evidence):
            shown = [line.push for line in account(e, v.document)]
            assert sum(shown) == pytest.approx(e.log_odds, abs=1e-4)
        sure = 1 / (1 + np.exp(-v.evidence.log_odds))
        assert v.probabilities[v.choice] == pytest.approx((support * sure + 1) / (support + 2))
        bounded = np.clip(np.exp(v.stranger_evidence.log_odds), 1 / 100, 100)
        assert v.likelihood_ratio_vs_stranger == pytest.approx(bounded)


def test_clues_are_words_and_a_scarce_one_says_so(federalist_run):
    rows = read_csv(federalist_run / "evidence.csv")
    assert not [
        row["term"] for row in rows if {"‹Name›", "W", "t", "s", "-"} & set(row["term"].split())
    ]
    upon = [
        row
        for row in rows
        if row["term"] == "upon" and row["choice"] == "Madison" and row["rate"] == "0.0"
    ]
    assert upon and {row["scarce"] for row in upon} == {"True"}
    pieces = highlight("First: second", [Clue(":", "phrases", 1.0, 0.1, (), scarce=True)])
    assert (":", "scarce") in pieces


def test_every_clue_can_be_checked_against_its_rates(federalist_model, federalist):
    authors = federalist_model.authors
    for v in attribute(federalist_model, federalist):
        pair = authors.index(v.choice), authors.index(v.runner_up)
        for evidence, (ours, theirs) in ((v.evidence, pair), (v.stranger_evidence, (0, 1))):
            assert len(evidence.clues) > 10
            for c in evidence.clues:
                favoured = c.author_rates[ours] > c.author_rates[theirs]
                assert (c.push > 0) == (favoured != c.scarce)


def test_a_word_masked_as_a_name_is_not_called_absent(federalist_model, federalist):
    paper = federalist.documents[51].text
    plain, titled = attribute(federalist_model, [paper, f"{paper} He went to Upon."])
    assert "upon" in [c.term for c in plain.evidence.clues if not c.rate]
    assert "upon" not in [c.term for c in titled.evidence.clues if not c.rate]


def test_length_does_not_choose_the_author():
    """The scores part two authors alike at every length, but only one has long texts."""
    rng = np.random.default_rng(0)
    labels, words = np.repeat([0, 1, 1], 200), np.repeat([100, 100, 3000], 200)
    lean = (0.1 - 0.2 * labels) + rng.normal(0, 0.1, 600)
    rows, works = np.arange(600), np.arange(600) // 20
    passages = Passages(rows, rows, words, words, rows, labels, works)
    fitted = calibrated(np.stack([lean, -lean], axis=1)[:, None], passages)
    logits = fitted.logits(np.zeros((1, 1, 2)), np.array([3000]))
    assert fitted.probabilities(logits)[0] == pytest.approx([0.5, 0.5], abs=0.1)


def test_an_author_with_one_work_is_not_lost_to_one_with_many(federalist):
    jay, hamilton = papers(federalist, "Jay"), papers(federalist, "Hamilton")
    model = stylonet.fit(Corpus([jay[0], *hamilton[:40:8]]), **QUICK)
    verdicts = attribute(model, [*jay[1:], *hamilton[44:47]])
    assert [v.choice for v in verdicts] == ["Jay"] * 3 + ["Hamilton"] * 3


def test_the_baselines_give_their_own_numbers(federalist_run):
    for text in results(federalist_run)["texts"]:
        for method, scores in text["scores"].items():
            best = max if method == "mosteller_wallace" else min
            assert best(scores, key=scores.get) == text["methods"][method]
        assert 0.5 < text["scores"]["delta"]["Madison"] < 1.2
        assert max(text["scores"]["mosteller_wallace"].values()) == pytest.approx(
            text["log_odds"]["mosteller_wallace"]
        )


@pytest.mark.parametrize("each", [4, 5])
def test_a_few_papers_each_validate(federalist, each):
    passed = 0
    for draw in range(4):
        rng = np.random.default_rng(draw)
        drawn = [
            d
            for a in ("Hamilton", "Madison")
            for d in rng.choice(papers(federalist, a), each, replace=False)
        ]
        passed += stylonet.fit(Corpus(drawn), **QUICK).validation.validated
    assert passed >= 3


def test_stretches_of_one_paper_are_one_work(federalist):
    model = stylonet.fit(Corpus([federalist.documents[n] for n in (5, 9)]), **QUICK)
    v = model.validation
    assert (v.tested_by, v.works, v.p_value >= 0.5) == ("stretch", 2, True)
    assert v.scores["network"].interval[0] < 0.5
    assert "too few to prove" in trust.summary(model)[0]


def test_short_texts_are_not_too_short_where_all_are_short():
    rng = np.random.default_rng(0)
    texts = [
        Document(str(i), prose(a, rng.integers(25, 45), i), a)
        for a in ("Ash", "Birch")
        for i in range(40)
    ]
    verdicts = attribute(
        stylonet.fit(Corpus(texts), **QUICK), [prose("Ash", n, 99 + n) for n in range(25, 45)]
    )
    assert "too_short" not in {v.reason for v in verdicts}


def test_a_mixed_text_gets_its_stretches_and_no_author(
    command, federalist, federalist_run, tmp_path
):
    first = federalist.documents[52].text.split()[:1500]
    stranger = prose("Stranger", 1500).split()
    for name, words in (("a", first + stranger), ("b", first)):
        write(
            tmp_path / "t" / f"{name}.txt",
            "\n".join(" ".join(words[i : i + 10]) for i in range(0, len(words), 10)),
        )
    model = stylonet.load(federalist_run)
    model = replace(
        model, cleaner=replace(model.cleaner, usual=None)
    )  # made-up words are no English
    stylonet.save(model, tmp_path / "m")
    assert command("predict", "run=m", "texts=t", "hydra.run.dir=run") == 0
    mixed, whole = results(tmp_path / "run")["texts"]
    assert (mixed["verdict"], mixed["mixed"], whole["mixed"], whole["changes"]) == (
        None,
        True,
        False,
        [],
    )
    before, after = read_csv(tmp_path / "run" / "stretches.csv")
    assert (before["hand"], after["hand"], before["opens_at"]) == (
        "Madison",
        "another hand",
        "line 1",
    )
    assert before["opening"].split() == first[:7]
    assert abs(int(after["opens_at"].split()[1]) - 151) <= 30


def test_the_window_is_a_setting():
    model = stylonet.fit(Corpus(known()), "frequent_words", window=800)
    short, long = attribute(model, [prose("Ash", n, 99) for n in (1200, 2000)])
    assert (short.rolling, np.diff(long.rolling.words)[0]) == (None, 400)


def test_verse_keeps_its_lines():
    verse = "The tide goes out upon the sand,\nAnd leaves the boats to lie;\n" * 3
    poem = Document("poem", verse)
    assert (
        "".join(piece for piece, _ in highlight(poem.text, [], verse_lines(poem))) == verse.strip()
    )
    assert not verse_lines(Document("prose", verse.lower()))


@pytest.mark.parametrize(
    ("value", "shown"),
    [(66, "at least 66"), (12.4, "12"), (2.97, "2.9"), (0.25, "1/4"), (1 / 66, "at most 1/66")],
)
def test_a_bounded_ratio_says_so(value, shown):
    assert wording.ratio(value, (1 / 66, 66)) == shown


def test_marks_are_named_and_set_as_in_a_text():
    shown = [wording.spelling(term, "phrases") for term in (":", "liege ,", ", my")]
    assert shown == ["colon (:)", "liege,", ", my"]


def test_no_number_is_in_scientific_notation():
    assert [wording.cell(x) for x in (2.22e-16, 3e-7, 0.00123456, 1.5)] == [
        "< 0.0001",
        "< 0.0001",
        "0.001235",
        "1.5",
    ]


def test_a_text_that_cannot_be_judged_gets_no_evidence(federalist_model, tmp_path):
    (v,) = verdicts = attribute(federalist_model, prose("Ash", 1500).replace("e", "\ufffd", 90))
    assert (v.cause, v.rolling, wording.support(v)) == ("odd", None, None)
    stylonet.report(federalist_model, verdicts, tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Log odds" not in page and "its style cannot be judged" in page
