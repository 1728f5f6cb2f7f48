import numpy as np
import pandas as pd
import pytest
import torch
from helpers import known, prose
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

from stylonet import Corpus, InputError, StyloClassifier, attribute, fit

TEXTS = [d.text for d in known()]


def test_cross_validation_over_raw_strings():
    classifier = StyloClassifier("frequent_words", hidden=[3])
    assert cross_val_score(classifier, TEXTS, np.repeat(["a", "b"], 6), cv=3).tolist() == [1, 1, 1]


def test_labels_keep_their_type_and_order():
    classifier = StyloClassifier("frequent_words").fit(TEXTS, np.repeat([10, 2], 6))
    assert classifier.predict([prose("Ash", seed=99), prose("Birch", seed=99)]).tolist() == [10, 2]
    assert classifier.predict_proba([""]).tolist() == [[0.5, 0.5]]


def test_a_column_of_texts_and_slips_in_the_labels():
    labels, table = np.repeat(["a", "b"], 6), pd.DataFrame({"text": TEXTS})
    classifier = StyloClassifier("frequent_words").fit(table, labels)
    assert classifier.predict(table).tolist() == labels.tolist()
    with pytest.raises(InputError, match="one label for each"):
        classifier.fit(TEXTS, [1.0] * 6 + [2.0] * 5 + [np.nan])
    with pytest.raises(NotFittedError):
        classifier.predict(TEXTS)


def test_gradients_may_be_switched_off_and_no_setting_is_ignored():
    with torch.no_grad():
        (v,) = attribute(fit(Corpus(known()), "frequent_words"), prose("Ash", seed=99))
    assert v.evidence.clues
    with pytest.raises(InputError, match="function_words called 'size'"):
        fit(Corpus(known()), {"name": "function_words", "size": 5})
