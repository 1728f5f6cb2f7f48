"""The judge's training, from made-up pools to weights."""

import numpy as np
import pandas as pd
import pytest
from helpers import known, write_folders

from simulation import designs, learning, priors, testing
from simulation.cases import ONLY_ONE, SHAPES, draw
from simulation.languages import simulate
from simulation.shelves import Shelf
from simulation.splices import learn_changes
from simulation.tables import tables
from stylonet.storage.models import load_judge


@pytest.fixture(scope="module")
def pools(tmp_path_factory):
    root = tmp_path_factory.mktemp("pools")
    writers = {pool: [f"{pool[3:]}{i}" for i in range(14)] for pool in ("xx-prose", "xx-verse")}
    return [write_folders(root / pool, known(names, 3, 1200)) for pool, names in writers.items()]


def test_no_work_or_writer_stands_on_both_sides_of_a_case(pools):
    shelf, rng = Shelf(pools, np.random.default_rng(0)), np.random.default_rng(0)
    original = {copy: work for work, copy in shelf.reprints.items()}
    cases = list(filter(None, (draw(shelf, "xx-prose", s, rng) for s in [*SHAPES, ONLY_ONE] * 12)))

    def work(segments):
        return original.get(text := shelf.counts.text[segments[0]], text)

    assert {case.shape for case in cases} == {*SHAPES, ONLY_ONE} - {"other genre"}
    for case in cases:
        seen = {work(segments) for works in case.known for segments in works}
        others = shelf.library(1 - case.half, frozenset())[1]
        assert not set(others) & {*case.cast.writers, *case.cast.strangers}
        for q in case.questions:
            assert not seen & {work([segment]) for segment in q.segments}
            everyone = enumerate([*case.cast.writers, *others])
            wrote = [i for i, writer in everyone if work(q.segments) in writer.works]
            assert wrote == [q.author] * (q.author >= 0)


def test_the_only_one_of_his_school_has_it_among_the_strangers_alone(pools):
    shelf, rng = Shelf(pools, np.random.default_rng(0)), np.random.default_rng(0)
    casts = [case.cast for _ in range(10) if (case := draw(shelf, "xx-prose", ONLY_ONE, rng))]
    assert len(casts) > 5
    for cast in casts:
        first, *others = cast.writers
        alike = shelf.resemblance("xx-prose")[first]
        assert min(alike[w] for w in cast.strangers) > max((alike[w] for w in others), default=-1)
        assert set(cast.strangers) < set(cast.absent)


@pytest.fixture(scope="module")
def cases(pools):
    return simulate(pools, 30, 0)[0]


def test_a_judge_learns_from_one_pool_what_holds_in_another(cases, monkeypatch):
    for name in ("STRANGER", "ELSEWHERE", "KIND", "PEER"):
        monkeypatch.setattr(designs, name, getattr(designs, name)._replace(steps=100))
    learned = learning.learn(cases, load_judge().priors, 0, lambda *_: None)
    answers = learned.answers
    assert answers.log_ratio[answers.same].median() > 0 > answers.log_ratio[~answers.same].median()
    assert set(learned.without) == {"xx-prose", "xx-verse"}
    assert learned.judge.tests[..., 1].max() <= testing.FALSE_NAMES
    assert tables(answers)["all"]["cases"][0] == len(cases)


def test_poor_priors_are_replaced_by_some_that_foretell_better(cases, monkeypatch):
    monkeypatch.setattr(priors, "_TRIES", 32)
    calibrated = [case for case in cases if case.held]
    poor = load_judge().priors | {"sharpness": 0.5, "sharpness width": 0.01}
    learned = priors.learn_priors(calibrated, poor)
    assert learned["sharpness"] > poor["sharpness"]
    assert priors.log_loss(calibrated, learned) < priors.log_loss(calibrated, poor)
    assert learned.keys() == poor.keys()


def test_priors_stand_unless_the_search_finds_better(cases, monkeypatch):
    monkeypatch.setattr(priors, "_search", lambda _, start: start | {"sharpness": 0.01})
    last = load_judge().priors
    assert priors.learn_priors(cases, last)["sharpness"] == last["sharpness"]


def test_the_cost_of_a_change_keeps_false_ones_rare():
    rng, rows = np.random.default_rng(0), []
    for text in range(120):
        leads = np.repeat([3, -3 if text % 2 else 3], 5) + rng.normal(0, 2, 10)
        about = {"case": "", "splice": text, "kind": ("one hand", "two candidates")[text % 2]}
        rows += [
            about | {"logits": np.array([lead, 0]), "log_ratio": 1.0, "away": -1.0}
            for lead in leads
        ]
    _, found = learn_changes(pd.DataFrame(rows))
    false, true = found["called mixed"]
    assert false <= 0.02 and true > 0.9
