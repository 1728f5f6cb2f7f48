"""Spelling, quotation and repetition must not decide."""

import re
from dataclasses import replace

import pytest
from helpers import papers, read_csv

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.audit.audit import audit
from stylonet.audit.spelling import Speller
from stylonet.findings import copies

OLD = [(r"\b([wb])e\b", r"\1ee"), (r"(?<=[a-z])v", "u"), (r"\bu", "v"), (" and ", " & ")]
OLD += [(r"ness\b", "nesse"), (r"(?<=\w\w)ed\b", "'d"), (r"\b(?=power|people)p", "P")]


def old(text):
    for pattern, replacement in OLD:
        text = re.sub(pattern, replacement, text)
    return text


@pytest.fixture(scope="module")
def speller(federalist):
    return Speller.fit([d.text for d in papers(federalist, "Hamilton")])


def test_two_editions_come_out_nearly_alike(speller, federalist):
    text = federalist.documents[9].text
    (plain, few), (mended, many) = speller.even(text), speller.even(old(text))
    assert sum(a != b for a, b in zip(plain.split(), mended.split(), strict=True)) < 30
    assert few.total() < 20 and many["haue", "have"] == len(re.findall(r"\bhave\b", text))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "It isn't so, and we can't say they're wrong.",
            "It is not so, and we cannot say they are wrong.",
        ),
        ("The Power of the People.", "the power of the people."),
        ("ὁ ἄνεμος τὴν θάλασσαν κινεῖ", "ο ανεμοσ την θαλασσαν κινει"),
        ("iuuenis uiuit", "juvenis vivit"),
    ],
)
def test_habits_of_editors(speller, one, other):
    assert speller.even(one)[0] == speller.even(other)[0]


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
    assert any(re.search("haue → have|have → haue", note) for note in model.notes)


def test_typed_texts_keep_their_spelling(federalist):
    known = papers(federalist, "Hamilton")[:2] + papers(federalist, "Madison")[:2]
    model = stylonet.fit(Corpus(known), "frequent_words", reference="en-mail")
    assert attribute(model, "Teh Power isn't ours.")[0].text == "Teh Power isn't ours."


def test_the_rates_in_the_evidence_can_be_checked(federalist_run, federalist):
    rows = [r for r in read_csv(federalist_run / "evidence.csv") if r["against"] == "runner_up"]
    text = " ".join(d.text for d in papers(federalist, "Madison")).lower()
    words = re.findall(r"[a-z']+", text)
    rows = [r for r in rows if r["choice"] == "Madison" and r["term"].isalpha()]
    assert len(rows) > 50
    for row in rows:
        counted = 1000 * words.count(row["term"]) / len(words)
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
