import json
from dataclasses import replace

import numpy as np
import pytest
from helpers import DATA, corpus, known, prose, read_csv, results, write_folders

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.audit.audit import audit
from stylonet.audit.language import index, language_of
from stylonet.reference.library import SHIPPED, sources
from stylonet.reference.space import Bytes
from stylonet.run import prepare
from stylonet.storage.references import load_reference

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
    assert (reference.writers, len(set(reference.impostors.writers))) == (12, 3)


def test_one_hand_under_many_names_is_at_chance():
    same = [Document(str(i), prose("Ash", 600, i), WRITERS[i % 12]) for i in range(36)]
    assert stylonet.pretrain(Corpus(same)).accuracy[0].auc == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("name", "shares_a_text", "left"),
    [("A. N. Other", True, 11), ("Ann Elm", False, 11), ("Elm", False, 12)],
)
def test_a_candidate_is_known_by_a_text_or_his_full_name(others, name, shares_a_text, left):
    renamed = [
        replace(d, author="Elm_Ann_1820") if d.author == "Writer A" else d for d in others.documents
    ]
    his = [
        Document(str(i), prose("Writer A", 1200, i + 5 * (not shares_a_text)), name)
        for i in range(2)
    ]
    prepared = prepare(audit(Corpus([*his, *known(["Birch"])])), stylonet.pretrain(Corpus(renamed)))
    assert (prepared.reference.writers, "Elm_Ann_1820" in prepared.reference.present) == (
        left,
        left == 12,
    )


def test_a_text_in_question_is_left_out_of_the_reference(others, reference):
    asked = replace(others.documents[0], author=None)
    rest = prepare(audit(Corpus([*known(), asked])), reference).reference
    assert (rest.writers, len(reference.tallies.words) - len(rest.tallies.words)) == (12, 1)


def test_with_a_reference_strangers_are_told_from_candidates(reference):
    model = stylonet.fit(corpus(), reference=reference, **QUICK)
    own = stylonet.attribute(
        model, [prose(a, 600, 50 + i) for a in ("Ash", "Birch") for i in range(5)]
    )
    strangers = stylonet.attribute(model, [prose(f"Stranger {i}") for i in range(20)])
    assert [v.choice for v in own] == ["Ash"] * 5 + ["Birch"] * 5
    assert sum(bool(v.verdict) for v in own) >= 8
    assert [v.verdict for v in strangers] == [None] * 20
    assert sum(v.likelihood_ratio_vs_stranger < 1 / 2 for v in strangers) >= 15


def test_the_command_saves_a_reference_that_train_takes(command, others, letters, tmp_path, capsys):
    write_folders(tmp_path / "others", others.documents)
    assert command("pretrain", "corpus=others", "hydra.run.dir=pre") == 0
    assert "reference=pre" in capsys.readouterr().out
    assert float(read_csv(tmp_path / "pre" / "table.csv")[-1]["auc"]) > 0.99
    stored = b"".join(path.read_bytes() for path in (tmp_path / "pre" / "reference").iterdir())
    words = others.documents[0].text.split()
    assert not any(" ".join(words[i : i + 4]).encode() in stored for i in range(0, 1190, 10))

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


def test_a_byte_a_number_loses_little():
    rows = np.random.default_rng(0).normal(size=(5, 999)) * [[1], [1e3], [1e-3], [1], [0]]
    error = np.abs(Bytes.of(rows).values - rows).max(axis=1)
    assert (error <= np.abs(rows).max(axis=1) / 253).all()


SENTENCES = json.loads((DATA / "languages.json").read_bytes())


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_picks_the_reference(language):
    codes = {source.language: name.split("-")[0] for name, source in sources().items()}
    assert language_of([SENTENCES[language]]) == codes.get(language)


def test_the_shipped_references_are_small_whole_and_credited(command, capsys):
    shipped = {name for name, source in sources().items() if source.ships}
    assert shipped == set(index()) == {p.name for p in SHIPPED.iterdir() if p.is_dir()}
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 48_000_000
    assert "en-blogs" not in shipped and load_reference(SHIPPED / "la-verse").writers > 40
    assert command("references") == 0
    assert "Tesserae" in capsys.readouterr().out
    assert "Did you mean la-verse" in command("train", "reference=la-vers")
