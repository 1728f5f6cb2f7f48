"""A name needs other writers of the candidate's kind."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import papers, results, write_folders

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.features.counts import Counts
from stylonet.storage.models import load_judge
from stylonet.verdict.kinship import Kinship
from stylonet.verdict.peers import BASES, basis_of


@pytest.mark.parametrize(
    ("stated", "fit", "in_case", "basis"),
    [
        (False, 1, 0, "library"),
        (False, -1, 0, "none"),
        (False, -1, 2, "case"),
        (False, np.nan, 1, "case"),
        (True, -1, 0, "stated"),  # the user's word settles a doubt
        (True, -3, 0, "none"),
        (True, -3, 1, "case"),
    ],
)
def test_what_a_ratio_rests_on(stated, fit, in_case, basis):
    passes = {"library": 0, "stated": -2}
    assert BASES[basis_of(stated, np.array([fit]), np.array([in_case]), passes)[0]] == basis


def test_the_shipped_bars_keep_to_the_policy():
    judge = load_judge()
    *with_peers, without = judge.bars
    assert np.isinf(without).all() and np.min(with_peers) >= 3
    assert (np.diff(with_peers) <= 0).all()
    assert judge.tests[..., 1].max() <= 0.03


def test_the_federalists_have_peers_in_the_library(federalist_run):
    assert {text["peers"] for text in results(federalist_run)["texts"]} == {"library"}


@pytest.fixture(scope="module")
def misfit(federalist):
    """Essays, beside a reference that is said to be of their kind and is not."""
    return stylonet.fit(Corpus(papers(federalist, "Madison")[:10]), reference="en-drama")


def test_a_reference_that_plainly_does_not_fit_counts_as_none(misfit, federalist, tmp_path):
    verdicts = attribute(misfit, papers(federalist, "Madison")[10:] + papers(federalist, "Jay"))
    assert {(v.verdict, v.peers) for v in verdicts} == {(None, "none")}
    assert max(v.likelihood_ratio_vs_stranger for v in verdicts) == 1
    assert "consistent with Madison" in verdicts[0].explanation
    assert "other writers of the same time and genre" in verdicts[0].explanation
    stylonet.report(misfit, verdicts, tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "plainly does not fit" in page and "support for Madison" not in page


def test_the_cases_own_writers_can_be_the_peers(federalist):
    model = stylonet.fit(federalist, "frequent_words", reference="none")
    assert model.peers == {"Hamilton": "case", "Madison": "case"}
    assert model.examiner.bars.min() >= model.judge.bars[BASES.index("case"), -1]


def test_train_and_predict_give_one_answer(command, federalist, tmp_path):
    known = papers(federalist, "Hamilton")[:4] + papers(federalist, "Madison")[:4]
    asked = [Document(d.name, d.text) for d in federalist.documents[48:51]]
    write_folders(tmp_path / "c", known + asked)
    assert command("train", "corpus=c", "feature=frequent_words", "hydra.run.dir=t") == 0
    assert (
        command("predict", "run=t", f"texts=c/unknown/{asked[1].name}.txt", "hydra.run.dir=p") == 0
    )
    trained, (predicted,) = results(tmp_path / "t")["texts"][1], results(tmp_path / "p")["texts"]
    assert (predicted["verdict"], predicted["peers"]) == (trained["verdict"], trained["peers"])
    for field in ("likelihood_ratio", "likelihood_ratio_vs_stranger"):
        assert predicted[field] == pytest.approx(trained[field], rel=1e-4)


def borrowing(text, source, rng):
    """Five of another's words after every twenty."""
    own, theirs = text.split(), source.split()
    starts = rng.integers(len(theirs) - 5, size=len(own) // 20)
    return " ".join(
        " ".join(own[20 * i : 20 * i + 20] + theirs[at : at + 5]) for i, at in enumerate(starts)
    )


def test_no_stretch_is_named_for_a_writer_whose_phrases_the_text_borrows(
    federalist_model, federalist
):
    """The model is told that Madison never repeats himself, so any of his phrases is borrowed."""
    cleaner = federalist_model.cleaner
    phrases = replace(cleaner.phrases, usual=np.array([1, 1e-3]))
    wary = replace(federalist_model, cleaner=replace(cleaner, phrases=phrases))
    text = f"{federalist.documents[50].text} {federalist.documents[63].text}"
    (plain,), (borrowed,) = attribute(federalist_model, text), attribute(wary, text)
    assert plain.rolling.stretches[0].hand == "Madison"
    first = borrowed.rolling.stretches[0]
    assert (first.hand, first.likelihood_ratio_vs_stranger > borrowed.bar) == (
        "an unnamed hand",
        True,
    )


def test_a_part_too_short_to_show_that_it_borrows_gets_no_name(federalist_model, federalist):
    words = " ".join(d.text for d in federalist.documents[48:51]).split()
    parts = [" ".join(words[1200 * i : 1200 * i + 1200]) for i in range(3)]
    his = " ".join(d.text for d in papers(federalist, "Madison"))
    last = borrowing(papers(federalist, "Jay")[0].text * 3, his, np.random.default_rng(0))
    cleaner = federalist_model.cleaner
    phrases = replace(cleaner.phrases, usual=np.array([1, 0.02]))
    wary = replace(federalist_model, cleaner=replace(cleaner, phrases=phrases))
    book = "".join(f"Letter {i}\n{part}\n" for i, part in enumerate([*parts, last], 1))
    (v,) = attribute(wary, stylonet.Document("book", book))
    assert "Madison" in {alone.verdict for alone in attribute(wary, parts)}
    assert [b.author for b in v.cleaning.borrowings] == ["Madison"]
    assert [section.verdict for section in v.sections] == [None] * 4


def test_borrowed_phrases_are_set_aside_and_earn_no_name(federalist):
    hamilton, madison = papers(federalist, "Hamilton"), papers(federalist, "Madison")
    model = stylonet.fit(Corpus(hamilton[:2] + madison[:2]), "frequent_words")
    his = " ".join(d.text for d in madison[:2])
    imitation = borrowing(papers(federalist, "Jay")[0].text, his, np.random.default_rng(0))
    imitated, *own = attribute(model, [imitation, *madison[2:]])
    assert (imitated.verdict, "borrows phrases from Madison" in imitated.explanation) == (
        None,
        True,
    )
    assert "machine" not in imitated.explanation
    assert sum(bool(v.cleaning.borrowings) for v in own) <= 1


def test_a_run_gives_every_input_that_the_judge_reads(federalist_model, federalist):
    """One that is absent would silently count as its mean."""
    examiner = federalist_model.examiner
    counts = Counts([federalist.documents[48].text])
    scores = examiner.scorer.score(counts, counts.first[:-1], counts.sizes)
    inputs = examiner.inputs(scores, np.array([1]))
    kinship = Kinship.of(examiner.scorer.likeness)
    judge = examiner.judge
    for fusion, given in (
        (judge.stranger, inputs),
        (judge.elsewhere, inputs),
        (judge.kind, kinship.with_kinds),
        (judge.peer, kinship.with_others),
    ):
        assert {*fusion.scores, *fusion.conditions} <= set(given)
