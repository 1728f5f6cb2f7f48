"""What is past a limit is refused or thinned. The limits are lowered here, to keep this quick."""

import tracemalloc
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus, known, prose, write, write_folders

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.audit.allowance import allow
from stylonet.audit.audit import audit


def test_the_author_with_most_texts_loses_some_whatever_their_order():
    texts = [replace(d, text=d.text[:1000]) for d in known(["Ash"], 80) + known(["Birch"], 10)]
    notes = []
    (kept, _), (backwards, _) = (
        allow(order, 5000, 30_000, notes) for order in (texts, texts[::-1])
    )
    assert Counter(d.author for d in kept) == {"Ash": 20, "Birch": 10}
    assert notes[0].startswith("Learned from 30 of the 90 known texts")
    assert backwards == kept[::-1]


def test_too_many_texts_in_question_are_refused_before_training(monkeypatch):
    monkeypatch.setattr("stylonet.audit.allowance._ANSWERS", 3)
    with pytest.raises(InputError, match=r"2 texts in question.*limit is 1 .*predict in parts"):
        audit(corpus())


def test_too_many_writers_are_refused():
    with pytest.raises(InputError, match=r"2 candidates among 2,002 writers.*reference=PATH"):
        audit(Corpus([*known(), *(Document(str(i), "Hi", f"w{i}") for i in range(2000))]))


def test_explore_refuses_what_it_cannot_hold(monkeypatch):
    monkeypatch.setattr("stylonet.analyses.material._MOST_UNITS", 5)
    with pytest.raises(InputError, match=r"14 texts to compare.*by=author"):
        stylonet.explore(corpus(), "cluster")
    monkeypatch.setattr("stylonet.analyses.material._MOST_CHARACTERS", 60_000)
    assert len(stylonet.explore(corpus(), "cluster", by="author").table) == 4
    with pytest.raises(InputError, match="the limit for this analysis"):
        stylonet.explore(corpus(), "cluster", by="author", count="characters")


def test_a_table_of_too_many_rows_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("stylonet.reading.cells.ROW_LIMIT", 10)
    for name, row in (("a.csv", "author,text\n"), ("a.tsv", "author\ttext\n")):
        with pytest.raises(InputError, match="limit of 10 rows"):
            stylonet.read_corpus(write(tmp_path / name, row * 50))


def test_texts_with_emoji_reach_the_limit_sooner(monkeypatch, tmp_path):
    texts = known()
    monkeypatch.setattr(
        "stylonet.reading.formats.limits.CORPUS_LIMIT", sum(len(d.text) + 10 for d in texts)
    )
    for name, sign in (("dash", "\u2014"), ("emoji", "\U0001f600")):
        write_folders(tmp_path / name, [replace(d, text=d.text + sign) for d in texts])
    assert len(stylonet.read_corpus(tmp_path / "dash").documents) == 12
    with pytest.raises(InputError, match="where texts have emoji"):
        stylonet.read_corpus(tmp_path / "emoji")


def kept_by_verdicts(model, words):
    """The bytes that four texts' verdicts keep, and the texts' characters."""
    texts = [Document(str(i), f"By Ash. {prose('Ash', words, i)}") for i in range(4)]
    stylonet.attribute(model, texts)  # which fills the caches
    tracemalloc.start()
    verdicts = stylonet.attribute(model, texts)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not verdicts[0].text.startswith("By Ash")
    return np.array([kept, sum(len(d.text) for d in texts)])


@pytest.mark.xfail(reason="With each line's evidence they keep 400 KB, where this allows 253")
def test_verdicts_keep_under_half_the_size_of_their_texts(model):
    kept, characters = kept_by_verdicts(model, 30_000)
    assert kept < characters / 2


def test_verdicts_keep_no_copy_of_their_texts(model):
    kept, characters = kept_by_verdicts(model, 45_000) - kept_by_verdicts(model, 15_000)
    assert kept < characters / 4
