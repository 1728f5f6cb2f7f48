"""One hand or two, with no training."""

import json

import numpy as np
import pytest
from helpers import known, papers, prose, read_csv, write
from sklearn.metrics import roc_auc_score

import stylonet
from stylonet import Corpus, InputError, compare, embed
from stylonet.evaluation.pan import pan_measures
from stylonet.features.counts import Counts
from stylonet.libraries import library_of
from stylonet.library.space import STYLE
from stylonet.reading.pairs import read_pairs
from stylonet.scoring.placing import Placed


@pytest.fixture(scope="module")
def pairs(federalist):
    """Eight by one hand, and eight by two."""
    hamilton, madison, jay = (
        [d.text for d in papers(federalist, a)] for a in ("Hamilton", "Madison", "Jay")
    )
    first = [*hamilton[:3], *madison[:3], *jay[:2], *hamilton[10:14], *madison[3:7]]
    second = [*hamilton[30:33], *madison[10:13], *jay[2:], *jay, *jay]
    return first, second, np.arange(16) < 8


@pytest.fixture(scope="module")
def answers(pairs):
    return compare(*pairs[:2])


def test_one_hand_scores_above_two(pairs, answers):
    assert roc_auc_score(pairs[2], answers.score) > 0.75
    assert "same" not in set(answers.verdict[8:])
    assert ((answers.verdict == "same") == (answers.likelihood_ratio >= answers.bar)).all()


def test_no_answer_depends_on_the_order_or_the_other_pairs(pairs, answers):
    first, second, _ = pairs
    assert compare(second, first).equals(answers)
    italian = "La notte era buia e la pioggia cadeva sulla strada che porta al mare. " * 60
    among = compare([italian, first[3]], [italian.upper(), second[3]])
    assert among.score[1] == pytest.approx(answers.score[3], abs=1e-3)


def test_same_needs_peers(pairs):
    found = compare(*pairs[:2], reference="en-drama")
    assert set(found.peers) == {"none"} and "same" not in set(found.verdict)
    assert found.likelihood_ratio.max() <= 1


def test_a_users_reference_serves():
    reference = stylonet.pretrain(Corpus(known([f"Writer {n}" for n in "ABCDEFGHIJKL"], 2, 1200)))
    ash, again, birch = prose("Ash", 1000, 1), prose("Ash", 1000, 2), prose("Birch", 1000)
    found = compare([ash, ash], [again, birch], reference)
    assert found.peers.tolist() == ["stated"] * 2
    assert (found.verdict == "same").tolist() == [True, False]


def test_what_cannot_be_judged(pairs):
    text = pairs[0][0]
    found = compare([text, text, text, ""], [text, "It was so.", "Ночь была темна. " * 99, ""])
    assert set(found.verdict) == {"inconclusive"}
    assert found.reason[:2].tolist() == ["copy", "too_short"]
    assert found.likelihood_ratio.between(1 / 1.5, 1.5).all()
    with pytest.raises(InputError, match="one length"):
        compare([text], [])
    assert len(compare([], [])) == 0


def test_a_quotation_does_not_decide(pairs, answers):
    first, second, _ = pairs
    quoting = f"{second[8]} {' '.join(first[8].split()[:500])}"
    assert compare(first[8], quoting).score[0] == pytest.approx(answers.score[8], abs=1)


def test_embedded_products_are_the_cosines_in_style(pairs):
    texts = pairs[0][:5]
    rows = embed([*texts, ""])
    points = Placed.of_texts(library_of("en").space, Counts(texts)).points
    assert rows[:5] @ rows[:5].T == pytest.approx(points.cosines(points)[:, STYLE], abs=1e-4)
    assert not rows[5].any()


@pytest.mark.parametrize("reference", ["auto", "la-verse"])
def test_embedding_nothing_names_the_cause(reference):
    with pytest.raises(InputError, match="embed was given no texts"):
        embed([], reference)


def test_pans_measures_by_hand():
    """Two right, one false alarm, one miss and one left open."""
    found = pan_measures(np.array([1, 0, 0, 1, 1], bool), np.array([0.9, 0.1, 0.6, 0.4, 0.5]))
    expected = {"AUC": 4 / 6, "c@1": (2 + 2 / 5) / 5, "F0.5u": 1.25 / 2.75, "F1": 0.5}
    expected["Brier"] = 1 - (0.01 + 0.01 + 0.36 + 0.36 + 0.25) / 5
    assert found == pytest.approx(expected | {"overall": np.mean([*expected.values()])})


def test_the_command_reads_and_writes_pans_formats(command, pairs, answers, tmp_path):
    lines = [
        {"id": f"={i}", "pair": [a, b]} for i, (a, b) in enumerate(zip(*pairs[:2], strict=True))
    ]
    truths = [{"id": f"={i}", "same": bool(same)} for i, same in enumerate(pairs[2])]
    for name, rows in (("pairs", lines), ("truth", truths[::-1])):
        write(tmp_path / "pan" / f"{name}.jsonl", "\n".join(map(json.dumps, rows)))
    assert command("compare", "pairs=pan/pairs.jsonl", "hydra.run.dir=r") == 0
    written = list(map(json.loads, (tmp_path / "r" / "answers.jsonl").read_text().splitlines()))
    values = (answers.likelihood_ratio / (1 + answers.likelihood_ratio)).tolist()
    assert written == [{"id": f"={i}", "value": pytest.approx(v)} for i, v in enumerate(values)]
    assert read_csv(tmp_path / "r" / "pairs.csv")[0]["id"] == "'=0"
    (measures,) = read_csv(tmp_path / "r" / "measures.csv")
    assert float(measures["AUC"]) == pytest.approx(roc_auc_score(pairs[2], values))


def test_a_table_of_pairs_as_a_spreadsheet_saves_it(command, pairs, answers, tmp_path):
    cells = ";".join('"' + texts[0].replace('"', '""') + '"' for texts in pairs[:2])
    write(tmp_path / "p.csv", f"My pairs\r\n\r\nFirst;SECOND\r\n{cells}\r\n", "utf-16")
    assert command("compare", "pairs=p.csv", "hydra.run.dir=r") == 0
    (row,) = read_csv(tmp_path / "r" / "pairs.csv")
    assert float(row["score"]) == pytest.approx(answers.score[0], abs=1e-3)
    write(tmp_path / "q.csv", "left,right\na,b\n")
    assert "It has: left, right" in command("compare", "pairs=q.csv")


def test_pairs_with_one_id_keep_their_own_answers(tmp_path):
    table = write(tmp_path / "pairs.csv", "id,first,second,same\n1,a,b,yes\n1,c,d,no\n")
    assert read_pairs(table).same == [True, False]


def test_a_pairs_markup_is_no_part_of_its_texts(tmp_path):
    table = write(tmp_path / "pairs.csv", "first,second\n<p>Ships &amp; boats.</p>,No markup.\n")
    pairs = read_pairs(table)
    assert (pairs.first[0].strip(), pairs.second) == ("Ships & boats.", ["No markup."])


def test_a_pair_that_loses_words_is_noted_unless_it_is_kept_as_it_is(tmp_path):
    post = "They write RT @bo at every turn"
    table = write(tmp_path / "a.csv", f"first,second,as_is\nHi,{post},\nHi,{post},TRUE\n")
    pairs = read_pairs(table)
    assert pairs.second == ["They write ", post]
    assert pairs.notes == [
        "Reading took over a tenth of the words of pair 1, second (5 of 7 words: repost 5). To "
        "keep a row whole, give it a column as_is that says yes."
    ]


def test_half_of_an_emoji_changes_no_answer(pairs):
    first, second = (texts[0] for texts in pairs[:2])
    assert compare(f"{first} \ud83d", second).equals(compare(first, second))


def test_a_title_that_ends_in_a_full_stop_is_no_manifest(tmp_path):
    table = write(
        tmp_path / "a.csv", "Pairs for the study, drawn in March.\nfirst,second\nHi.,Ho.\n"
    )
    assert read_pairs(table)[1:3] == (["Hi."], ["Ho."])


def test_pairs_may_have_two_columns_of_files(tmp_path):
    table = write(tmp_path / "a.csv", "file,text1,file,text2\na,Hi.,b,Ho.\n")
    assert read_pairs(table)[1:3] == (["Hi."], ["Ho."])
