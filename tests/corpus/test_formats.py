import zipfile

import docx
import pytest
from helpers import write
from matplotlib import rc_context
from matplotlib.figure import Figure

from stylonet import InputError, read_texts
from stylonet.corpus import formats

SENTENCE = "It was a dark night. The rain fell."


def text_of(path):
    return read_texts(path).documents[0].text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ("Le garçon était déjà à l'hôtel, où il mangeait une crème brûlée. ", encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")
        ),
        ("Все счастливые семьи похожи друг на друга, а эта была не такова. ", "cp1251"),
        ("今日は天気が良いので、公園へ散歩に行きました。", "shift_jis"),
    ],
)
def test_encodings(tmp_path, text, encoding):
    assert text_of(write(tmp_path / "a.txt", text * 20, encoding)) == (text * 20).strip()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            "---\ntitle: X\n---\nIt was a *dark* [night](b).[^1]\n\n> The rain fell.\n\n[^1]: Y",
        ),
        (
            "a.HTML",
            "<head><title>X</title></head><nav>Home</nav><p>It was a <b>d</b>ark night."
            "<sup><a href='#n'>1</a></sup></p><p>The rain fell.</p><script>x()</script>"
            "<p class='footnote'>A note.</p>",
        ),
        (
            "a.xml",
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>X</teiHeader><text><body><sp>'
            "<speaker>Ariel</speaker><l>It was a dark<note>Gloss</note> night.</l>"
            "<stage>Exit</stage><l>The rain fell.</l></sp></body></text></TEI>",
        ),
        (
            "a.txt",
            "Licence\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nProduced by volunteers\n\n"
            f"{SENTENCE}\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nMore licence",
        ),
    ],
)
def test_only_the_authors_words_are_read(tmp_path, name, content):
    assert text_of(write(tmp_path / name, content)) == SENTENCE


def test_docx(tmp_path):
    document = docx.Document()
    document.add_paragraph("It was a ").add_run("dark night.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "The rain fell."
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == SENTENCE


def test_pdf(tmp_path):
    page = Figure()
    page.text(0.1, 0.8, SENTENCE)
    page.text(0.5, 0.1, "17")
    with rc_context({"pdf.use14corefonts": True}):
        page.savefig(tmp_path / "a.pdf")
    assert text_of(tmp_path / "a.pdf") == SENTENCE


def test_a_typesetters_hyphen_goes_and_the_authors_stays(tmp_path):
    page = Figure()
    page.text(0.1, 0.8, "A night. To-\nnight? One ni-\nght.")
    with rc_context({"pdf.use14corefonts": True}):
        page.savefig(tmp_path / "a.pdf")
    assert text_of(tmp_path / "a.pdf") == "A night. To-night? One night."


def test_rich_text_under_another_name(tmp_path):
    with pytest.raises(InputError, match="rich text"):
        text_of(write(tmp_path / "a.txt", r"{\rtf1\ansi It rained.}"))


def test_xml_does_not_read_other_files(tmp_path):
    secret = write(tmp_path / "secret.dat", "private")
    xml = f'<!DOCTYPE t [<!ENTITY e SYSTEM "{secret.as_uri()}">]><t>word &e;</t>'
    with pytest.raises(InputError, match=r"a\.xml cannot be read"):
        text_of(write(tmp_path / "a.xml", xml))


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xml", "a.txt", "a.odt"])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match=rf"{name}.*Save it"):
        text_of(write(tmp_path / name, bytes(range(256)) * 9))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(formats.FILE_LIMIT + 1)
    with pytest.raises(InputError, match="limit is 100 MB a file"):
        read_texts(tmp_path)


def test_the_limit_holds_after_unzipping(tmp_path):
    with zipfile.ZipFile(
        tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(formats.FILE_LIMIT + 1))
    with pytest.raises(InputError, match="limit is 100 MB a file"):
        read_texts(tmp_path)


def test_a_corpus_past_the_limit_is_refused(tmp_path):
    for i in range(21):
        with (tmp_path / f"{i}.txt").open("wb") as file:
            file.truncate(formats.FILE_LIMIT)
    with pytest.raises(InputError, match="limit is 2048 MB a corpus"):
        read_texts(tmp_path)
