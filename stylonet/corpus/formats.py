"""From a file to the words that its author wrote."""

import hashlib
import io
import logging
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

import chardet

from stylonet.errors import InputError

MB = 2**20
FILE_LIMIT = 100 * MB
CORPUS_LIMIT = 2048 * MB

_HTML_APPARATUS = (
    "head, script, style, noscript, template, nav, aside, body > header, body > footer, sup > a, "
    ".footnote, .footnotes, .fnanchor, [role=doc-noteref], [role=doc-footnote], "
    "[role=doc-endnotes], .pg-boilerplate, .pagenum, .speaker, .stage"
)
_HTML_BLOCKS = (
    "p div br hr li dt dd td th pre blockquote section article figcaption h1 h2 h3 h4 h5 h6"
)
_TEI_APPARATUS = (
    "teiHeader standOff facsimile front back note speaker stage head castList fw trailer byline "
    "docAuthor signed del rdg figDesc"
)
_TEI_BLOCKS = "p l lg sp ab div item cell lb pb cb salute dateline"

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS)\s+PROJECT\s+GUTENBERG[^*]*\*\*\*"
    r"|\*END\* ?THE\s+SMALL\s+PRINT![^*]*\*[^*]*\*END\*"
)
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS)\s+PROJECT\s+GUTENBERG|End of (?:th(?:e|is) )?Project\s+Gutenberg"
)
_GUTENBERG_CREDIT = re.compile(
    r"\A\s*(?:Produced|E-?text prepared|Transcribed) by.{0,600}?\n\s*\n", re.DOTALL
)


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ValueError("it holds binary data, not text")
    return data.decode(encoding)


def _html(markup: str) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(re.sub(r"\A\s*<\?xml[^>]*>", "", markup), "lxml")
    for element in page.select(_HTML_APPARATUS):
        element.extract()
    for element in page.find_all(_HTML_BLOCKS.split()):
        element.insert(0, "\n")
        element.append("\n")
    return page.get_text()


def _markdown(data: bytes) -> str:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt().enable("table").use(footnote_plugin).use(front_matter_plugin)
    return _html(parser.render(decode(data).removeprefix("\ufeff")))


def _tei(data: bytes) -> str:
    from lxml import etree

    # Entities that point at other files stay unread.
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    root = etree.fromstring(data.lstrip(), parser)
    for choice in list(root.iter("{*}choice")):
        del choice[1:]  # alternatives would count twice
    for element in root.iter(*(f"{{*}}{tag}" for tag in _TEI_BLOCKS.split())):
        if element.get("break") != "no":
            element.text = f"\n{element.text or ''}"
            element.tail = f"\n{element.tail or ''}"
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _TEI_APPARATUS.split()), with_tail=False)
    return "".join(root.itertext())


def _docx(data: bytes) -> str:
    import docx

    body = docx.Document(io.BytesIO(data)).element.body
    # Runs, not paragraphs' text, which would leave out tables and tracked insertions.
    return "\n".join(
        "".join(run.text for run in paragraph.xpath(".//w:r[not(ancestor::w:txbxContent)]"))
        for paragraph in body.xpath(".//w:p")
    )


def _pdf(data: bytes) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages, length = [], 0
    for page in PdfReader(io.BytesIO(data)).pages:
        pages.append(re.sub(r"\A\s*\d+ *\n|\n *\d+\s*\Z", "", page.extract_text()))  # page numbers
        if (length := length + len(pages[-1])) > FILE_LIMIT:
            raise ValueError(f"its text is over the limit of {FILE_LIMIT // MB} MB a file")
    return _rejoin_words("\n".join(pages))


def _rejoin_words(text: str) -> str:
    """A typesetter's hyphen is told from the author's by the word's spelling elsewhere."""
    words = set(re.findall(r"\w+", text.lower()))
    broken = r"\b(\w+)- ?\n(\w+)"
    return re.sub(broken, lambda m: m[1] + m[2] if (m[1] + m[2]).lower() in words else m[0], text)


READERS: dict[str, Callable[[bytes], str]] = {
    **dict.fromkeys([".txt", ".text", ""], decode),
    **dict.fromkeys([".md", ".markdown"], _markdown),
    **dict.fromkeys([".html", ".htm", ".xhtml"], lambda data: _html(decode(data))),
    **dict.fromkeys([".xml", ".tei"], _tei),
    ".docx": _docx,
    ".pdf": _pdf,
}


def readable(path: Path) -> bool:
    return path.suffix.lower() in READERS


def read_text(path: Path) -> tuple[str, str]:
    """A file's text, and the checksum of its bytes."""
    if not readable(path):
        raise InputError(
            f"{path}: {path.suffix} files cannot be read. Save it as plain text, Markdown, HTML, "
            "TEI, DOCX or PDF."
        )
    text, checksum = read_with(READERS[path.suffix.lower()], path)
    if text.startswith("{\\rtf"):
        raise InputError(f"{path} is rich text (RTF), despite its name. Save it as plain text.")
    return _without_licence(text), checksum


def read_with(reader: Callable[[bytes], str], path: Path) -> tuple[str, str]:
    check_sizes([path], path)
    try:
        data = path.read_bytes()
        return reader(data), hashlib.sha256(data).hexdigest()
    except Exception as error:  # each format's library has its own
        raise InputError(
            f"{path} cannot be read: {error}. Save it again, as UTF-8 text if you can, "
            "or take it out of the corpus."
        ) from error


def check_sizes(files: list[Path], corpus: Path) -> None:
    """Refuse what is past the limits before any of it is read."""
    total = 0
    for path in files:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file. Check the path.")
        size = path.stat().st_size
        if size <= FILE_LIMIT and path.suffix.lower() == ".docx":
            try:
                with zipfile.ZipFile(path) as archive:
                    size = sum(member.file_size for member in archive.infolist())
            except zipfile.BadZipFile:
                raise InputError(f"{path} is damaged, or not DOCX. Save it again.") from None
        if size > FILE_LIMIT:
            raise InputError(
                f"{path} holds {size // MB} MB; the limit is {FILE_LIMIT // MB} MB a file. "
                "Split it."
            )
        total += size
    if total > CORPUS_LIMIT:
        raise InputError(
            f"{corpus} holds {total // MB} MB; the limit is {CORPUS_LIMIT // MB} MB a corpus. "
            "Use fewer texts."
        )


def _without_licence(text: str) -> str:
    if start := _GUTENBERG_START.search(text, 0, 50_000):
        text = _GUTENBERG_CREDIT.sub("", text[start.end() :])
    end = _GUTENBERG_END.search(text, max(len(text) - 50_000, 0))
    return text[: end.start()] if end else text
