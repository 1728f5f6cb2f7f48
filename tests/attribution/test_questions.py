"""Who else could it be, which work does not belong, and which scene?"""

from dataclasses import replace

import numpy as np
import pytest
from helpers import known, papers, prose, read_csv, results, write, write_folders
from scipy.stats import norm

import stylonet
from stylonet import Corpus, Document, InputError, attribute
from stylonet.attribution import sections
from stylonet.attribution.record import misfits

WRITERS = [f"Writer {name}" for name in "ABCDEFGHIJKLMNOP"]


def test_a_writer_of_the_reference_is_suggested_and_never_named(tmp_path):
    reference = stylonet.pretrain(Corpus(known(WRITERS, 3, 1000)), "others")
    stylonet.save(stylonet.fit(Corpus(known()), "frequent_words", reference=reference), tmp_path)
    model = stylonet.load(tmp_path)
    his, hers = attribute(model, [prose(name, 1000, 99) for name in ("Writer C", "Ash")])
    assert (his.verdict, his.suggestion, "not a verdict" in his.explanation) == (
        None,
        "Writer C",
        True,
    )
    assert [(v.closest[0].writer, v.closest[0].source) for v in (his, hers)] == [
        ("Writer C", "others"),
        ("Ash", "candidate"),
    ]
    assert (len(his.closest), hers.suggestion) == (5, None)
    strangers = attribute(model, [prose(f"Stranger {i}", 1000) for i in range(20)])
    assert sum(bool(v.suggestion) for v in strangers) <= 3


@pytest.fixture(scope="module")
def with_jays_paper(federalist):
    """Federalist No. 3, filed under Hamilton."""
    planted = replace(papers(federalist, "Jay")[1], author="Hamilton")
    return stylonet.fit(
        Corpus([*papers(federalist, "Hamilton")[::3], planted, *papers(federalist, "Madison")])
    )


def test_a_planted_work_is_the_lowest(with_jays_paper):
    rows = stylonet.to_frame(with_jays_paper, "held_out").query("author == 'Hamilton'")
    assert rows.set_index("name").likelihood_ratio_vs_stranger.idxmin() == "federalist_03"


@pytest.mark.xfail(reason="It has the lowest ratio, but no note names it")
def test_a_close_colleagues_planted_work_is_named(with_jays_paper):
    assert any("mislabelled" in note and "federalist_03" in note for note in with_jays_paper.notes)


def test_a_strangers_planted_work_is_named():
    planted = Document("planted", prose("Cedar"), "Ash")
    reference = stylonet.pretrain(Corpus(known(WRITERS, 2, 1000)))
    model = stylonet.fit(Corpus([*known(), planted]), "frequent_words", reference=reference)
    (note,) = [note for note in model.notes if "mislabelled" in note]
    assert note.endswith(": planted.")


@pytest.mark.parametrize("name", ["ASH_2", "a*2", "Ash/Ash_2.txt"])
def test_a_text_is_asked_about_where_it_lies(letters, name):
    corpus = stylonet.read_corpus(letters)
    assert {d.name for d in corpus.asking([name]).documents if not d.author} == {
        "Ash_2",
        "by_Ash",
        "by_Birch",
    }


def test_unknown_from_python_and_in_a_sweep(command, tmp_path):
    corpus = Corpus(
        [replace(d, work="book" if d.name in ("Ash_0", "Ash_1") else None) for d in known()]
    )
    model = stylonet.fit(corpus, "frequent_words", unknown=["Ash_0"])
    assert [(v.name, v.choice) for v in attribute(model, corpus)] == [("Ash_0", "Ash")]
    assert not {"Ash_0", "Ash_1"} & {text.name for text in model.record.known}
    with pytest.raises(InputError, match="no text called 'ash_9'"):
        stylonet.fit(corpus, unknown=["Ash_9"])
    write_folders(tmp_path / "c", known())
    settings = (
        "corpus=c",
        "feature=frequent_words",
        "unknown=[Ash_1],[Birch_2]",
        "hydra.sweep.dir=s",
    )
    assert command("train", "-m", *settings) == 0
    assert [results(tmp_path / "s" / job)["texts"][0]["name"] for job in "01"] == [
        "Ash_1",
        "Birch_2",
    ]


def test_each_scene_gets_a_row(model, tmp_path):
    scenes = [prose(a, 700, 90 + i) for i, a in enumerate(("Ash", "Birch", "Ash"))]
    divs = [f'<div2 type="scene"><p>{scene}</p></div2>' for scene in scenes]
    tei = '<div1 type="act">{}{}</div1><div1 type="act">{}</div1>'.format(*divs)
    write(tmp_path / "t" / "a.xml", f"<TEI><text><body>{tei}</body></text></TEI>")
    write(
        tmp_path / "t" / "b.txt",
        "ACT 1\nSCENE 1\n{}\nSCENE 2. A quay\n{}\nACT 2, SCENE 1\n{}".format(*scenes),
    )
    stylonet.report(model, attribute(model, stylonet.read_texts(tmp_path / "t")), tmp_path / "r")
    rows = [(r["section"], r["verdict"]) for r in read_csv(tmp_path / "r" / "sections.csv")]
    assert (
        rows
        == [("act 1, scene 1", "Ash"), ("act 1, scene 2", "Birch"), ("act 2, scene 1", "Ash")] * 2
    )
    assert "Among 3 parts" in (tmp_path / "r" / "report.html").read_text("utf-8")


SHORT_PARTS = pytest.param(
    600, marks=pytest.mark.xfail(reason="14 of the 20 reach the bar, but none holds among them")
)


@pytest.mark.parametrize("size", [SHORT_PARTS, 900])
def test_many_parts_are_named_together_though_none_could_be_alone(
    federalist_model, federalist, size
):
    words = " ".join(d.text for d in federalist.documents[48:58]).split()
    book = "".join(
        f"Letter {i + 1}\n{' '.join(words[size * i : size * i + size])}\n" for i in range(20)
    )
    (v,) = attribute(federalist_model, Document("book", book))
    named = [s.likelihood_ratio_vs_stranger for s in v.sections if s.verdict]
    assert v.bar * 20 / len(named) <= min(named) < 20


def test_a_sound_corpus_has_no_note_of_mislabelling(federalist_model):
    assert not any("mislabelled" in note for note in federalist_model.notes)


def test_a_misfit_must_stand_out_among_so_many_works():
    """By Grubbs's test, the lowest of 5 must lie 1.67 deviations down, and of 50, 2.96."""
    for works, noted in ((5, [0]), (50, [])):
        rest = norm.ppf((np.arange(works - 1) + 0.5) / (works - 1)) * (0.3 if works == 5 else 1.5)
        assert misfits(np.append(-1.5, rest + 2), np.zeros(works, int)).tolist() == noted


def test_a_writer_who_is_in_several_kinds_is_listed_once(federalist_model, federalist):
    texts = [" ".join(d.text.split()[:300]) for d in federalist.documents if not d.author]
    for v in stylonet.attribute(federalist_model, texts):
        assert len({close.writer for close in v.closest}) == len(v.closest) == 5


def test_the_last_part_that_is_judged_ends_where_it_does(monkeypatch):
    monkeypatch.setattr(sections, "_MOST", 2)
    book = Document("book", "".join(f"Chapter {n}\n{prose('Ash', 60, n)}\n" for n in (1, 2, 3)))
    assert [len(part.text.split()) for part, _ in sections.parts_of(book)] == [62, 62]
