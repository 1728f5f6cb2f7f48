import csv

import pytest
from helpers import write, write_folders

import stylonet
from stylonet import InputError, read_corpus


def labels(path, **options):
    return {d.name: d.author for d in read_corpus(path, **options).documents}


def lay_out(root, *names):
    for name in names:
        write(root / name, f"The text of {name}.")
    return root


def test_folders_are_authors_and_subfolders_are_works(tmp_path):
    lay_out(tmp_path, "A/a.txt", "B/v/1.txt", "B/v/2.txt", "Disputed/x.txt", "UNKNOWN/y.txt")
    found = {d.name: (d.author, d.work) for d in read_corpus(tmp_path).documents}
    nobody, novel = (None, None), ("B", "B/v")
    assert found == {"a": ("A", None), "1": novel, "2": novel, "x": nobody, "y": nobody}


def test_stylos_layouts(tmp_path):
    lay_out(tmp_path / "flat", "Ash_One.txt", "ash_Two.txt", "Ash_Three.txt", "Unknown_X.txt")
    assert set(labels(tmp_path / "flat").values()) == {"Ash", None}
    lay_out(tmp_path / "sets", "primary_set/Ash_One.txt", "secondary_set/Ash_Two.txt")
    assert labels(tmp_path / "sets") == {"Ash_One": "Ash", "Ash_Two": None}


def test_system_files_are_passed_over_and_others_are_named(tmp_path):
    lay_out(tmp_path, "A/a.txt", "A/.DS_Store", "A/Thumbs.db", "A/~$a.docx", "A/b.jpg", "c.txt")
    corpus = read_corpus(tmp_path)
    assert [d.name for d in corpus.documents] == ["a"]
    assert [note.split(": ")[1] for note in corpus.notes] == ["c.txt.", "A/b.jpg."]


def test_authors_folders_may_lie_in_one_called_known(tmp_path):
    lay_out(tmp_path, "Known/A/a.txt", "Known/B/b.txt", "Anonymous/x.txt")
    assert labels(tmp_path) == {"a": "A", "b": "B", "x": None}


def test_earlier_results_are_not_read_as_texts(tmp_path):
    lay_out(tmp_path, "A/a.txt", "outputs/1/report.html", "outputs/1/config.yaml")
    lay_out(tmp_path, "outputs/2/report.html", "outputs/2/multirun.yaml")
    assert labels(tmp_path) == {"a": "A"}


@pytest.mark.parametrize(
    ("label", "known"),
    [
        *((label, False) for label in ("?", "Anon.", "Hardy?", "Hardy (?)", "unknown ")),
        *((label, False) for label in ("Disputed papers", "Unknown Author", "unknown-texts")),
        *((label, True) for label in ("Anonymous IV", "anon2", "Canon", "Unknown B")),
    ],
)
def test_a_label_means_the_same_in_every_layout(tmp_path, label, known):
    for corpus in (
        lay_out(tmp_path / "folders", f"{label}/x.txt"),
        lay_out(tmp_path / "flat", f"{label}_x.txt"),
        write(tmp_path / "t.csv", f"author,text\n{label},One\n"),
    ):
        assert list(labels(corpus).values()) == [label if known else None]


@pytest.mark.parametrize("author", ["", "N/A", "NA", "-"])
def test_ways_to_leave_a_cell_empty(tmp_path, author):
    assert labels(write(tmp_path / "t.csv", f"author,text\n{author},One\n")) == {"row_1": None}


def test_two_files_with_one_name_stay_apart(tmp_path):
    lay_out(tmp_path, "A/x.txt", "B/x.txt", "unknown/x.txt", "unknown/y.txt", "unknown/y.md")
    assert set(labels(tmp_path)) == {"A/x", "B/x", "x", "unknown/y.txt", "unknown/y.md"}


@pytest.mark.parametrize(
    "table",
    [
        "name,author,text\na,Zoë,One\nb,,Two\n",
        "Name;AUTHOR;Text\r\na;Zoë;One\r\n;;\r\nb;unknown;Two\r\n",
        "\ufeffMy letters\n\ntext\tauthor\tname\nOne\t Zoë \ta\nTwo\t\tb\n",
        "```\nname,author,text\na,Zoë,One\nb,,Two\n```\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, table):
    documents = read_corpus(write(tmp_path / "t.CSV", table)).documents
    assert [(d.name, d.author, d.text) for d in documents] == [
        ("a", "Zoë", "One"),
        ("b", None, "Two"),
    ]


def test_other_columns_as_the_label(tmp_path):
    table = write(tmp_path / "t.csv", "name,novel,speaker,text\na,X,Mary,Yes\nb,Y,Mary,No\n")
    assert labels(table, label="Speaker") == {"a": "Mary", "b": "Mary"}
    assert labels(table, label="speaker+novel") == {"a": "Mary, X", "b": "Mary, Y"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("author,words\nA,x\n", "no 'text' or 'file' column"),
        ("writer,text\nA,x\n", "no column 'author'"),
        ("author,text,text\nA,x,y\n", "two 'text' columns"),
        ("author,text\nA,one, two\n", "line 2: the row has more cells"),
        ('author,text\nA,"Stop," he said\n', "line 2: a cell starts with a quotation mark"),
        ("author,file\nA,gone.txt\n", "line 2: there is no file"),
    ],
)
def test_faults_in_a_table(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        read_corpus(write(tmp_path / "t.csv", table))


def test_faults_in_a_folder(tmp_path):
    for path, label, message in [
        (tmp_path / "gone", None, "no such file or folder"),
        (lay_out(tmp_path / "loose", "a.txt"), None, "nothing says who wrote"),
        (tmp_path / "loose" / "a.txt", None, "is a single text"),
        (lay_out(tmp_path / "scans", "A/a.jpg"), None, "holds no text"),
        (tmp_path / "loose", "genre", "not a CSV or TSV table"),
    ]:
        with pytest.raises(InputError, match=message):
            read_corpus(path, label)


def test_every_layout_and_encoding_gives_the_same_probabilities(tmp_path, federalist):
    papers = [d for d in federalist.documents if d.author != "Jay"]
    write_folders(tmp_path / "folders", papers, "utf-8-sig")
    for d in papers:
        name = f"{d.author or 'unknown'}_{d.name}.txt"
        write(tmp_path / "flat" / name, d.text.replace(". ", ".\r\n"), "utf-16")
        folder = "primary_set" if d.author else "secondary_set"
        write(tmp_path / "sets" / folder / name, d.text.replace("'", "’"), "cp1252")
    manifest = [(d.author, f"folders/{d.author or 'unknown'}/{d.name}.txt", d.name) for d in papers]
    table = [("author", "text"), *((d.author, d.text) for d in papers)]
    for name, rows in (("jgaap.csv", manifest), ("table.csv", table)):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

    def probabilities(corpus):
        verdicts = stylonet.attribute(stylonet.fit(corpus, "bigrams"), corpus)
        return [v.probabilities["Madison"] for v in verdicts]

    expected = pytest.approx(probabilities(federalist), abs=1e-6)
    for layout in ("folders", "flat", "sets", "jgaap.csv", "table.csv"):
        assert probabilities(read_corpus(tmp_path / layout)) == expected
