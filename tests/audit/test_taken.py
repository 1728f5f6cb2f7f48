"""A user can check what was taken from each text."""

from dataclasses import replace

from helpers import known, prose, read_csv, results, write_folders

from stylonet import Document

FOOTER = "This letter was copied for the county archive and may not be printed again without leave."


def test_a_run_lists_it_and_a_note_names_a_file_that_lost_over_a_tenth(command, tmp_path):
    texts = [replace(d, text=f"{d.text} {FOOTER}") for d in known()]
    texts[0] = replace(texts[0], text=f"{prose('Ash', 96, 7)} {FOOTER}")
    asked = Document("asked", f"{prose('Ash', 120, 9)} {FOOTER}")
    write_folders(tmp_path / "c", [*texts, asked])
    assert command("train", "corpus=c", "feature=frequent_words", "hydra.run.dir=r") == 0
    rows = read_csv(tmp_path / "r" / "taken.csv")
    assert [row["text"] for row in rows] == [d.name for d in (*texts, asked)]
    assert {(row["cause"], row["words"], row["opening"]) for row in rows} == {
        ("recurring passage", "16", FOOTER)
    }
    first, second = [n for n in results(tmp_path / "r")["notes"] if "over a tenth" in n]
    assert "Ash/Ash_0.txt (16 of 112 words: recurring passage 16)." in first
    assert "asked.txt (16 of 136 words: recurring passage 16)." in second
