import textwrap
import unicodedata

import numpy as np
import pytest

from stylonet.reading.text import WORD, normalise, script

CLEAN = "\"Don't go,\" said Zoë--a well-known café owner--to the naïve clerk's half-brother."


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace(" ", "\r\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("'", "’").replace('"D', "“D").replace('" ', "” "),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_the_edition_leaves_no_trace(saved):
    assert normalise(saved) == CLEAN


def test_hard_wrapping_at_any_width_leaves_no_trace():
    for width in range(15, 80):
        assert normalise(textwrap.fill(CLEAN, width)) == CLEAN
    assert normalise("春眠不\n觉晓，\n处处闻啼鸟") == "春眠不觉晓，处处闻啼鸟"


def test_any_text_survives_another_editor():
    rng = np.random.default_rng(0)
    for _ in range(500):
        text = "".join(rng.choice(list("aé -'—春."), 12))
        saved = unicodedata.normalize("NFD", text).replace(" ", " \r\n").replace("'", "’")
        assert normalise(f"\ufeff{saved}\n") == normalise(text)


@pytest.mark.parametrize(
    ("text", "words", "written_in"),
    [
        ("I can't, 42 żółwi!", ["I", "can't", "żółwi"], "Latin"),
        ("Всё смешалось.", ["Всё", "смешалось"], "Cyrillic"),
        ("μῆνιν ἄειδε θεὰ", ["μῆνιν", "ἄειδε", "θεὰ"], "Greek"),
        ("كَتَبَ الولد", ["كتب", "الولد"], "Arabic"),
        ("हिन्दी किताब।", ["हिन्दी", "किताब"], "Devanagari"),
        ("吾輩は猫。", ["吾", "輩", "は", "猫"], "Han"),
        ("1 + 2", [], None),
    ],
)
def test_words_come_out_whole(text, words, written_in):
    assert WORD.findall(normalise(text)) == words
    assert script(text) == written_in


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        *((f"ἀλλ{mark} οὐκ", "ἀλλ' οὐκ") for mark in "\u0313\u1fbd\u1fbf\u2019\u02bc"),
        ("הַיֶּלֶד הָלַךְ", "הילד הלך"),
        ("ﬁrﬆ Cæsar, cœur, ĳs", "first Caesar, coeur, ijs"),
        ("« Quoi\u202f? » dit-il ( enfin ) !", "«Quoi?» dit-il (enfin)!"),
        (
            "The har-\nbour, a har-\nbour, her har=\nbour; an emp‐\nty harbour.",
            "The harbour, a harbour, her harbour; an empty harbour.",
        ),
    ],
)
def test_marks_of_the_typesetter(marked, plain):
    assert normalise(marked) == plain
