"""Who wrote each file, by where it lies and what it is called."""

import zipfile

import pytest
from helpers import write

from stylonet import InputError, read_corpus

TEI = "<TEI><teiHeader><fileDesc><titleStmt><author>{}</author></titleStmt></fileDesc></teiHeader><text><p>Hi.</p></text></TEI>"


def lay_out(root, files):
    """Each is a path, with a TEI header's author after a colon."""
    for path, _, author in (file.partition(":") for file in files.split()):
        write(root / path, TEI.format(author) if author else "Some words.")
    return root


@pytest.mark.parametrize(
    "files",
    [
        "mine/Ash/a.txt mine/Birch/b.txt mine/unknown/q.txt",
        "C50train/Ash/a.txt C50train/Birch/b.txt C50test/Ash/q.txt",
        "novels/Ash_a.txt novels/Birch_b.txt unknown/q.txt",
        "tei/a.xml:Ash tei/b.xml:Birch unknown/q.txt",
        "letter_1.xml:Ash letter_2.xml:Birch unknown/q.txt",
        "ENG18400_1.xml:Ash ENG18400_2.xml:Birch Unknown_q.txt",
        "train/Ash/a.txt train/Birch/b.txt eval/q.txt",
        "corpus/Ash_a.txt corpus/Birch_b.txt Unknown_q.txt notes.txt",
        "Ash/a.txt Birch/b.txt Birch/disputed/q.txt",
        "Ash_a.txt Birch_b.txt classification_results.txt unknown/citation.txt",
    ],
)
def test_two_authors_and_a_text_in_question(tmp_path, files):
    documents = read_corpus(lay_out(tmp_path, files)).documents
    assert sorted(d.author or "?" for d in documents) == ["?", "Ash", "Birch"]


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        ("Ash/one/a.txt Ash/two/b.txt unknown/q.txt", {"Ash", None}),
        ("Ash/a.txt Ash/b.txt Ash/unknown/q.txt", {"Ash", None}),
        ("letters/a.txt novels/b.txt", {"letters", "novels"}),
        ("Ash_a.txt Ash_b.txt", {"Ash"}),
    ],
)
def test_a_lone_author_and_genres_stay(tmp_path, files, authors):
    assert {d.author for d in read_corpus(lay_out(tmp_path, files)).documents} == authors


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("1840_a.txt 1840_b.txt 1855_c.txt", "a number is no author"),
        ("ENG18400_a.txt ENG18400_b.txt ENG18550_c.txt notes_final.txt", "a number is no author"),
        ("corpus/README.md", "holds no text"),
    ],
)
def test_what_names_no_author_is_refused(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_corpus(lay_out(tmp_path, files))


def test_an_archive_from_windows_or_a_mac(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("Ash\\a.txt", "Bront--/b.txt", "unknown\\q.txt"):
            archive.writestr(name, "Some words.")
    write(tmp_path / "a.zip", (tmp_path / "a.zip").read_bytes().replace(b"t--", "të".encode()))
    assert [d.author for d in read_corpus(tmp_path / "a.zip").documents] == ["Ash", "Brontë", None]


def test_a_missing_file_is_not_made_up_for_by_anothers(tmp_path):
    table = write(
        lay_out(tmp_path, "Ash/1.txt") / "t.csv", "author,file\nAsh,Ash/1.txt\nBirch,Birch/1.txt"
    )
    with pytest.raises(InputError, match="line 3: there is no file"):
        read_corpus(table)


def test_a_manifests_first_row_is_no_title(tmp_path):
    table = write(lay_out(tmp_path, "a.doc b.txt") / "t.csv", "Ash,a.doc,One\nBirch,b.txt,Two")
    with pytest.raises(InputError, match="doc files cannot be read"):
        read_corpus(table)


@pytest.mark.parametrize(
    ("rows", "read"),
    [
        ('A\t"Go\nB\ttwo\t1800\nC\tthree"\t1801', [("A", '"Go'), ("B", "two"), ("C", 'three"')]),
        ('A\t"one\n\ttwo"\t1800\nB\tthree\t1801', [("A", "one two"), ("B", "three")]),
        (
            "#REF!\ta\t\nnone\tb\t\nN.A.\tc\t\nNan\td\t",
            [(None, "a"), (None, "b"), (None, "c"), ("Nan", "d")],
        ),
    ],
)
def test_the_rows_of_a_tsv(tmp_path, rows, read):
    corpus = read_corpus(write(tmp_path / "t.tsv", f"author\ttext\tdate\n{rows}\n"))
    assert [(d.author, d.text) for d in corpus.documents] == read


@pytest.mark.parametrize("inside", ["", "novels/"])
def test_a_question_mark_that_may_be_a_titles_is_noted(tmp_path, inside):
    lay_out(tmp_path / inside, "Ash_One.txt Birch_Two.txt Ash_Why?.txt Ash?_Four.txt")
    corpus = read_corpus(tmp_path)
    assert {d.name for d in corpus.documents if not d.author} == {"Ash_Why?", "Ash?_Four"}
    assert corpus.notes == (
        f"Put in question, as their names end in a question mark: {inside}Ash_Why?.txt. If that is "
        "only part of a title, take it off the name.",
    )


def test_a_tables_work_is_put_in_question_by_its_own_name(tmp_path):
    table = write(
        tmp_path / "a.csv", "author,work,text\nA,Emma,One.\nA,Emma,Two.\nA,Other,Three.\n"
    )
    assert [d.author for d in read_corpus(table).asking(["Emma"]).documents] == [None, None, "A"]


def test_a_texts_own_name_comes_before_a_works(tmp_path):
    table = write(tmp_path / "a.csv", "id,author,work,text\n1,A,2,One.\n2,A,1,Two.\n")
    assert [d.author for d in read_corpus(table).asking(["2"]).documents] == ["A", None]


def test_a_word_of_a_texts_name_comes_before_a_works(tmp_path):
    table = write(tmp_path / "a.csv", "id,author,work,text\nno_1,A,2,One.\nno_2,A,1,Two.\n")
    assert [d.author for d in read_corpus(table).asking(["2"]).documents] == ["A", None]
