import sys

import pytest
import spacy
from helpers import corpus
from spacy.tokens import Doc

import stylonet
from stylonet.features import syntax


def test_a_rewrite_rule_is_a_head_with_its_dependents():
    parsed = Doc(
        spacy.blank("en").vocab,
        ["The", "old", "dog", "barked", "."],
        pos=["DET", "ADJ", "NOUN", "VERB", "PUNCT"],
        heads=[2, 2, 3, 3, 3],
        deps=["det", "amod", "nsubj", "ROOT", "punct"],
    )
    rules = [syntax.rule(token) for token in parsed]
    assert rules == [None, None, "NOUN → det amod NOUN", "VERB → nsubj VERB", None]


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(stylonet.InputError, match="spacy download xx_none"):
        syntax.load_pipeline("xx_none")
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(stylonet.InputError, match=r"pip install -e \"\.\[syntax\]\""):
        syntax.load_pipeline("xx_none")


@pytest.mark.skipif(
    "en_core_web_sm" not in spacy.util.get_installed_models(), reason="needs en_core_web_sm"
)
def test_with_the_english_pipeline():
    letters = corpus(words=400)
    verdicts = stylonet.attribute(stylonet.fit(letters, "syntax"), letters)
    assert [v.choice for v in verdicts] == ["Ash", "Birch"]
