import csv
import shutil
import zipfile

import openpyxl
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
        *((label, False) for label in ("Incertus", "Neznámý", "Неизвестный", "Ἀνώνυμος", "佚名")),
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
        ("author,text\n", "a header but no rows"),
        ("author,file\nA,~draft.txt\n", "line 2: there is no file"),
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
        (tmp_path / "loose", "genre", "is not a table"),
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

    expected = pytest.approx(probabilities(stylonet.Corpus(papers)), abs=1e-6)
    for layout in ("folders", "flat", "sets", "jgaap.csv", "table.csv"):
        assert probabilities(read_corpus(tmp_path / layout)) == expected


SIDES = {"Ash_One": "Ash", "Birch_Two": "Birch", "Ash_Three": None}


@pytest.mark.parametrize(
    "folders",
    [
        ("train", "train", "test"),
        ("data/train", "data/train", "data/test"),
        ("reference_set", "reference_set", "test_set"),
        ("primary_set", "secondary_set", "test_set"),
        ("Training set/Ash", "Training set/Birch", "Test/Ash"),
    ],
)
def test_a_side_is_no_author(tmp_path, folders):
    lay_out(
        tmp_path, *(f"{folder}/{name}.txt" for folder, name in zip(folders, SIDES, strict=True))
    )
    assert labels(tmp_path) == SIDES


def test_faststylometrys_names_and_stylos_own_files(tmp_path):
    lay_out(
        tmp_path,
        "jane_ash_-_one.txt",
        "Anonyme_Deux.txt",
        "stylo_config.txt",
        "table_with_frequencies.txt",
    )
    assert labels(tmp_path) == {"jane_ash_-_one": "jane_ash", "Anonyme_Deux": None}
    assert "stylo_config.txt, table_with_frequencies.txt" in read_corpus(tmp_path).notes[0]


def test_eltec(tmp_path):
    for level in ("level1", "level2"):
        for name, author in (
            ("ENG18400_Ash", "Ash, Jo (1800-1870)"),
            ("ENG18551_Birch", "Birch, Al"),
        ):
            header = f"<teiHeader><fileDesc><titleStmt><author>{author}</author></titleStmt></fileDesc></teiHeader>"
            write(
                tmp_path / level / f"{name}.xml", f"<TEI>{header}<text><p>Words.</p></text></TEI>"
            )
    expected = {"ENG18400_Ash": "Ash, Jo", "ENG18551_Birch": "Birch, Al"}
    assert labels(tmp_path) == expected
    rows = "".join(f"{name}\t{author}\n" for name, author in expected.items())
    assert labels(write(tmp_path / "metadata.tsv", f"filename\tauthor-name\n{rows}")) == expected
    with pytest.raises(InputError, match="a number is no author"):
        read_corpus(lay_out(tmp_path / "plain", "ENG18400_Ash.txt", "ENG18551_Birch.txt"))


def test_xml_that_is_not_tei_is_named_and_not_learned(tmp_path):
    write(lay_out(tmp_path, "A/a.txt") / "A" / "__cts__.xml", "<textgroup>A catalogue</textgroup>")
    corpus = read_corpus(tmp_path)
    assert (len(corpus.documents), "__cts__.xml (not TEI)" in corpus.notes[0]) == (1, True)


def test_an_error_names_the_files_that_were_not_read(tmp_path):
    with pytest.raises(InputError, match=r"No text by B.*B/b\.ed1"):
        read_corpus(lay_out(tmp_path / "two", "A/a.txt", "B/b.ed1"))
    with pytest.raises(InputError, match=r"too little text.*B/b\.ed1"):
        stylonet.fit(read_corpus(lay_out(tmp_path / "short", "A/a.txt", "B/b.txt", "B/b.ed1")))


def test_jgaaps_rooted_paths(tmp_path):
    manifest = write(
        lay_out(tmp_path, "q.txt", "a.txt") / "load.csv", ",/res/q.txt,\nAsh,/res/a.txt,\n"
    )
    assert labels(manifest) == {"q": None, "a": "Ash"}
    assert "found by name" in read_corpus(manifest).notes[0]


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ('author\ttext\nA\t"One\nB\tTwo"\n', [("A", '"One'), ("B", 'Two"')]),
        (
            '"author"\t"text"\n"1"\t"A"\t"A \\"b\\""\n"2"\t"B"\t"Two"\n',
            [("A", 'A "b"'), ("B", "Two")],
        ),
        (
            'author\ttext\nA\t"One\nmore ""line"""\nNULL\tTwo\n',
            [("A", 'One more "line"'), (None, "Two")],
        ),
    ],
    ids=["plain", "R", "spreadsheet"],
)
def test_three_kinds_of_tsv(tmp_path, table, rows):
    assert [
        (d.author, d.text) for d in read_corpus(write(tmp_path / "t.tsv", table)).documents
    ] == rows


def test_a_workbook_is_a_table_and_an_archive_a_folder(tmp_path):
    rows = [
        ["My letters"],
        [],
        ["doc_id", "Author", "text"],
        [17, "Ash", "One"],
        ["k2", None, "Two"],
    ]
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Texts")
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert labels(tmp_path / "t.xlsx") == {"17": "Ash", "k2": None}
    lay_out(tmp_path / "all", "letters/Ash/a.txt", "letters/unknown/x.txt", "__MACOSX/._a.txt")
    assert labels(shutil.make_archive(tmp_path / "t", "zip", tmp_path / "all")) == {
        "a": "Ash",
        "x": None,
    }


def test_an_archive_is_held_to_the_limits(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("A/a.txt", bytes(101 * 2**20))
    with pytest.raises(InputError, match="limit is 100 MB a file"):
        read_corpus(tmp_path / "t.zip")


def test_a_cell_from_a_web_page_loses_its_markup(tmp_path):
    table = write(
        tmp_path / "t.csv", "author,text\nA,<b>It</b> rained.<br>Tom &amp; I left.\nB,1 < 2\n"
    )
    assert [d.text for d in read_corpus(table).documents] == ["It rained. Tom & I left.", "1 < 2"]


def test_a_known_row_keeps_its_lines_in_case_it_is_put_in_question(tmp_path):
    table = write(tmp_path / "t.csv", 'author,name,text\nAsh,a,"One.\nTwo."\nBirch,b,Three.\n')
    asked, _ = read_corpus(table).asking(["a"]).documents
    assert (asked.author, asked.layout.text) == (None, "One.\nTwo.")
