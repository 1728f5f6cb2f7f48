"""From Python, everything that the commands do."""

import numpy as np
import pandas as pd
import pytest
from helpers import corpus, known, prose, read_csv, results
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import stylonet
from stylonet import Corpus, Document, InputError
from stylonet.attribution.training import train
from stylonet.audit.audit import audit
from stylonet.network.curves import Watcher
from stylonet.reporting.tensorboard import board
from stylonet.run import prepare
from stylonet.settings import configure


def test_the_frames_are_the_files_of_the_report(model, tmp_path):
    verdicts = stylonet.attribute(model, corpus())
    stylonet.report(model, verdicts, tmp_path / "r")
    frame, rows = stylonet.to_frame(verdicts), read_csv(tmp_path / "r" / "verdicts.csv")
    assert list(frame.columns) == list(rows[0])
    assert (
        frame["verdict"].tolist()
        == [t["verdict"] for t in results(tmp_path / "r")["texts"]]
        == ["Ash", "Birch"]
    )
    assert stylonet.to_frame(model).set_index("method").loc["network", "correct"] == 12
    assert len(stylonet.to_frame(verdicts[:1], "evidence")) > 12
    drawn = {path.stem for path in (tmp_path / "r" / "figures").iterdir()}
    assert set(stylonet.figures(model, verdicts)) == drawn
    with pytest.raises(InputError, match="already holds results"):
        stylonet.report(model, verdicts, tmp_path / "r")


def test_frequencies_by_hand():
    texts = Corpus([Document("a", "The cat and the dog."), Document("b", "A dog, the dog.")])
    table = stylonet.frequencies(texts, "frequent_words", size=2)
    pd.testing.assert_frame_equal(
        table, pd.DataFrame({"dog": [200, 500], "the": [400, 250]}, ["a", "b"]), check_dtype=False
    )
    assert "punctuation: word word" in stylonet.frequencies(texts, "style")


def test_summaries_are_short_and_names_stay_text(model, federalist):
    hostile = Corpus([Document("x", prose("Ash"), "<script>")])
    verdicts = stylonet.attribute(model, [Document("<script>", prose("Ash", seed=99))])
    for thing in (federalist, hostile, model, verdicts, stylonet.explore(hostile, "richness")):
        assert len(repr(thing)) < 1000 and len(thing._repr_html_()) < 3000
        assert "<script>" not in thing._repr_html_()


def test_curves_show_before_training_ends(tmp_path):
    seen = []

    def look(_):
        events = EventAccumulator(str(tmp_path / "t")).Reload()
        seen.append(len(events.Tags()["scalars"]))

    with board(tmp_path / "t") as events:
        train(prepare(audit(corpus()), "none"), configure("bigrams"), Watcher(look, events.watch))
    assert seen[0] == 4


def test_cross_entropy_learns_too(tmp_path):
    model = stylonet.fit(
        Corpus(known()), "bigrams", model={"loss": "cross_entropy"}, tensorboard=tmp_path / "t"
    )
    losses = [
        e.value
        for e in EventAccumulator(str(tmp_path / "t"))
        .Reload()
        .Scalars("loss/training/letter_pairs")
    ]
    assert model.validation.scores["network"].correct == 12
    assert losses[-1] < losses[0] and np.isfinite(losses).all()
