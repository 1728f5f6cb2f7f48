"""What editors and digital libraries add to a text, in whatever format it comes."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

lazy import ftfy.badness
lazy from betacode.conv import beta_to_uni

from stylonet.reading.formats import gutenberg
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger
from stylonet.reading.text import excerpt

_SAMPLE = 6000  # characters, which show what a text has
# At a line's start or end; or set off by wide gaps, where the lines have been run together.
_NUMBERED = re.compile(
    r"(?m)^[ \t]*+\[?(\d{1,5})\]?\.?[ \t]++(?=\S)"
    r"|(?<![ \t])[ \t]++\[?(\d{1,5})\]?[ \t]*+$"
    r"|(?<=\S)[ \t]{2,}+(\d{1,5})(?=[ \t]{2})"
)
# A quick look for those saves a slow one.
_AT_AN_EDGE = re.compile(r"\n[ \t]*+\[?\d"), re.compile(r"\d\]?(?:[ \t]?\n|[ \t]{2})")
_BETA_CODE = re.compile(r"(?i)[aehiouw][)(]?[/\\=]|\b[aehiouwr][)(]")
# Each stands with a sign of its presence, since looking for that is quick.
_MARKUP = (
    ("#META#", r"(?m)^(?:#META#|######OpenITI#).*|^(?:~~|#+ (?:\|+ )?)|PageV\d+P\d+|\bms\d+\b"),
    # Aozora Bunko: notes, readings, and the legend and the colophon around the text.
    ("［＃", r"※?［＃[^］]*］"),
    ("《", r"｜(?=[^｜《\n]*《)|《[ぁ-ヿ／″＼ ]+》"),
    ("テキスト中に現れる記号について", r"(?s)\A.{0,300}?-{20,}.*?-{20,}"),
    ("\n底本：", r"(?s)\n底本：.*"),
    # An editor's marks for letters that he supplied, deleted or doubted.
    ("⟨", "[⟨⟩]"),
    ("⟦", "[⟦⟧]"),
    ("\u0323", "(?<=[\u0370-\u03ff\u1f00-\u1fff])\u0323"),
)
_SUPPLIED = re.compile(r"\[([^\[\]\n\d]{1,40})\]|<([^<>\s\d]{1,12})>")
_HEADING = re.compile(
    r"(?im)^[ \t#]*(book|part|act|actus|akt|acte|chapter|chapitre|kapitel|cap[ií]tulo|capitolo"
    r"|canto|letter|lettre|brief|epistula|scene|scène|szene|scena)[ \t]+(\d+|[ivxlc]+)\b"
    r"(?:[.,:]?[ \t]+(scene|scène|szene|scena)[ \t]+(\d+|[ivxlc]+)\b)?(?:[.:][^\n]{0,70}|[ \t]*)$"
)
_OUTER = ("book", "part", "act", "actus", "akt", "acte")


def without_apparatus(reading: Reading) -> Reading:
    text = reading.text
    taken = reading.taken
    book = gutenberg.body(text)
    for outside in (text[: book.start], text[book.stop :]):
        taken.add("licence and credits", outside)
    if book.start:  # blanked and not cut, so that lines and pages keep their places
        head = "\n".join(" " * len(line) for line in text[: book.start].split("\n"))
        text = head + text[book.start :]
    reading = replace(reading, text=text[: book.stop])
    if _is_beta_code(excerpt(text[book], _SAMPLE)):
        reading = reading.edited(lambda part: re.sub(r"\S+", lambda word: _greek(word[0]), part))
    if _has_line_numbers(reading.text[book.start : book.start + 5 * _SAMPLE]):
        reading = reading.edited(lambda part: _without_line_numbers(part, taken))
    return reading.edited(lambda part: mended(part, taken))


def mended(text: str, taken: Ledger) -> str:
    """Without a library's markup or an editor's brackets, and mended if it was encoded twice."""
    if not text.isascii() and ftfy.badness.is_bad(excerpt(text, _SAMPLE)):
        text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
    text = text.replace("<nl>", "\n").replace("<new>", "\n")  # PAN's marks of a line's end
    # A forum's [i] has its [/i], and a letter that an editor has supplied has none.
    if closed := "|".join({tag.lower() for tag in re.findall(r"\[/([A-Za-z]+)\]", text)}):
        opening = rf"\[({closed})(?:=[^\[\]\n]*)?\]"
        closed_next = r"(?=(?:(?!\[/?\1[\]=]).)*+\[/\1\])"
        tags = rf"(?is){opening}{closed_next}|\[/(?:{closed})\]"
        text = taken.take("editor's matter", tags, text)
    for sign, pattern in _MARKUP:
        text = taken.take("editor's matter", pattern, text) if sign in text else text
    return _SUPPLIED.sub(_supplied, text) if "[" in text or "<" in text else text


def _supplied(found: re.Match[str]) -> str:
    """Letters in brackets that touch a word are the editor's guess at the writer's."""
    inner = found[1] or found[2]
    around = found.string[max(found.start() - 1, 0) : found.end() + 1]
    touches = (around[0].isalpha() and inner[0].isalpha()) or (
        around[-1].isalpha() and inner[-1].isalpha()
    )
    return inner if touches or unicodedata.name(inner[0], "").startswith("GREEK") else found[0]


def headings(text: str) -> list[tuple[int, str]]:
    """Lines such as "Chapter 3" and "ACT III", as landmarks that are named in full."""
    found = []
    outer = ""
    for line in _HEADING.finditer(text):
        name = f"{line[1].lower()} {line[2]}"
        if line[1].lower() in _OUTER:
            outer = f"{name}, "
            name = name + (f", {line[3].lower()} {line[4]}" if line[3] else "")
        else:
            name = outer + name
        found.append((line.start(), name))
    return found


def _is_beta_code(sample: str) -> bool:
    """Greek in ASCII, where most words have a breathing or an accent."""
    least = max(0.5 * sample.count(" "), 2)
    return sum(map(sample.count, "()/\\=")) > least and len(_BETA_CODE.findall(sample)) > least


def _has_line_numbers(text: str) -> bool:
    """Numbers at the lines' edges that mostly rise by one step, as dates and sums do not."""
    if not any(edge.search(f"\n{text}\n") for edge in _AT_AN_EDGE):
        return False
    numbers = [int(found[found.lastindex or 0]) for found in _line_numbers(text)]
    steps = [b - a for a, b in pairwise(numbers)]
    return any(steps.count(step) >= max(2, 0.6 * len(steps)) for step in (1, 5, 10))


def _without_line_numbers(text: str, taken: Ledger) -> str:
    numbers = _line_numbers(text)
    taken.add("line numbers", " ".join(found[0] for found in numbers))
    edges = [0, *(edge for found in numbers for edge in found.span()), len(text)]
    return "".join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))


def _line_numbers(text: str) -> list[re.Match[str]]:
    """Not a heading's number. That follows one word, or the same few words every time."""

    def label(found: re.Match[str]) -> str:
        if not found[2] or found[0][1].isspace():
            return ""
        line = text[max(found.start() - 40, 0) : found.start()].rpartition("\n")[2].strip(" \t#")
        return line if line[-1:].isalpha() and len(line) < 30 else ""

    numbers = list(_NUMBERED.finditer(text))
    labels = list(map(label, numbers))
    uses = Counter(labels)
    return [
        found
        for found, words in zip(numbers, labels, strict=True)
        if not words or (uses[words] == 1 and not _HEADING.match(words + found[0]))
    ]


@lru_cache(maxsize=2**16)
def _greek(word: str) -> str:
    return str(beta_to_uni(word))
