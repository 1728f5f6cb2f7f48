import zipfile

import docx
import pytest
from helpers import write
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from stylonet import InputError, read_texts
from stylonet.reading.formats import limits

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
    assert text_of(write(tmp_path / "a.txt", r"{\rtf1\ansi It rained.}")) == "It rained."


def test_xml_does_not_read_other_files(tmp_path):
    secret = write(tmp_path / "secret.dat", "private")
    xml = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{secret.as_uri()}">]><TEI>word &e;</TEI>'
    assert text_of(write(tmp_path / "a.xml", xml)) == "word"


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xml", "a.txt", "a.odt"])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match=rf"{name}.*Save it"):
        text_of(write(tmp_path / name, bytes(range(256)) * 9))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.FILE_LIMIT + 1)
    with pytest.raises(InputError, match="limit is 100 MB a file"):
        read_texts(tmp_path)


def test_the_limit_holds_after_unzipping(tmp_path):
    with zipfile.ZipFile(
        tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(limits.FILE_LIMIT + 1))
    with pytest.raises(InputError, match="limit is 100 MB a file"):
        read_texts(tmp_path)


def test_a_corpus_past_the_limit_is_refused(tmp_path):
    for i in range(21):
        with (tmp_path / f"{i}.txt").open("wb") as file:
            file.truncate(limits.FILE_LIMIT)
    with pytest.raises(InputError, match="limit is 2048 MB a corpus"):
        read_texts(tmp_path)


def tei(body, head=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{head}<text><body>{body}</body></text></TEI>'


WORDS = "".join(
    f"<w>{w}</w>" if w != "." else "<pc>.</pc>" for w in SENTENCE.replace(".", " .").split()
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", tei("<p>It was a <app><rdg>dark</rdg><rdg>dim</rdg></app> night. The rain fell.</p>")),
        ("a.xml", tei("<p>It was a <choice>\n<reg>dim</reg>\n<orig>dark</orig></choice> night.</p><p>The <choice><sic>ruin</sic><corr>rain</corr></choice> fell.</p>")),
        ("a.xml", tei('<p xml:id="a">It was a dark ni\n <lb break="no"/>ght.</p><p xml:id="a">The rain <gap><desc>torn</desc></gap>fell.</p>')),
        ("a.xml", tei(f"<p>{WORDS}</p>".replace("</pc>", "</pc> "))),
        ("a.xml", tei("<p>{}</p>".format(WORDS.replace("><", ">\n <")))),
        ("a.xml", tei(f"<p>{SENTENCE}</p>", f"<sourceDoc><line>{SENTENCE}</line></sourceDoc>")),
        ("a.xml", '<!DOCTYPE TEI.2 SYSTEM "gone.dtd"><TEI.2><text><p>It was a dark&nbsp;night. The rain fell.</p></text></TEI.2>'),
        ("a.html", "<title>X</title><article>It was a <del>bright</del> dark night.<a href=#n><sup>1</sup></a></article><center>The rain</center><address>fell.<i hidden>x</i></address>"),
        ("a.md", "---\n\nIt was a ~~bright~~ dark night.\n\n---\n\nThe rain fell."),
        ("a.txt", f"Small print.\n*END THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.10/04/01*END*\n\nThis etext was prepared by a volunteer.\n\n{SENTENCE}\nEnd of Project Gutenberg's X"),
        ("a.txt", "It was a dark ni\u00ad\r\nght. The ra¬\n  in fell ."),
    ],
)  # fmt: skip
def test_markup_leaves_the_words_as_they_were_written(tmp_path, name, content):
    assert text_of(write(tmp_path / name, content)) == SENTENCE


@pytest.mark.parametrize(
    "space",
    [
        "schemas.openxmlformats.org/wordprocessingml/2006/main",
        "purl.oclc.org/ooxml/wordprocessingml/main",
    ],
)
def test_docx_with_changes_breaks_and_hidden_text(tmp_path, space):
    body = (
        "<p><moveFrom><r><t>The rain fell.</t></r></moveFrom><r><t>It was a dark</t><br/>"
        "<t>night.</t></r><r><rPr><vanish/></rPr><t>Ask.</t></r><r><pict><txbxContent><p><r><ruby>"
        "<rt><r><t>thee</t></r></rt><rubyBase><r><t>The</t></r></rubyBase></ruby></r></p>"
        "</txbxContent></pict></r><moveTo><r><t>rain fell.</t></r></moveTo></p>"
    )
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr("_rels/.rels", '<R><R Type="x/officeDocument" Target="/main.xml"/></R>')
        package.writestr("main.xml", f'<document xmlns="http://{space}">{body}</document>')
    assert text_of(tmp_path / "a.docx") == SENTENCE


def test_pdf_pages_lose_their_numbers_and_heads_and_blank_ones_are_counted(tmp_path):
    lines = ["It was\na dark", "night.\nThe", "rain\nfell."]
    with rc_context({"pdf.use14corefonts": True}), PdfPages(tmp_path / "a.pdf") as book:
        for line, number in zip(lines, ["- 17 -", "Page 2 of 3", "xiv"], strict=True):
            page = Figure()
            page.text(0.1, 0.5, f"A Stormy Tale\n{line}\n{number}")
            book.savefig(page)
        book.savefig(Figure())
    corpus = read_texts(tmp_path / "a.pdf")
    assert corpus.documents[0].text == SENTENCE
    assert "1 of its 4 pages have no text" in corpus.notes[0]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "<p><w>Then</w><name><w>John</w></name><w>came</w><pc>,</pc><w>too</w></p>",
            "Then John came, too",
        ),
        (
            "<p>night<space/>The<gap/>rain<milestone/>fell<note>so</note>, down</p>",
            "night The rain fell, down",
        ),
        ('<p>wo<gap extent="1 letter"/>d</p>', "wod"),
        ("<div><quote>One</quote><quote>two</quote><div5>three</div5></div>", "One two three"),
        ("<p>lo<subst>\n <del>b</del>\n <add>v</add>\n</subst>e</p>", "love"),
        ('<p>mor¬<lb break="no"/>ning</p>', "morning"),
        ("<p><choice><reg>dark</reg><sic>darke</sic></choice></p>", "darke"),
        ("<p><app><rdgGrp><rdg>a</rdg></rdgGrp><rdgGrp><lem>b</lem></rdgGrp></app></p>", "b"),
        ('<div><p>Mine.</p></div><div type="notes"><p>Hers.</p></div>', "Mine."),
        ("<SP><SPEAKER>Ham.</SPEAKER><L>To be</L><L>or not</L></SP>", "To be or not"),
    ],
)
def test_tei_neither_glues_nor_splits(tmp_path, body, text):
    path = write(tmp_path / "a.xml", f"<TEI><text><body>{body}</body></text></TEI>")
    assert read_texts(path).documents[0].text == text


def test_teis_own_entities_survive_and_unknown_ones_are_named(tmp_path):
    doctype = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY me "myself">]>'
    corpus = read_texts(
        write(tmp_path / "a.xml", f"{doctype}<TEI><text>&me;, kni&yogh;t</text></TEI>")
    )
    assert (corpus.documents[0].text, "yogh" in corpus.notes[0]) == ("myself, knit", True)


@pytest.mark.parametrize(
    "page",
    [
        '<head><title/><script src="a.js"/></head><p>It was <span class="pagenum"/>dark.</p>',
        '<p>It was dark.<span class="MsoFootnoteReference">[1]</span><p class="MsoFootnoteText">No.',
        "<div><header>Site</header><p>It was <s>light </s>dark.</p><footer>Contact</footer></div>",
        '<p>It was<br/>dark.<b style="display : none">No</b><i style="visibility:hidden">No</i></p>',
    ],
)
def test_html_keeps_the_authors_words_alone(tmp_path, page):
    assert read_texts(write(tmp_path / "a.xhtml", page)).documents[0].text == "It was dark."


def test_a_mention_of_project_gutenberg_ends_nothing(tmp_path):
    text = "I read to the end of the Project Gutenberg text, and slept."
    assert read_texts(write(tmp_path / "a.txt", text)).documents[0].text == text
