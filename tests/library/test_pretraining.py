import json
import zlib
from dataclasses import replace

import numpy as np
import pytest
from helpers import DATA, corpus, known, prose, read_csv, results, stored, write_folders

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.audit.audit import audit_population
from stylonet.audit.language import language_of
from stylonet.evaluation.comparators import Others
from stylonet.findings import cleaning_notes
from stylonet.libraries import library_of
from stylonet.library.building import Pool, build
from stylonet.library.library import NO_KIND
from stylonet.library.shipped import SHIPPED, kinds, language_code, sources
from stylonet.library.space import Bytes

WRITERS = [f"Writer {name}" for name in "ABCDEFGHIJKL"]
QUICK = {"feature": "frequent_words", "folds": 2}


@pytest.fixture(scope="module")
def others():
    return Corpus(known(WRITERS, 2, 1200))


@pytest.fixture(scope="module")
def reference(others):
    return stylonet.pretrain(others)


def test_it_recognises_writers_that_it_has_not_seen(reference):
    first, *_, last = reference.accuracy
    assert 0.6 < first.auc < last.auc and last.auc > 0.99
    impostors = Others.of(reference.cohort, reference.cohort.stated).impostors
    assert (reference.writers, len(set(impostors.writers))) == (12, 3)


def test_one_hand_under_many_names_is_at_chance():
    same = [Document(str(i), prose("Ash", 600, i), WRITERS[i % 12]) for i in range(36)]
    assert stylonet.pretrain(Corpus(same)).accuracy[0].auc == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("name", "hand", "shares_a_text", "recognised"),
    [
        ("A. N. Other", "Writer A", True, True),
        ("Ann Elm", "Cedar", False, True),
        ("Elm", "Writer A", False, True),  # the surname, and the nearest writer
        ("Elm", "Cedar", False, False),
        ("A. N. Other", "Writer A", False, False),
    ],
)
def test_a_candidate_is_known_among_the_other_writers(
    renamed, name, hand, shares_a_text, recognised
):
    his = [Document(str(i), prose(hand, 1200, i + 5 * (not shares_a_text)), name) for i in range(2)]
    model = stylonet.fit(Corpus([*his, *known(["Birch"])]), reference=renamed, **QUICK)
    assert ("(11 writers)" in model.reference) == recognised
    assert any("Elm_Ann_1820" in note for note in model.notes) == recognised


@pytest.fixture(scope="module")
def renamed(others):
    names = {"Writer A": "Elm_Ann_1820"}
    return stylonet.pretrain(
        Corpus([replace(d, author=names.get(d.author, d.author)) for d in others.documents])
    )


def test_a_text_in_question_changes_no_other_and_a_note_says_who_holds_it(others, reference):
    held = replace(others.documents[0], author=None, name="held")
    with_it, without = (
        stylonet.fit(Corpus([*corpus().documents, *more]), reference=reference, **QUICK)
        for more in ([held], [])
    )
    assert stylonet.attribute(with_it, corpus()) == stylonet.attribute(without, corpus())
    (note,) = cleaning_notes(stylonet.attribute(with_it, held))
    assert "held (Writer A)" in note


def test_a_library_can_be_passed_in(others):
    library = build("en", [Pool("made-up", audit_population(others))])
    model = stylonet.fit(corpus(), library=library, **QUICK)
    assert model.reference == "made-up (12 writers)"
    assert model.scorer.likeness.space is library.space


@pytest.fixture(scope="module")
def without_library(others, tmp_path_factory):
    """Three verdicts for each of two candidates, and of two strangers."""
    empty = tmp_path_factory.mktemp("library")
    reference = stylonet.pretrain(others, library=empty)
    model = stylonet.fit(corpus(), reference=reference, library=empty, **QUICK)
    names = ("Ash", "Birch", "Cedar", "Dale")
    return {n: stylonet.attribute(model, [prose(n, 2000, 97 + i) for i in range(3)]) for n in names}


def test_a_language_with_no_library_works_from_the_users_writers(without_library):
    model = without_library["Ash"][0].model
    assert len(model.scorer.likeness.cohort.present) == 12
    assert set(model.peers.values()) == {"stated"}
    for name, verdicts in without_library.items():
        his = name in model.authors
        assert [v.likelihood_ratio_vs_stranger > 1 for v in verdicts] == [his] * 3
        assert {v.verdict for v in verdicts} <= {None, name}


@pytest.mark.xfail(reason="None of their 6 texts reaches the bar")
def test_a_language_with_no_library_names_each_candidate(without_library):
    named = {(n, v.verdict) for n, own in without_library.items() for v in own if v.verdict}
    assert named == {("Ash", "Ash"), ("Birch", "Birch")}


def test_with_a_reference_strangers_are_told_from_candidates(reference):
    model = stylonet.fit(corpus(), reference=reference, **QUICK)
    own = stylonet.attribute(
        model, [prose(a, 600, 50 + i) for a in ("Ash", "Birch") for i in range(5)]
    )
    strangers = stylonet.attribute(model, [prose(f"Stranger {i}") for i in range(20)])
    assert [v.verdict for v in own] == ["Ash"] * 5 + ["Birch"] * 5
    assert [v.verdict for v in strangers] == [None] * 20


def test_with_a_reference_most_strangers_speak_against_the_candidates(reference):
    model = stylonet.fit(corpus(), reference=reference, **QUICK)
    strangers = stylonet.attribute(model, [prose(f"Stranger {i}") for i in range(20)])
    assert sum(v.likelihood_ratio_vs_stranger < 1 / 2 for v in strangers) >= 15


def test_the_command_saves_a_reference_that_train_takes(command, others, letters, tmp_path, capsys):
    write_folders(tmp_path / "others", others.documents)
    assert command("pretrain", "corpus=others", "hydra.run.dir=pre") == 0
    assert "reference=pre" in capsys.readouterr().out
    assert float(read_csv(tmp_path / "pre" / "table.csv")[-1]["auc"]) > 0.99
    saved = stored(tmp_path / "pre" / "reference")
    words = others.documents[0].text.lower().split()
    assert not any(" ".join(words[i : i + 4]).encode() in saved for i in range(0, 1190, 10))

    settings = f"corpus={letters}", "feature=frequent_words", "folds=2"
    for name in ("pre", "others"):
        assert command("train", *settings, f"reference={name}", f"hydra.run.dir=by_{name}") == 0
    saved, direct = (results(tmp_path / f"by_{name}") for name in ("pre", "others"))
    assert saved["texts"] == direct["texts"]
    assert saved["reference"] == "others (12 writers)"


def test_a_saved_model_needs_no_reference(reference, tmp_path):
    stylonet.save(reference, tmp_path / "r")
    model = stylonet.fit(corpus(), reference=tmp_path / "r", **QUICK)
    stylonet.save(model, tmp_path / "m")
    (tmp_path / "r" / "reference.json").unlink()
    assert stylonet.attribute(stylonet.load(tmp_path / "m"), corpus()) == stylonet.attribute(
        model, corpus()
    )


def test_the_case_is_kept_out_of_its_reference(others):
    leaky = [*others.documents, *known(["Ash"], 1), Document("copy", prose("Birch", seed=99), "Z")]
    model = stylonet.fit(corpus(), reference=Corpus(leaky), **QUICK)
    assert "12 writers" in model.reference
    assert any("Ash_0, copy" in note for note in model.notes)


def test_too_few_writers_to_pretrain_on_count_as_outsiders():
    few = Corpus(known(WRITERS[:3], 1))
    with pytest.raises(InputError, match=r"at least 4 writers.*has 3"):
        stylonet.pretrain(few)
    assert stylonet.fit(corpus(), reference=few, **QUICK).outsiders == tuple(WRITERS[:3])


def test_a_byte_a_number_is_within_an_eighth_of_a_deviation():
    rows = np.random.default_rng(0).normal(size=(5, 999)) * [[1], [1e3], [1e-3], [1], [0]]
    error = np.abs(Bytes.of(rows).values - rows).max(axis=1)
    assert (error <= rows.std(axis=1) / 7.99).all()
    finest = np.abs(Bytes.of(rows, steps=127).values - rows).max(axis=1)
    assert (finest <= np.abs(rows).max(axis=1) / 253).all()


SENTENCES = json.loads((DATA / "languages.json").read_bytes())


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_picks_the_library(language):
    codes = {source.language: language_code(name) for name, source in sources().items()}
    found = language_of([SENTENCES[language]])
    assert (found if (SHIPPED / found).exists() else None) == codes.get(language)


def test_the_shipped_library_is_small_whole_and_credited(command, capsys):
    shipped = {kind.name for folder in SHIPPED.iterdir() for kind in library_of(folder.name).kinds}
    assert shipped == set(kinds()) and not shipped & {"en-blogs", "en-machine"}
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert (
        sum(len(zlib.compress(path.read_bytes())) for path in files) < 48_000_000
    )  # as in a wheel
    assert command("references") == 0
    listed = capsys.readouterr().out
    assert "Tesserae" in listed and "machine" not in listed
    assert "Did you mean la-verse" in command("train", "reference=la-vers")


def test_language_models_stand_in_the_library_only_as_nameless_strangers():
    library = library_of("en")
    assert {library.names[i] for i in np.flatnonzero(library.membership == NO_KIND)} == {""}
