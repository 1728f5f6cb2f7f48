from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus, known, prose

import stylonet
from stylonet import Corpus, Document, InputError, attribute
from stylonet.features.counts import Counts
from stylonet.verdict.rolling import best_path


def test_each_text_goes_to_its_author(model):
    verdicts = attribute(model, corpus())
    assert [(v.verdict, v.reason) for v in verdicts] == [("Ash", None), ("Birch", None)]
    for v in verdicts:
        assert set(v.methods.values()) == {v.verdict}
        assert sum(v.probabilities.values()) == pytest.approx(1)
        assert 3 < v.likelihood_ratio <= 100


def lettered(first):
    return prose("Cedar").lower().translate({ord("a") + i: first + i for i in range(26)})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too_short"),
        ("It was the end.", "too_short"),
        (lettered(0x430), "none_of_them"),
        (lettered(0x4E00), "none_of_them"),
    ],
    ids=["empty", "short", "Cyrillic", "Chinese"],
)
def test_no_author_is_named(model, text, reason):
    (v,) = attribute(model, text)
    assert (v.verdict, v.reason, bool(v.methods), bool(v.probabilities)) == (
        None,
        reason,
        bool(text),
        bool(text),
    )


def test_most_strangers_get_no_name_even_with_two_candidates(model):
    verdicts = attribute(model, [prose(f"Stranger {i}") for i in range(20)])
    assert sum(bool(v.verdict) for v in verdicts) <= 2


def test_slips_from_python(model, tmp_path):
    for slip in (tmp_path, {"name": "text"}, [float("nan")]):
        with pytest.raises(InputError):
            attribute(model, slip)
    with pytest.raises(InputError, match="read_corpus"):
        stylonet.fit("letters")


def test_an_outsider_is_named():
    letters = corpus(["Ash", "Birch", "Cedar"])
    v = attribute(stylonet.fit(letters, "frequent_words", authors=["Ash", "Birch"]), letters)[2]
    assert (v.verdict, v.nearest, "Cedar" in v.explanation) == (None, "Cedar", True)
    assert v.likelihood_ratio_vs_stranger < 1 / 3


def test_a_close_call_is_inconclusive(model):
    flat = replace(model.calibration, sharpness=np.zeros(2))
    (v,) = attribute(replace(model, calibration=flat), prose("Ash", seed=99))
    assert (v.reason, v.choice, "close call" in v.explanation) == ("inconclusive", "Ash", True)


def test_a_short_text_sounds_less_sure(federalist_model, federalist):
    words = federalist.documents[61].text.split()
    passages = [" ".join(words[at : at + 200]) for at in range(0, 2200, 200)]
    *parts, whole = attribute(federalist_model, [*passages, " ".join(words)])
    assert np.mean([v.likelihood_ratio for v in parts]) < 0.6 * whole.likelihood_ratio


def test_a_signature_decides_nothing(model):
    text = prose("Ash", seed=99)
    plain, signed = attribute(model, [text, f"By A. Birch. {text} BIRCH"])
    assert signed.probabilities == pytest.approx(plain.probabilities, abs=1e-6)


def test_an_answer_does_not_depend_on_the_batch(model):
    texts = [prose("Ash", 80, 7), "", prose("Cedar", 1200), "猫" * 99]
    for text, among in zip(texts, attribute(model, texts), strict=True):
        (alone,) = attribute(model, text)
        assert (alone.reason, alone.methods) == (among.reason, among.methods)
        assert alone.probabilities == pytest.approx(among.probabilities, abs=1e-6)


def test_the_seed_decides_the_result():
    first, again, other = (
        attribute(stylonet.fit(corpus(), "bigrams", seed=s), prose("Cedar"))[0].probabilities
        for s in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("start", [0x430, 0x627, 0x915, 0x4E00])
def test_other_scripts(start):
    letters = {ord("a") + i: start + i for i in range(26)}
    texts = [
        replace(d, text=d.text.lower().translate(letters)) for d in corpus(words=300).documents
    ]
    model = stylonet.fit(Corpus(texts), folds=2)
    assert [v.choice for v in attribute(model, Corpus(texts))] == ["Ash", "Birch"]
    with pytest.raises(InputError, match=r"not in English.*feature=style"):
        stylonet.fit(Corpus(texts), "function_words")


def test_texts_with_nothing_to_learn_from():
    with pytest.raises(InputError, match="do not vary"):
        stylonet.fit(corpus(), {"name": "function_words", "words": ["zebra"]})


@pytest.mark.parametrize("seed", range(6))
def test_small_ragged_corpora_get_an_answer(seed):
    rng = np.random.default_rng(seed)
    sizes = [(a, 200) for a in "ABC"] + [("ABC"[i % 3], rng.integers(1, 60)) for i in range(seed)]
    texts = [Document(str(i), prose(a, n, i), a) for i, (a, n) in enumerate(sizes)]
    (v,) = attribute(stylonet.fit(Corpus(texts)), prose("A", 1100, 99))
    assert sum(v.probabilities.values()) == pytest.approx(1)
    assert v.verdict in ("A", None)


def test_the_evidence_is_faithful(federalist_model, federalist):
    """Neutralising the clues moves the network far more than neutralising other features."""
    member, rng = federalist_model.scorer.ensemble.members[0], np.random.default_rng(0)
    terms, neutral = member.features.terms, member.features.neutral

    def margin(inputs, columns):
        inputs = inputs.copy()
        inputs[:, columns] = neutral[columns]
        return float(np.diff(member.network.scores(inputs).mean(axis=0))[0, 0])

    for v in attribute(federalist_model, federalist.documents[48:54]):
        counts = Counts([v.text]).under(spelling := federalist_model.scorer.spelling)
        inputs = member.features.inputs(counts, counts.whole())
        clues = [terms.index(spelling.fold(c.term)) for c in v.evidence.clues if c.push > 0]
        present = np.flatnonzero(member.features.rates(counts, counts.whole())[0])
        whole = margin(inputs, [])
        chance = [abs(whole - margin(inputs, rng.choice(present, len(clues)))) for _ in range(20)]
        assert whole - margin(inputs, clues) > 8 * np.mean(chance)


def test_a_change_of_hand_is_found_and_none_is_invented():
    model = stylonet.fit(Corpus(known(texts=8)), "frequent_words")
    first, second = prose("Ash", 900, 99), prose("Birch", 700, 99)
    spliced, plain = attribute(model, [f"{first} {second}", prose("Ash", 1600, 98)])
    (change,) = spliced.rolling.changes
    assert (change.before, change.after) == ("Ash", "Birch")
    assert abs(change.word - 900) <= 150
    assert plain.rolling.changes == []


def test_a_change_must_earn_its_cost():
    gains = np.array([[5, 0], [0, 3], [5, 0]], float)
    assert best_path(gains, 2).tolist() == [0, 0, 0]
    assert best_path(gains, 1).tolist() == [0, 1, 0]


def test_a_short_text_in_another_script_is_not_weighed(model):
    (v,) = attribute(model, "Все счастливые семьи похожи друг на друга.")
    assert (v.reason, v.weighed) == ("too_short", False)
