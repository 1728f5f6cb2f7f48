import csv
import re
from dataclasses import replace

import pytest
from browsing import chromium
from helpers import corpus, prose, read_csv
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.plugin_util import markdown_to_safe_html

from stylonet import InputError
from stylonet.attribution.clues import Clue
from stylonet.reporting.files import publishing
from stylonet.reporting.passages import highlight

AUTHORS = {"Ash": "<script>alert(1)</script>", "Birch": "$x_{$ | **李白** كاتب"}
NAMES = ["=1+1", "<img src=x onerror=alert(1)>\t![a](b)"]


def test_the_sections_come_in_order_with_their_figures(federalist_run):
    page = (federalist_run / "report.html").read_text("utf-8")
    assert re.findall(r"<h2>(\d)\.", page) == list("123456")
    figures = [path.name for path in (federalist_run / "figures").iterdir()]
    assert page.count("<img") * 3 == len(figures) == 30
    assert "federalist_18" in {row["text"] for row in read_csv(federalist_run / "rolling.csv")}


def test_tensorboard_has_every_kind_of_event(federalist_run):
    events = EventAccumulator(str(federalist_run / "tensorboard")).Reload()
    tags = events.Tags()
    assert len(events.Scalars("accuracy/held_out/phrases")) == 20
    assert events.Scalars("accuracy/balanced")[0].value > 0.9
    assert "weights/phrases/layer_1" in tags["histograms"]
    every = EventAccumulator(events.path, {"histograms": 0}).Reload()
    assert len(every.Histograms("weights/phrases/layer_1")) == 7  # every third of 20 steps
    assert set(tags["images"]) == {"confusion", "input_weights"}
    assert events.PluginTagToContent("hparams")
    (labels,) = (federalist_run / "tensorboard").rglob("metadata.tsv")
    assert len(labels.read_text().splitlines()) == 1 + 85


@pytest.fixture
def hostile_run(command, tmp_path):
    known = [d for d in corpus().documents if d.author]
    rows = [(d.name, AUTHORS[d.author], d.text) for d in known]
    rows += [(name, "", "<b>x</b> " + prose("Ash", 1100, 99)) for name in NAMES]
    with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "author", "text"), *rows])
    assert command("train", "corpus=t.csv", "feature=frequent_words", "hydra.run.dir=run") == 0
    return tmp_path / "run"


def test_names_stay_text_in_tables_and_tensorboard(hostile_run):
    assert [row["name"] for row in read_csv(hostile_run / "verdicts.csv")] == ["'=1+1", NAMES[1]]
    events = EventAccumulator(str(hostile_run / "tensorboard")).Reload()
    table = events.Tensors("verdicts/text_summary")[0].tensor_proto.string_val[0]
    tags = set(re.findall(r"<(\w+)", markdown_to_safe_html(table)))
    assert tags == {"table", "thead", "tbody", "tr", "th", "td"}
    (labels,) = (hostile_run / "tensorboard").rglob("metadata.tsv")
    assert {line.count("\t") for line in labels.read_text("utf-8").splitlines()} == {1}


def test_a_browser_shows_the_report_without_errors_or_requests(federalist_run, hostile_run):
    with chromium() as browser:
        for run, names in ((federalist_run, ["federalist_64"]), (hostile_run, AUTHORS.values())):
            page, faults, requests = browser.new_page(), [], []
            for event in ("console", "pageerror", "dialog"):
                page.on(event, lambda fault, faults=faults: faults.append(fault))
            page.on("request", lambda request, requests=requests: requests.append(request.url))
            page.goto(address := (run / "report.html").as_uri())
            assert (faults, requests) == ([], [address])
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            assert page.locator("script, [onerror], blockquote b").count() == 0
            assert all(name in page.inner_text("body") for name in names)


def test_whole_words_are_highlighted():
    clue = Clue("on", "words", 1.0, 0, ())
    pieces = highlight("On and upon, only on", [clue, replace(clue, term="upon", push=-1.0)])
    marked = [piece for piece in pieces if piece[1]]
    assert marked == [("On", "toward"), ("upon", "against"), ("on", "toward")]


def test_an_interrupted_run_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), publishing(tmp_path) as draft:
        (draft / "results.json").touch()
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_results_replace_no_file(tmp_path):
    (tmp_path / "verdicts.csv").write_text("mine")
    with pytest.raises(InputError, match="in the way"), publishing(tmp_path) as draft:
        (draft / "verdicts.csv").touch()
    assert (tmp_path / "verdicts.csv").read_text() == "mine"
