import json
import shutil

import pytest
from helpers import DATA, corpus, known, papers, stored, write

import stylonet
from stylonet import Corpus, InputError, attribute, load, save


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(DATA / "format_1" / "made_up", tmp_path / "model")


def test_a_saved_model_gives_the_same_answers(model, tmp_path):
    save(model, tmp_path / "m")
    assert sorted(p.name for p in (tmp_path / "m").iterdir()) == [
        "model.json",
        "weights.safetensors",
    ]
    assert attribute(load(tmp_path / "m"), corpus()) == attribute(model, corpus())


def test_format_1_always_opens(saved):
    """The fixture is never remade: users' models of that format are just like it."""
    expected = json.loads((DATA / "format_1" / "made_up.json").read_bytes())
    (v,) = attribute(load(saved), expected["text"])
    assert v.methods == expected["methods"]
    assert v.probabilities == pytest.approx(expected["probabilities"], abs=1e-6)


FROZEN = json.loads((DATA / "format_1" / "expected.json").read_bytes())


def texts_of(federalist, expected):
    documents = federalist.documents
    return [" ".join(documents[e["paper"] - 1].text.split()[: e["words"]]) for e in expected]


@pytest.mark.parametrize("name", FROZEN)
def test_format_1_keeps_its_probabilities_and_choices(federalist, tmp_path, name):
    """The expected values are the released code's. Saved again, the model is of today's format."""
    old = load(DATA / "format_1" / name)
    verdicts = attribute(old, texts_of(federalist, FROZEN[name]))
    for v, expected in zip(verdicts, FROZEN[name], strict=True):
        assert v.methods == expected["methods"]
        assert v.probabilities == pytest.approx(expected["probabilities"], abs=1e-6)
        assert v.likelihood_ratio_vs_stranger > 0
    save(old, tmp_path / "m")
    assert json.loads((tmp_path / "m" / "model.json").read_bytes())["format"] == 4
    assert attribute(load(tmp_path / "m"), texts_of(federalist, FROZEN[name])) == verdicts


RELEASED = json.loads((DATA / "format_2" / "expected.json").read_bytes())


@pytest.mark.parametrize("name", ["default", "verification", "closed"])
def test_format_2_keeps_its_probabilities(federalist, tmp_path, name):
    expected, texts = RELEASED[name], texts_of(federalist, RELEASED[name])
    verdicts = attribute(old := load(DATA / "format_2" / name), texts)
    for v, e in zip(verdicts, expected, strict=True):
        assert v.methods == e["methods"]
        assert v.probabilities == pytest.approx(e["probabilities"], abs=1e-6)
    assert any("Train it again for names" in note for note in old.notes)
    save(old, tmp_path / "m")
    assert attribute(load(tmp_path / "m"), texts) == verdicts


@pytest.mark.parametrize("name", ["default", "verification", "closed"])
def test_format_2_gives_names_only_in_a_closed_case(federalist, name):
    """Any other lacks what a name needs."""
    verdicts = attribute(load(DATA / "format_2" / name), texts_of(federalist, RELEASED[name]))
    for v, e in zip(verdicts, RELEASED[name], strict=True):
        assert v.verdict == (e["verdict"] if name == "closed" else None)


def test_a_closed_model_of_format_2_loses_a_name_only_to_a_change_of_hand(federalist):
    expected = RELEASED["closed"]
    verdicts = attribute(load(DATA / "format_2" / "closed"), texts_of(federalist, expected))
    lost = {v.cause for v, e in zip(verdicts, expected, strict=True) if v.verdict != e["verdict"]}
    assert lost <= {"mixed"}


THIRD = json.loads((DATA / "format_3" / "expected.json").read_bytes())


@pytest.mark.parametrize(("name", "kept"), [("default", 7), ("verification", 0), ("mail", 0)])
def test_format_3_keeps_its_probabilities_and_gives_no_other_name(federalist, tmp_path, name, kept):
    expected, texts = THIRD[name], texts_of(federalist, THIRD[name])
    verdicts = attribute(old := load(DATA / "format_3" / name), texts)
    for v, e in zip(verdicts, expected, strict=True):
        assert v.verdict in (None, e["verdict"] or e["methods"]["network"])
        assert v.probabilities == pytest.approx(e["probabilities"], abs=0.02)
    pairs = zip(verdicts, expected, strict=True)
    disputed = {*range(49, 59), 62, 63}
    assert sum(bool(v.verdict and e["verdict"]) for v, e in pairs if e["paper"] in disputed) >= kept
    save(old, tmp_path / "m")
    assert attribute(load(tmp_path / "m"), texts) == verdicts


def no_51_beside(release, federalist):
    """The later reference was made of Hamilton's other papers."""
    known = Corpus([*papers(federalist, "Hamilton")[:19], *papers(federalist, "Madison")])
    given = federalist if release == "format_2" else known
    model = stylonet.fit(given, "frequent_words", reference=DATA / release / "reference")
    return attribute(model, federalist.documents[50].text)[0]


def test_a_reference_of_the_last_release_still_serves(federalist):
    v = no_51_beside("format_3", federalist)
    assert (v.model.reference, v.verdict) == ("essayists (12 writers)", "Madison")


@pytest.fixture(scope="module")
def beside_the_first_reference(federalist):
    return no_51_beside("format_2", federalist)


def test_the_first_reference_still_serves(beside_the_first_reference):
    v = beside_the_first_reference
    assert (v.model.reference, v.peers, v.choice) == ("essayists (12 writers)", "stated", "Madison")
    assert v.likelihood_ratio_vs_stranger > 1


def test_the_first_reference_still_earns_a_name(beside_the_first_reference):
    assert beside_the_first_reference.verdict == "Madison"


def test_format_1_gives_all_but_names(federalist):
    name = "style_with_outsider"
    verdicts = attribute(load(DATA / "format_1" / name), texts_of(federalist, FROZEN[name]))
    by_paper = {e["paper"]: v for e, v in zip(FROZEN[name], verdicts, strict=True)}
    assert (by_paper[64].nearest, by_paper[51].choice) == ("Jay", "Madison")
    assert {v.verdict for v in verdicts} == {None}
    assert "train it again" in by_paper[51].explanation


@pytest.mark.parametrize("name", ["tweedie", "bigrams_three"])
def test_predict_reports_on_format_1(command, federalist, tmp_path, name):
    write(tmp_path / "x.txt", federalist.documents[48].text)
    assert (
        command("predict", f"run={DATA / 'format_1' / name}", "texts=x.txt", "hydra.run.dir=r") == 0
    )
    assert "Train it again" in (tmp_path / "r" / "report.html").read_text("utf-8")


def test_a_model_holds_no_passage(model, tmp_path):
    save(model, tmp_path / "m")
    saved = stored(tmp_path / "m")
    words = known()[0].text.lower().split()
    assert not any(" ".join(words[i : i + 4]).encode() in saved for i in range(0, 590, 10))


def test_a_model_outlives_the_users_word_list(tmp_path):
    words = write(tmp_path / "words.txt", "the of and to in")
    save(stylonet.fit(corpus(), {"name": "function_words", "words": str(words)}), tmp_path / "m")
    words.unlink()
    assert [v.choice for v in attribute(load(tmp_path / "m"), corpus())] == ["Ash", "Birch"]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.json", lambda data: data[:100], "damaged"),
        ("model.json", lambda data: b"[]", "damaged"),
        ("model.json", lambda data: data.replace(b"Birch", b"Beech"), "damaged"),
        ("weights.safetensors", lambda data: data[:-1] + b"x", "damaged"),
        ("model.json", lambda data: data.replace(b'"format": 1', b'"format": 5'), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_model(saved, name, damage, message):
    write(saved / name, damage((saved / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        load(saved)


def test_saving_replaces_nothing(model, saved):
    with pytest.raises(InputError, match="already exists"):
        save(model, saved)


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(InputError, match="no saved model"):
        load(tmp_path)
