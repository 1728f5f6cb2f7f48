from dataclasses import replace

import pytest
from helpers import known, prose

from stylonet import Corpus, Document, InputError
from stylonet.audit.audit import audit
from stylonet.audit.confounds import year
from stylonet.audit.names import without_names


def audited(*extra, authors=None):
    return audit(Corpus([*known(), *extra]), authors)


def test_a_clean_corpus_needs_no_note():
    assert audited().notes == []


def test_wordless_known_texts_are_left_out():
    case = audited(Document("blank", "", "Ash"), Document("sums", "1 + 2", "Ash"))
    assert len(case.known) == 12
    assert case.notes == ["Left out, as they hold no words: blank, sums."]


def test_near_duplicates_become_one_work():
    revised = prose("Ash", 600, 0)[400:] + " " + prose("Ash", 100, 50)
    case = audited(Document("revised", revised, "Ash"))
    work = {d.name: d.work for d in case.known}
    assert work["revised"] == work["Ash_0"] != work["Ash_1"]
    assert "Ash_0 and revised" in case.notes[0]


def test_one_text_under_two_authors_names_both():
    with pytest.raises(InputError, match=r"Ash_2 \(Ash\) and misfiled \(Birch\)"):
        audited(Document("misfiled", prose("Ash", 600, 2).upper(), "Birch"))


def test_an_unknown_copy_is_reported():
    case = audited(
        Document("x", prose("Birch", 600, 3)[:1500]), Document("y", prose("Birch", seed=9))
    )
    assert case.originals.copies([(d.name, d.text) for d in case.unknown])[0] == {"x": "Birch_3"}


@pytest.mark.parametrize(
    "signed",
    [
        "By Charlotte Brontë. It rained.",
        "It rained. -- C. BRONTE",
        "It rained. bronte",
        "Austen: It rained.",
        "It rained. C. B.",
        "By J.A. It rained.",
    ],
)
def test_bylines_and_signatures_go(signed):
    assert without_names(signed, ["Austen", "Bronte"]).rstrip("-") == "It rained."


@pytest.mark.parametrize(
    ("author", "signature"),
    [("Jane Austen", "JA"), ("Wu", "Li Wu"), ("cbronte", "C. Bronte"), ("Чехов", "А. П. Чехов")],
)
def test_other_ways_to_sign(author, signature):
    assert without_names(f"It rained. {signature}", [author]) == "It rained."


def test_an_ordinary_word_that_is_also_a_name_stays():
    assert without_names("A swift reply came.", ["Swift"]) == "A swift reply came."
    prose = "Will you come? The King said no. Will I go? Long live the King."
    assert without_names(prose, ["Will Self", "Stephen King"]) == prose


def test_a_single_work_is_cut_into_stretches_that_do_not_overlap():
    novel = prose("Cedar", 3000)
    case = audited(Document("novel", novel, "Cedar"))
    parts = [d for d in case.known if d.author == "Cedar"]
    assert len({d.work for d in parts}) == 10
    assert " ".join(sorted((d.text for d in parts), key=novel.index)) == novel
    assert "flatters" in case.notes[0]


def test_other_known_authors_are_outsiders():
    case = audited(*known(["Cedar"], 2), authors=["birch", "Ash"])
    assert case.authors == ("Birch", "Ash")
    assert {d.author for d in case.outsiders} == {"Cedar"}


@pytest.mark.parametrize(
    ("documents", "authors", "message"),
    [
        ([Document("x", "Some words")], None, "no text of known authorship"),
        (known(texts=1, words=50), None, r"Ash \(50 words\).*at least 200"),
        (known(), ["Ash", "Brich"], "Did you mean Birch"),
    ],
)
def test_too_little_to_learn_from(documents, authors, message):
    with pytest.raises(InputError, match=message):
        audit(Corpus(documents), authors)


def test_genre_and_date_that_go_with_the_author():
    facts = {"Ash": ("1790", "letter"), "Birch": ("3 May 1850", "sermon")}
    documents = [replace(d, date=facts[d.author][0], genre=facts[d.author][1]) for d in known()]
    documents.append(Document("x", prose("Ash", seed=9), date="1990-01-31", genre="poem"))
    notes = " ".join(audit(Corpus(documents)).notes)
    for finding in ("Genre goes with", "In a genre that no", "Date goes with", "The date is far"):
        assert finding in notes


def test_genre_and_date_that_do_not():
    mixed = [replace(d, date=f"179{i % 6}", genre="ab"[i % 2]) for i, d in enumerate(known())]
    assert audit(Corpus(mixed)).notes == []


@pytest.mark.parametrize("date", ["1788", "1788-02-05", "5/2/1788", "Feb. 5, 1788", "17880205"])
def test_a_year_however_it_is_spelt(date):
    assert year(date) == 1788
