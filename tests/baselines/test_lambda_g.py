import numpy as np
import pytest
from helpers import papers
from lambdag.language_models.kneser_ney import KneserNeyLanguageModel

import stylonet
from stylonet import Corpus
from stylonet.baselines.lambda_g import Sentences, function_words, kneser_ney
from stylonet.features.tokens import tokenise

EXTRA = {"extra": ["lambda_g"]}


def test_the_probabilities_are_the_published_packages(federalist):
    tokens = tokenise([d.text for d in federalist.documents[:2]])
    every = Sentences.of(tokens, function_words(tokens))
    known, asked = every[every.owners == 0], every[np.arange(len(every.sizes)) % 4 == 0]

    def spelt(sentences):
        return [
            tuple(s.tolist()) for s in np.split(sentences.codes, np.cumsum(sentences.sizes)[:-1])
        ]

    peer = KneserNeyLanguageModel(order=10, discount=0.75)
    for sentence in spelt(known):
        peer.fit(sentence)
    expected = [p for sentence in spelt(asked) for p in peer.probabilities(sentence)]
    assert kneser_ney(known, asked.keys()) == pytest.approx(expected, rel=1e-9)


def test_it_attributes_and_is_saved(federalist, tmp_path):
    hamilton, madison = papers(federalist, "Hamilton"), papers(federalist, "Madison")
    model = stylonet.fit(
        Corpus(hamilton[:40:5] + madison[:8]), "frequent_words", baselines=EXTRA, folds=2
    )
    stylonet.save(model, tmp_path)
    verdicts = stylonet.attribute(stylonet.load(tmp_path), [*hamilton[42:45], *madison[11:]])
    assert [v.methods["lambda_g"] for v in verdicts] == ["Hamilton"] * 3 + ["Madison"] * 3


def test_it_verifies_against_a_shipped_reference(federalist):
    madison = papers(federalist, "Madison")
    model = stylonet.fit(Corpus(madison[:6]), baselines=EXTRA, folds=2)
    own, jays = stylonet.attribute(model, [madison[9], papers(federalist, "Jay")[3]])
    assert own.scores["lambda_g"]["Madison"] > max(jays.scores["lambda_g"]["Madison"], 0)
    assert model.validation.scores["lambda_g"].auc > 0.9
