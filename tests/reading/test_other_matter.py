"""Formats that lay other matter over a text, and files that are made to be slow."""

import io
import json
import time
import zipfile
from contextlib import suppress

import pytest
from helpers import prose, write

from stylonet import InputError, read_texts
from stylonet.reading.formats import limits
from stylonet.reading.formats.apparatus import headings

ONE, TWO = "The boats came in.", "Nobody met them."
OWN = f"{ONE} {TWO}"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def epub(pages, **guide):
    items = "".join(f'<item id="{n}" href="{n}.html"/><itemref idref="{n}"/>' for n in pages)
    guided = "".join(
        f'<reference type="{k.replace("_", "-")}" href="{v}"/>' for k, v in guide.items()
    )
    files = {f"{name}.html": page for name, page in pages.items()}
    return zipped({"META-INF/container.xml": '<c><rootfile full-path="p.opf"/></c>', "p.opf": f"<p>{items}{guided}</p>", **files})  # fmt: skip


def odt(body, styles=""):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("text", "style"))  # fmt: skip
    return zipped({"content.xml": f"<d {spaces}><body>{body}</body></d>", "styles.xml": f"<d {spaces}>{styles}</d>"})  # fmt: skip


def region(name, text, more=""):
    words = f"<Word><TextEquiv><Unicode>{text}</Unicode></TextEquiv></Word>"
    own = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
    return f'<TextRegion id="{name}" {more}><TextLine>{words}{own}</TextLine>{own}</TextRegion>'


HIDING = '<style:style style:name="A"><style:text-properties text:display="none"/></style:style><style:style style:name="B" style:parent-style-name="A"/>'
ORDER = '<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/></OrderedGroup></ReadingOrder>'
HEADER = region("h", "Gone", 'custom="structure {type:header;}"')
MENU = '<ul><li><a href="a">Home</a><li><a href="b">News</a><li><a href="c">Gone</a></ul>'
# Each holds the word Gone, in something that is not the writer's text.
LAYERED = {
    "deleted.rtf": rf"{{\rtf1 {ONE} {{\deleted Gone }}\v Hidden \v0 {TWO}}}",
    "note.rtf": rf'{{\rtf1{{\fonttbl{{\f0 Arial;}}}}{{\*\generator X}}The {{\field{{\*\fldinst HYPERLINK "a"}}{{\fldrslt boats}}}} came in.{{\footnote Gone}}{{\pict\bin2 }}}}}}\par {TWO}}}',
    "style.odt": odt(f'<text:p>{ONE}<text:span text:style-name="B">Gone</text:span></text:p><text:p>{TWO}</text:p>', HIDING),
    "section.odt": odt(f'<text:section text:display="none"><text:p>Gone</text:p></text:section><text:p>{OWN}</text:p>'),
    "field.odt": odt(f'<text:p><text:hidden-paragraph text:is-hidden="true"/>Gone</text:p><text:p><text:hidden-paragraph text:is-hidden="false"/>{OWN}</text:p>'),
    "contents.epub": epub({"t": "<p>Gone</p>", "a": f"<p>{OWN}</p>"}, toc="t.html#top"),
    "shared.epub": epub({"a": f'<p>{ONE}</p><div id="n">Gone</div>', "b": f"<p>{TWO}</p>"}, notes="a.html#n"),
    "main.html": f"<div>Gone</div><div><main><p>{OWN}</p></main></div>",
    "article.html": f'<div>Site</div><article><p>{OWN}</p></article><div id="comments"><article>Gone, and a great deal more besides that.</article></div>',
    "menu.html": f'<div class="sidebar">{MENU}<p>The <a href="a">boats</a> <a href="b">came</a> <a href="c">in</a>.</p><p>{TWO}</p></div>',
    "wiki.html": f'<div id="mw-content-text"><div class="noprint">Gone</div><p>{OWN}</p></div><div>Category</div>',
    "alto.xml": f'<alto><Layout><Page><TopMargin><TextBlock><TextLine><String CONTENT="Gone"/></TextLine></TextBlock></TopMargin><TextBlock><TextLine><String CONTENT="{ONE}"/><SP/><String CONTENT="No"/><HYP CONTENT="-"/></TextLine><TextLine><String CONTENT="body met them."/></TextLine></TextBlock></Page></Layout></alto>',
    "page.xml": f"<PcGts><Page>{ORDER}{HEADER}{region('b', TWO)}{region('a', ONE)}</Page></PcGts>",
    "tei.xml": f"<TEI><text><p>{OWN}<note>Gone</note></p></text></TEI>",
    "note.tex": "\\documentclass{book}\\title{X}\n\\begin{document}\\maketitle\nThe \\textsf{boats} ca% so\nme~in.\\footnote{Gone} \\label{a}\n$$x$$ {\\em Nobody} \\href{http://a}{met} them\\citep[p.~3]{b}.\n\\end{document}",
    "figure.tex": f"\\section*[Short]{{{ONE}}}\\begin{{figure*}}\\caption{{Gone}}\\end{{figure*}}{TWO}\\begin{{lstlisting}}$ {{\\end{{lstlisting}}",
}  # fmt: skip


@pytest.mark.parametrize("name", LAYERED)
def test_only_the_text_is_read_and_the_rest_is_listed(tmp_path, name):
    (document,) = read_texts(write(tmp_path / name, LAYERED[name])).documents
    assert document.text == OWN
    assert any("Gone" in record.opening for record in document.taken)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.rtf", rb"{\rtf1\ansi\ansicpg1251 " + "Лодки".encode("cp1251") + b"}", "Лодки"),
        ("a.rtf", r"{\rtf1\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset161 B;}}\'ed\'e1\'f5\'f2 {\f0 caf\'e9}}", "ναυς café"),
        ("a.rtf", r"{\rtf1\ansicpg932 \'91\'44\'83\\}", "船ソ"),
        ("a.rtf", r"{\rtf1 Zo\u235\'65 \{\uc0\u-10179\u-8704 \}\emdash so}", "Zoë {😀}—so"),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n<i>{ONE}</i>\n1805\n\n2\n00:00:03,000 --> 00:00:04,000\n{{\\an8}}{TWO}", f"{ONE} 1805 {TWO}"),
        ("a.txt", f"WEBVTT\n\nNOTE Gone\n\nfirst\n00:01.000 --> 00:02.000 align:start\n<v Ann>{ONE}\n\nsecond\n00:03.000 --> 00:04.000\n{TWO}", OWN),
        ("a.tex", "Caf\\'e, 5\\% ``off''.", 'Café, 5% "off".'),
        ("a.epub", epub({"a": f"<p>{ONE}</p>", "b": f"<p>{TWO}</p>"}, title_page="a.html", text="a.html#go"), OWN),
        ("a.epub", epub({"a": f"{MENU}<p>{prose('Ash', 120)}</p>"}, toc="a.html#top"), prose("Ash", 120)),
        ("a.txt", "The boats   5  came in.   10  Nobody met   15  them.", OWN),
        ("a.txt", "Глава 1\n\nОдин.\n\nГлава 2\n\nДва.\n\nГлава 3\n\nТри.", "Глава 1 Один. Глава 2 Два. Глава 3 Три."),
        ("a.txt", "Canto 1\nThe boats 5\ncame in. 10\nNobody met 15\nthem.   20", f"Canto 1 {OWN}"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)  # fmt: skip
def test_the_text_is_read_as_it_was_written(tmp_path, name, content, expected):
    assert read_texts(write(tmp_path / name, content)).documents[0].text == expected


def test_numbered_chapters_are_parts(tmp_path):
    text = "".join(f"Chapter {i}\n\n{prose('Ash', 50, i)}\n\n" for i in (1, 2, 3))
    (document,) = read_texts(write(tmp_path / "a.txt", text)).documents
    assert [name for _, name in headings(document.layout.text)] == [
        f"chapter {i}" for i in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [("a.rtf", r"{\rtf1 The boats {\i came", "cut_short"), ("a.tex", r"The boats came \input{two}", "included")],
)  # fmt: skip
def test_what_is_missing_is_noted(tmp_path, name, content, kind):
    corpus = read_texts(write(tmp_path / name, content))
    assert (corpus.documents[0].text, corpus.notes[0].kind) == ("The boats came", kind)


def test_many_passages_are_summed(tmp_path):
    play = f"<TEI><text>{'<sp><speaker>Old Ash</speaker><l>Ay.</l></sp>' * 500}</text></TEI>"
    (document,) = read_texts(write(tmp_path / "a.xml", play)).documents
    assert len(document.taken) == 51
    assert [sum(t.words for t in document.taken), sum(t.passages for t in document.taken)] == [
        1000,
        500,
    ]


@pytest.mark.parametrize("name", ["a.tex", "a.srt", "a.js", "a.json", "a.xml", "a.emlx"])
def test_the_limit_holds_for_every_format(tmp_path, name):
    limit = limits.LATEX_LIMIT if name == "a.tex" else limits.FILE_LIMIT
    with (tmp_path / name).open("wb") as file:
        file.truncate(limit + 1)
    with pytest.raises(InputError, match=f"limit is {limit // 2**20} MB a file"):
        read_texts(tmp_path / name)


SLOW = {
    "spaces.txt": f"a{' ' * 300_000}b",
    "spaces.eml": f"From: a@x.org\nTo: b@x.org\n\na{' ' * 300_000}b\n> c",
    "nested.epub": epub({"a": "<div>" * 200_000 + "a"}),
    "keys.jsonl": "\n".join(json.dumps({"text": "a", f"key{i}": i}) for i in range(30_000)),
}


@pytest.mark.parametrize("name", SLOW)
def test_a_small_file_is_soon_read_or_refused(tmp_path, name):
    """Time that grew with the square of these files' sizes would be minutes."""
    path = write(tmp_path / name, SLOW[name])
    start = time.process_time()
    with suppress(InputError):
        read_texts(path)
    assert time.process_time() - start < 10
