import json
from dataclasses import replace

import numpy as np
import pytest
from helpers import DATA, corpus, known, prose, read_csv, results, write_folders

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.features.counts import Counts
from stylonet.reference.space import Bytes
from stylonet.storage.references import SHIPPED, load_reference, shipped_for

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
    assert (
        reference.writers,
        len(set(np.array(reference.cohort.writers)[reference.cohort.unseen])),
    ) == (12, 3)


def test_one_hand_under_many_names_is_at_chance():
    same = [Document(str(i), prose("Ash", 600, i), WRITERS[i % 12]) for i in range(36)]
    assert stylonet.pretrain(Corpus(same)).accuracy[0].auc == pytest.approx(0.5, abs=0.08)


def test_a_held_out_writer_changes_nothing_in_the_space(others, reference):
    unseen = reference.cohort.writers[0]
    changed = [
        replace(d, text=prose("Someone else", 1200, i)) if d.author == unseen else d
        for i, d in enumerate(others.documents)
    ]
    space = stylonet.pretrain(Corpus(changed)).space
    assert space.terms == reference.space.terms
    np.testing.assert_allclose(space.weights, reference.space.weights, rtol=1e-4)


def test_with_a_reference_strangers_are_told_from_candidates(reference):
    model = stylonet.fit(corpus(), reference=reference, **QUICK)
    own = stylonet.attribute(
        model, [prose(a, 600, 50 + i) for a in ("Ash", "Birch") for i in range(5)]
    )
    strangers = stylonet.attribute(model, [prose(f"Stranger {i}") for i in range(20)])
    assert [v.verdict for v in own] == ["Ash"] * 5 + ["Birch"] * 5
    assert [v.verdict for v in strangers] == [None] * 20
    assert sum(v.reason == "none_of_them" for v in strangers) >= 10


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
    found = shipped_for(Counts([SENTENCES[language]]).words_by_text)
    assert (found and found.name) == (None if language == "Dutch" else language)


def test_the_shipped_references_are_small_and_whole():
    folders = sorted(SHIPPED.iterdir())
    assert [folder.name for folder in folders] == ["de", "en", "es", "fr", "hu", "it", "pt"]
    for folder in folders:
        assert sum(file.stat().st_size for file in folder.iterdir()) < 1_500_000
        assert load_reference(folder).writers >= 35
        assert json.loads((folder / "reference.json").read_bytes())["format"] == 1
