"""A researcher's own terms and classifiers."""

import re

import numpy as np
import pytest
import torch
from helpers import corpus, known, prose, read_csv, results, stored, write
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from skorch import NeuralNetClassifier
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import stylonet
from stylonet import Corpus, Document, InputError, attribute

MODULE = """
import re

def endings(text):
    return ["-" + word[-2:] for word in re.findall(r"\\w+", text)]

def openings(text):
    return [word[:2] + "-" for word in re.findall(r"\\w+", text)]
"""


def endings(text):
    return ["-" + word[-2:] for word in re.findall(r"\w+", text)]


@pytest.fixture(scope="module")
def own_model():
    return stylonet.fit(corpus(), {"analyzer": endings})


def test_an_analyzers_terms_are_a_family_like_any_other(own_model):
    verdicts = attribute(own_model, corpus())
    assert [v.choice for v in verdicts] == ["Ash", "Birch"]
    assert own_model.scorer.views == ("analyzer",)
    clue = verdicts[0].evidence.clues[0]
    terms = endings(verdicts[0].text)
    assert clue.rate == pytest.approx(1000 * terms.count(clue.term) / len(terms))


def test_the_function_alone_will_do_and_it_sees_the_text_as_written():
    seen = []
    documents = [Document(d.name, d.text.replace(" the ", " & Thee "), d.author) for d in known()]
    stylonet.fit(Corpus(documents[::2]), lambda text: seen.append(text) or text.split(), folds=2)
    assert any(" & Thee " in text for text in seen)


def test_it_can_stand_beside_other_families():
    model = stylonet.fit(corpus(), {"analyzer": endings, "families": ["stems", "analyzer"]})
    assert model.scorer.views == ("stems", "analyzer", "pretrained")


def test_frequencies_by_hand():
    table = stylonet.frequencies(
        Corpus([Document("a", "sing a song along")]), {"analyzer": endings}
    )
    assert table.loc["a"].to_dict() == {"-ng": 750, "-a": 250}


def test_a_saved_model_asks_for_its_function_again(own_model, tmp_path):
    stylonet.save(own_model, tmp_path)
    with pytest.raises(InputError, match=r"endings.*load\(folder, analyzer=function\)"):
        stylonet.load(tmp_path)
    assert attribute(stylonet.load(tmp_path, endings), corpus()) == attribute(own_model, corpus())


@pytest.mark.parametrize(
    ("analyzer", "message"),
    [
        (str.lower, "one string.*list of terms"),
        (lambda text: 1 / 0, "ZeroDivisionError"),
        (lambda text: [], "do not vary"),
        ("no_such.function", "not found"),
        ("math.pi", "no function"),
    ],
)
def test_a_faulty_analyzer(analyzer, message):
    with pytest.raises(InputError, match=message):
        stylonet.fit(corpus(), {"analyzer": analyzer})


def test_a_sweep_over_analyzers_with_a_classifier(command, letters, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    write(tmp_path / "swept_terms.py", MODULE)
    settings = "feature.analyzer=swept_terms.endings,swept_terms.openings", f"corpus={letters}"
    svm = (
        "baselines.classifiers.svm._target_=sklearn.svm.LinearSVC",
        "baselines.classifiers.svm.C=2",
    )
    assert command("train", "-m", *settings, *svm, "hydra.sweep.dir=s") == 0
    board = read_csv(tmp_path / "s" / "leaderboard.csv")
    assert [float(row["balanced_accuracy of svm"]) for row in board] == [1, 1]
    assert results(tmp_path / "s" / "1")["settings"]["baselines"]["classifiers"] == {
        "svm": "LinearSVC(C=2)"
    }
    assert all(
        r["term"].endswith("-") for r in read_csv(tmp_path / "s" / "1" / "input_weights.csv")
    )
    assert [r["svm"] for r in read_csv(tmp_path / "s" / "0" / "verdicts.csv")] == ["Ash", "Birch"]
    assert "svm" in (tmp_path / "s" / "0" / "report.html").read_text("utf-8")
    (events,) = (tmp_path / "s" / "0").rglob("events.*")
    scalars = EventAccumulator(str(events)).Reload().Tags()["scalars"]
    assert {"accuracy/held_out/analyzer", "baselines/svm"} <= set(scalars)

    asked = "run=s/0", f"texts={letters / 'unknown'}"
    assert "analyzer=module.function" in command("predict", *asked)
    assert command("predict", *asked, "analyzer=swept_terms.endings", "hydra.run.dir=p") == 0


def test_classifiers_are_validated_and_have_no_say(tmp_path):
    given = {"svm": LinearSVC(), "dunce": DummyClassifier(strategy="constant", constant=1)}
    model = stylonet.fit(corpus(), "frequent_words", baselines={"classifiers": given})
    assert [model.validation.scores[name].correct for name in given] == [12, 6]
    assert [(lead.better, lead.worse) for lead in model.validation.leads] == [(0, 0), (6, 0)]
    verdicts = attribute(model, corpus())
    assert [(v.methods["svm"], v.methods["dunce"]) for v in verdicts] == [
        ("Ash", "Birch"),
        ("Birch", "Birch"),
    ]
    stylonet.save(model, tmp_path / "m")
    assert b"coef" not in stored(tmp_path / "m") and not hasattr(given["svm"], "coef_")
    opened = stylonet.load(tmp_path / "m")
    plain = stylonet.fit(corpus(), "frequent_words")
    assert attribute(opened, corpus()) == attribute(plain, corpus())
    stylonet.report(opened, attribute(opened, corpus()), tmp_path / "r")
    assert "dunce" in (tmp_path / "r" / "report.html").read_text("utf-8")


class Memory(ClassifierMixin, BaseEstimator):
    """It is right only about the very inputs that it was fitted on."""

    def fit(self, inputs, labels):
        self.seen_ = {row.tobytes(): label for row, label in zip(inputs, labels, strict=True)}
        return self

    def predict(self, inputs):
        return [self.seen_.get(row.tobytes(), 0) for row in inputs]


def test_a_classifier_never_sees_the_work_that_it_is_scored_on():
    texts = Corpus(known(words=480))  # so that a text is one sample
    model = stylonet.fit(texts, "frequent_words", baselines={"classifiers": {"memory": Memory()}})
    assert model.validation.scores["memory"].correct == 6
    assert attribute(model, prose("Birch", 480, 0))[0].methods["memory"] == "Birch"


def test_a_pytorch_module_by_way_of_skorch():
    torch.manual_seed(0)
    net = NeuralNetClassifier(
        torch.nn.LazyLinear,
        module__out_features=2,
        criterion=torch.nn.CrossEntropyLoss,
        lr=0.1,
        max_epochs=20,
        train_split=None,
        verbose=0,
    )
    model = stylonet.fit(corpus(), "frequent_words", baselines={"classifiers": {"torch": net}})
    assert model.validation.scores["torch"].correct == 12


@pytest.mark.parametrize(
    ("given", "authors", "message"),
    [
        ({"delta": LinearSVC()}, None, "is taken"),
        ({"svm": LinearSVC}, None, "no classifier"),
        ({"svm": np.zeros(2)}, None, "no classifier"),
        ({"bayes": MultinomialNB()}, None, "bayes failed.*may be negative"),
        ({"svm": LinearSVC()}, ["Ash"], "two candidates"),
    ],
)
def test_a_faulty_classifier(given, authors, message):
    with pytest.raises(InputError, match=message):
        stylonet.fit(corpus(), "frequent_words", authors=authors, baselines={"classifiers": given})


def test_a_classifier_overwrites_no_column():
    model = stylonet.fit(corpus(), "bigrams", baselines={"classifiers": {"words": LinearSVC()}})
    table = stylonet.to_frame(attribute(model, corpus()))
    assert table["words"].tolist() == [600, 600]
    assert table["words (classifier)"].tolist() == ["Ash", "Birch"]
