"""Spelling, quotation and repetition must not decide."""

import re
from dataclasses import replace

import pytest
from helpers import old, papers, read_csv

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.audit.audit import audit
from stylonet.findings import copies


@pytest.mark.parametrize("reference", ["auto", "none"])
def test_an_old_edition_earns_no_name_and_costs_no_choice(federalist, reference):
    hamilton, madison = papers(federalist, "Hamilton"), papers(federalist, "Madison")
    known = hamilton[:40:5] + [replace(d, text=old(d.text)) for d in madison[:8]]
    model = stylonet.fit(Corpus(known), reference=reference)
    verdicts = attribute(model, [*(old(d.text) for d in hamilton[41:47]), *madison[8:]])
    plain = stylonet.fit(Corpus(hamilton[:40:5] + madison[:8]), reference=reference)
    expected = attribute(plain, [*hamilton[41:47], *madison[8:]])
    assert [v.choice for v in verdicts] == [v.choice for v in expected]
    assert "Madison" not in {v.verdict for v in verdicts[:6]}


@pytest.mark.parametrize(("reference", "counts"), [("en-mail", True), ("en-essays1700", False)])
def test_spelling_is_evidence_only_where_the_writers_typed(federalist, reference, counts):
    hamilton, madison = papers(federalist, "Hamilton"), papers(federalist, "Madison")
    known = hamilton[:3] + [replace(d, text=old(d.text)) for d in madison[:3]]
    model = stylonet.fit(Corpus(known), "frequent_words", reference=reference)
    plain, respelt = attribute(model, [hamilton[9].text, old(hamilton[9].text)])
    assert (respelt.probabilities["Madison"] > plain.probabilities["Madison"] + 0.1) == counts


def test_readers_are_shown_words_as_written(federalist_model, federalist):
    text = old(federalist.documents[50].text) + " It is one of ten."
    (v,) = attribute(federalist_model, text)
    assert v.text == Document("", text).text
    written = set(
        re.findall(r"[\w']+", " ".join([text, *(d.text for d in federalist.documents)]).lower())
    )
    clues = [*v.evidence.clues, *v.stranger_evidence.clues]
    assert {word for c in clues for word in re.findall(r"[\w']+", c.term.lower())} <= written


def test_the_rates_in_the_evidence_can_be_checked(federalist_run, federalist):
    rows = [r for r in read_csv(federalist_run / "evidence.csv") if r["against"] == "runner_up"]
    text = " ".join(d.text for d in papers(federalist, "Madison")).lower()
    words = re.findall(r"[a-z']+", text)
    rows = [r for r in rows if r["choice"] == "Madison" and r["term"].isalpha()]
    assert len(rows) > 50
    for row in rows:
        counted = 1000 * words.count(row["term"].lower()) / len(words)
        assert float(row["choice_rate"]) == pytest.approx(counted, rel=0.1, abs=0.11)


def test_a_quotation_is_set_aside_and_listed(federalist_model, federalist, tmp_path):
    own, quoted = federalist.documents[50].text.split(), federalist.documents[20].text.split()
    text = " ".join([*own[:700], *old(" ".join(quoted[300:700])).split(), *own[700:]])
    plain, quoting = verdicts = attribute(federalist_model, [" ".join(own), text])
    assert (quoting.choice, quoting.words) == (plain.choice, pytest.approx(plain.words, abs=40))
    assert not plain.cleaning.quotations
    stylonet.report(federalist_model, verdicts, tmp_path)
    (row,) = read_csv(tmp_path / "quotations.csv")
    assert (row["source"], int(row["words"])) == ("federalist_21", pytest.approx(400, abs=40))


def test_a_passage_in_two_candidates_texts_is_neithers(federalist):
    hamilton, madison = papers(federalist, "Hamilton")[:2], papers(federalist, "Madison")[:2]
    passage = " ".join(hamilton[0].text.split()[200:400])
    case = audit(
        Corpus([*hamilton, madison[0], replace(madison[1], text=f"{madison[1].text} {passage}")])
    )
    assert not any(passage[300:500] in d.text for d in case.known)


def test_repeated_text_counts_once(federalist_model, federalist):
    (v,) = attribute(federalist_model, " ".join(federalist.documents[50].text.split()[:60] * 35))
    assert (v.reason, v.words) == ("too_short", pytest.approx(60, abs=3))


def test_a_passage_that_a_writer_reuses_cannot_cross_a_fold(federalist):
    hamilton, madison = papers(federalist, "Hamilton")[:2], papers(federalist, "Madison")[:2]
    passage = " ".join(hamilton[0].text.split()[200:400])
    again = replace(hamilton[1], text=f"{hamilton[1].text} {passage}")
    case = audit(Corpus([hamilton[0], again, *madison]))
    assert not any(passage[300:500] in d.text for d in case.known)


def test_a_partial_copy_is_still_called_one(federalist):
    known = papers(federalist, "Hamilton")[:2] + papers(federalist, "Madison")[:2]
    text = " ".join(known[0].text.split()[:1200] + federalist.documents[50].text.split()[:300])
    case = audit(Corpus(known))
    verdicts = attribute(stylonet.fit(Corpus(known), "frequent_words"), Document("copy", text))
    assert copies(case, verdicts)[0] == {"copy": known[0].name}
