"""The answer comes first, and nothing beside it looks surer. Each test sets the verdict that it
needs, so that none hangs on the judge."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from browsing import chromium
from helpers import prose

import stylonet
from stylonet import Document, attribute
from stylonet.findings import findings_of
from stylonet.reporting import advice, plots, terminal, trust
from stylonet.reporting.accounts import account

SURE = {"likelihood_ratio": 100.0, "likelihood_ratio_vs_stranger": 100.0, "bar": 8.0}
NAMED = SURE | {"verdict": "Madison", "reason": None, "cause": "named", "explanation": ""}
WITHHELD = NAMED | {"verdict": None, "reason": "inconclusive", "cause": "stranger"}
WITHHELD |= {"likelihood_ratio_vs_stranger": 2.0}


@pytest.fixture(scope="module")
def paper(federalist_model, federalist):
    """No. 51, in lines of ten words."""
    words = federalist.documents[50].text.split()
    lines = (" ".join(words[at : at + 10]) for at in range(0, len(words), 10))
    (v,) = attribute(federalist_model, Document("paper", "\n".join(lines)))
    return replace(v, rolling=replace(v.rolling, stretches=[]))


def test_the_terminal_gives_the_answer_then_the_verdicts_then_the_trust(paper, capsys):
    verdicts = [replace(paper, name=f"paper_{i}", **NAMED) for i in range(16)]
    terminal.show_findings(findings_of(paper.model, verdicts), ["A note."])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "stylonet gives all 16 texts to Madison."
    assert lines[2].split()[-2:] == ["Delta", "Chi²"]
    after = [line.partition(":")[0] for line in lines[20:] if line]
    assert after == [
        "How far to trust it",
        "Known works",
        "Peers",
        "False names",
        "The rule",
        "Note",
    ]
    assert len(lines) < 30


def test_the_lines_on_trust_count_the_known_works_beside_the_baselines(paper):
    scores = paper.model.validation.scores
    counts = [scores[method].correct for method in ("network", "delta", "chi_squared")]
    expected = "{} of 65 went to their own author (Delta {}, chi-squared {})".format(*counts)
    assert expected in trust.in_brief(paper.model, [paper])["Known works"]


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        (NAMED, ["at least 100", "at least 100"]),
        (WITHHELD, ["", "2"]),
        (WITHHELD | SURE | {"cause": "mixed"}, ["", ""]),
        (WITHHELD | SURE | {"cause": "close_call", "likelihood_ratio": 1.5}, ["1.5", ""]),
        (
            WITHHELD | {"cause": "no_peers", "bar": None, "likelihood_ratio_vs_stranger": 1},
            ["", ""],
        ),
    ],
)
def test_without_a_name_only_a_ratio_that_falls_short_is_shown(paper, changes, shown):
    row = terminal.verdict_row(paper.model, replace(paper, **changes))
    assert [row["vs runner-up"], row["vs stranger"]] == shown


def test_a_text_without_a_name_is_pale_along_its_length(paper):
    verdicts = [replace(paper, **NAMED), replace(paper, **WITHHELD)]
    (chart,) = (c for c in plots.charts(paper.model, verdicts) if c.name == "rolling")
    named, withheld = chart.strips
    assert (named.pale, withheld.pale) == ([], [(0, paper.words)])
    assert withheld.name == "paper (inconclusive)"


@pytest.mark.parametrize(
    ("words", "peers", "wanted"),
    [
        (119_000, "library", "more writers"),
        (300, "library", "It is short"),
        (300, "case", "more writers"),
    ],
)
def test_advice_asks_for_what_is_missing(paper, words, peers, wanted):
    v = replace(paper, **WITHHELD, words=words, peers=peers)
    assert wanted in advice.want(paper.model, v)
    assert f"paper: {advice.want(paper.model, v)}" in advice.next_steps(paper.model, [v])


def test_advice_asks_for_works_where_a_candidate_has_little(model):
    (v,) = attribute(model, prose("Ash", 1500, 99))
    v = replace(v, **WITHHELD, peers="library")
    assert "more works by Ash" in advice.want(model, v)


def test_each_large_line_has_its_terms_and_their_places(paper):
    text = paper.document
    lines = text.layout.text.splitlines()
    entries = account(paper.evidence, text)[:3] + account(paper.stranger_evidence, text)[:1]
    for entry in entries:
        assert len(entry.carriers) >= 3
        assert all(clue.push * entry.push > 0 for clue in entry.carriers)
    places = [place for entry in entries for place in entry.places]
    assert len(places) >= 6
    for place in places:
        at = int(place.where.removeprefix("line ")) - 1
        assert place.term in " ".join(lines[at : at + 2])
        assert place.before + place.term + place.after in " ".join(lines)


def test_the_labels_along_a_text_stand_apart(model):
    sizes = [2000, *[30] * 12, 2000, 40, 2000]
    parts = (f"Chapter {i}\n\n{prose('Ash', n, 100 + i)}" for i, n in enumerate(sizes, 1))
    (v,) = attribute(model, "\n\n".join(parts))
    figure = stylonet.figures(model, [v])["rolling"]
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in figure.axes[0].texts]
    assert (len(v.sections), len(boxes) >= 3) == (len(sizes), True)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_long_names_fit_and_the_first_screen_has_no_probability(paper, tmp_path):
    long = dict.fromkeys(paper.methods, "Madison")
    v = replace(paper, **WITHHELD, name="a_novel_with_a_very_long_name_" * 2, methods=long)
    stylonet.report(paper.model, [v], tmp_path)
    report = tmp_path / "report.html"
    named = re.sub(
        r"(?<=<bdi>)(Madison|Hamilton)", "William Makepeace Thackeray", report.read_text("utf-8")
    )
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.set_content(named)
        cut_off = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert page.locator("html, .scroll").evaluate_all(cut_off) == 0
        assert "at least" not in page.locator(".verdicts").inner_text()
        assert "0.9" not in page.locator(".verdicts").inner_text()
