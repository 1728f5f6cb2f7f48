import numpy as np
from helpers import known, prose
from sklearn.model_selection import cross_val_score

from stylonet import StyloClassifier

TEXTS = [d.text for d in known()]


def test_cross_validation_over_raw_strings():
    classifier = StyloClassifier("frequent_words", hidden=[3])
    assert cross_val_score(classifier, TEXTS, np.repeat(["a", "b"], 6), cv=3).tolist() == [1, 1, 1]


def test_labels_keep_their_type_and_order():
    classifier = StyloClassifier("frequent_words").fit(TEXTS, np.repeat([10, 2], 6))
    assert classifier.predict([prose("Ash", seed=99), prose("Birch", seed=99)]).tolist() == [10, 2]
    assert classifier.predict_proba([""]).tolist() == [[0.5, 0.5]]
