"""What the app makes of uploads, short of the browser."""

import io
from dataclasses import replace

import pytest
from helpers import known
from werkzeug.datastructures import FileStorage

from stylonet import Corpus, Document, read_corpus
from stylonet.app.corpora import write_table
from stylonet.app.uploads import add


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        (["Ash_one.txt", "Birch_two.txt", "Thumbs.db"], {"Ash", "Birch"}),
        (["jane_ash_-_one.txt", "jane_birch_-_two.txt"], {"jane_ash", "jane_birch"}),
    ],
)
def test_a_folder_of_files_that_name_their_authors_is_no_author(names, authors, tmp_path):
    files = [FileStorage(io.BytesIO(b"Some words."), f"novels/{name}") for name in names]
    add(tmp_path, files, "", "", None)
    assert {d.author for d in read_corpus(tmp_path).documents} == authors


def test_mail_that_is_written_to_a_table_keeps_its_senders_and_threads(tmp_path):
    mail = [replace(d, sender=f"{d.author}@example.org", work=d.name[-1]) for d in known()]
    write_table(Corpus(mail), [], tmp_path / "texts", tmp_path / "corpus.csv")
    documents = read_corpus(tmp_path / "corpus.csv").documents
    assert {d.sender for d in documents} == {"Ash@example.org", "Birch@example.org"}
    ash, birch = ({d.work for d in documents if d.author == a} for a in ("Ash", "Birch"))
    assert ash == birch
    assert len(ash) == 6


def test_a_hidden_folder_does_not_make_a_writers_folder_a_corpus(tmp_path):
    names = ["Austen/emma.txt", "Austen/.ipynb_checkpoints/emma.txt"]
    add(tmp_path, [FileStorage(io.BytesIO(b"Some words."), name) for name in names], "", "", None)
    assert [(d.author, d.name) for d in read_corpus(tmp_path).documents] == [("Austen", "emma")]


@pytest.mark.parametrize("opening", ["> see you at six", "RT @bo", "<b>bold</b>"])
def test_a_text_that_is_written_to_a_table_loses_nothing_more(tmp_path, opening):
    text = f"{opening} and then the boats came in."
    corpus = Corpus([*known(), Document("chat", text)])
    write_table(corpus, [], tmp_path / "texts", tmp_path / "corpus.csv")
    assert read_corpus(tmp_path / "corpus.csv").documents[-1].text == text
