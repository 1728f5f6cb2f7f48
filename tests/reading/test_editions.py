"""Scholars' files, and structures that were misread."""

import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from helpers import prose, write

import stylonet
from stylonet import Corpus, Document, InputError, read_corpus, read_texts
from stylonet.cli.overrides import prepare
from stylonet.errors import command_line

OWN = "The boats came in. Nobody met them."
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
STYLED = "<w:rPr><w:rStyle w:val='B'/></w:rPr>"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body, styles=""):
    main = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'
    parts = {
        "word/document.xml": f"<w:document {WORD}>{body}</w:document>",
        "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
    }
    return zipped({"_rels/.rels": main, **parts})


def run(text, looks=""):
    return f"<w:r>{looks}<w:t>{text}</w:t></w:r>"


EPUB = {
    "META-INF/container.xml": '<c><rootfile full-path="o/p.opf"/></c>',
    "o/p.opf": '<p><item id="a" href="a%20b.xhtml"/><item id="b" href="b.xhtml"/><item id="n" href="n.xhtml"/><itemref idref="b"/><itemref idref="a"/><itemref idref="n" linear="no"/></p>',
    "o/b.xhtml": '<p>The boats came in.<span epub:type="pagebreak">7</span></p>',
    "o/a b.xhtml": '<p>Nobody met them.<a epub:type="noteref">1</a></p><div epub:type="footnote">So.</div>',
}


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.epub", zipped(EPUB), OWN),
        ("a.odt", zipped({"content.xml": "<d><body><p>The<s/>boats came in.<note>So.</note></p><p>Nobody met them.</p></body></d>"}), OWN),
        ("a.rtf", r"{\rtf1\ansi The boats came in.{\footnote So.}\par Nobody met them.}", OWN),
        ("a.conllu", "1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\t_\t_\t_\t_\t0\t_\t_\t_\n2\tle\t_\t_\t_\t_\t1\t_\t_\t_\n3\tport\t_\t_\t_\t_\t1\t_\t_\t_\n", "du port"),
        ("a.jsonl", json.dumps({"text": OWN}) + "\n", OWN),
        ("a.json", pd.DataFrame({"text": [OWN]}).to_json(), OWN),
        ("a.tess", "<ash. 1.1> The boats came in.\n<ash. 1.2> Nobody met them.", OWN),
        ("a.txt", "######OpenITI#\n#META# 010.Title :: Boats\n# The boats came PageV01P002\n~~in. Nobody met them.", OWN),
        ("a.txt", "1 The boats\n2 came in.\n3 Nobody met them.", OWN),
        ("a.txt", "In 1805\n40 boats came, and\n12 left in 1806", "In 1805 40 boats came, and 12 left in 1806"),
        ("a.txt", "The b[oa]ts came in. Nob⟨o⟩dy met the[m].", OWN),
        ("a.txt", "船《ふね》が［＃「が」に傍点］来た。彼は《紅楼夢》を読んだ。", "船が来た。彼は《紅楼夢》を読んだ。"),
        ("a.txt", "ai( nh=es h)=lqon ei)s to\\n lime/na", "αἱ νῆες ἦλθον εἰς τὸν λιμένα"),
        ("a.txt", "The café’s boats — gone.".encode().decode("cp1252"), "The café's boats — gone."),
        ("a.md", "She wrote <select one> there.", "She wrote <select one> there."),
        ("a.xml", f'<!DOCTYPE TEI.2 SYSTEM "http://dtd.invalid/a.dtd"><TEI.2><text><p>{OWN}<app from="#a"><rdg>So.</rdg></app></p></text></TEI.2>', OWN),
        ("a.docx", docx(f'<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:p>{run("Click here")}</w:p></w:sdt><w:p>{run(OWN)}</w:p>'), OWN),
        ("a.docx", docx(f'<w:p>{run(OWN)}{run("So.", STYLED)}</w:p>', "<w:style w:styleId='B'><w:basedOn w:val='A'/></w:style><w:style w:styleId='A'><w:rPr><w:vanish/></w:rPr></w:style>"), OWN),
        ("a.docx", docx(f'<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run(OWN[:6])}</w:p><w:p>{run(OWN[6:])}</w:p>'), OWN),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)  # fmt: skip
def test_only_the_writers_words(tmp_path, name, content, expected):
    assert [d.text for d in read_texts(write(tmp_path / name, content)).documents] == [expected]


def test_tei_reads_no_dtd_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a.dtd", '<!ENTITY hush "secret">')
    tei = '<!DOCTYPE TEI SYSTEM "a.dtd"><TEI><text><p>Say &hush;</p></text></TEI>'
    assert read_texts(write(tmp_path / "a.xml", tei)).documents[0].text == "Say"


def test_titles_and_names_that_look_like_marks(tmp_path):
    for folder in ("Val/Can You Forgive Her?", "Dev/Unknown Lands", "Dev/unknown"):
        write(tmp_path / folder / "a.txt", OWN)
    write(tmp_path / "Dev" / "Unknown Lands" / "README.md", OWN)
    assert [d.author for d in read_corpus(tmp_path).documents] == ["Dev", None, "Val"]


def test_a_hidden_sheet_is_named_and_not_read(tmp_path):
    book = openpyxl.Workbook()
    for sheet, author in ((book.active, "Old"), (book.create_sheet("new"), "New")):
        sheet.append(["author", "text"])
        sheet.append([author, OWN])
    book.worksheets[0].sheet_state, book.active = "hidden", 1
    book.save(tmp_path / "t.xlsx")
    corpus = read_corpus(tmp_path / "t.xlsx")
    assert (corpus.documents[0].author, corpus.notes[0].facts["names"]) == ("New", ["Sheet"])


def test_an_archive_in_an_unstated_code_page(tmp_path):
    data = zipped({"XXXXX/a.txt": OWN}).replace(b"XXXXX", "Чехов".encode("cp866"))
    with pytest.raises(InputError, match="encoding that it does not state"):
        read_corpus(write(tmp_path / "a.zip", data))


def test_values_from_pandas(model):
    (d,) = Corpus([Document(7, OWN, pd.NA, float("nan"), 1788.0)]).documents
    assert (d.name, d.author, d.work, d.date) == ("7", None, None, "1788")
    table = pd.DataFrame({"text": [prose("Birch", seed=99)]})
    assert [v.choice for v in stylonet.attribute(model, table[["text"]])] == ["Birch"]


def test_saving_into_the_current_folder_or_a_link(model, tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / name).mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "b")
    monkeypatch.chdir(tmp_path / "a")
    for folder in (".", tmp_path / "link"):
        stylonet.save(model, folder)
        assert stylonet.load(folder).authors == model.authors


def test_sweeps_and_commands_are_quoted():
    swept = prepare(["-m", "authors=null,[A,B]", "corpus=choice(a,b)"])
    assert swept == ["-m", 'authors=null,["A","B"]', 'corpus="a","b"']
    assert command_line("corpus=my texts", "seed=1") == '"corpus=my texts" seed=1'
