"""What counts as the same text, and as a word, in any script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

# Scripts written without spaces: each character, with its marks, is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\p{{L}}--[{UNSPACED}]]"
_RUN = rf"{_LETTER}(?:{_LETTER}|\p{{M}})*"
WORD = regex.compile(rf"(?V1){_RUN}(?:'{_RUN})*|\p{{L}}\p{{M}}*")
TOKEN = regex.compile(rf"{WORD.pattern}|\d+|\S")
_ASCII_TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*|\d+|\S")  # the same, and much faster

NAME = "\u2039Name\u203a"  # stands in a term for any proper name

# These mark the edition, the typist or the software, not the author.
_SPELLINGS = {
    " ": "".join(filter(str.isspace, map(chr, range(0x3001)))).replace(" ", ""),
    "'": "\u2018\u2019\u201a\u201b\u02bc`\u00b4",
    '"': "\u201c\u201d\u201e\u201f",
    "-": "\u2010\u2011",
    "s": "\u017f",
    "ff": "\ufb00",
    "fi": "\ufb01",
    "fl": "\ufb02",
    "ffi": "\ufb03",
    "ffl": "\ufb04",
    # Byte-order mark, soft hyphen, joiners, direction marks, Arabic stretching, end of file.
    "": "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u0640\x00\x1a",
}
_MARK = regex.compile(r"[^\p{L}\p{M} ]")
_DASH_GAP = re.compile(r"([-\u2013\u2014])(?<=\S.) ")
_WIDE = rf"[{UNSPACED}\u3000-\u303f\u30fc\uff00-\uffef]"
_MAYBE_WIDE = re.compile("[\u0e00-\u17ff\u2e80-\U0003ffff]")  # a quick look saves a slow one
_WIDE_GAP = regex.compile(rf" (?:(?<={_WIDE} )|(?={_WIDE}))")

_SCRIPTS = (
    "Latin Cyrillic Greek Arabic Hebrew Devanagari Bengali Tamil Telugu Thai Hangul Armenian "
    "Georgian Ethiopic"
)
_SCRIPT = regex.compile(
    "|".join(rf"(?P<{name}>\p{{{name}}}+)" for name in _SCRIPTS.split())
    + r"|(?P<Han>[\p{Han}\p{Hiragana}\p{Katakana}]+)|(?P<other>\p{L})"
)


def normalise(text: str) -> str:
    """One line of composed characters and straight quotes, however the text was laid out."""
    for plain, variants in _SPELLINGS.items():
        for variant in variants:
            text = text.replace(variant, plain)
    text = re.sub("  +", " ", unicodedata.normalize("NFC", text)).strip()
    # Hard wrapping may break a line after a hyphen, around a dash, or anywhere in Chinese.
    if not text.isascii() and _MAYBE_WIDE.search(text):
        text = _WIDE_GAP.sub("", text)
    return _DASH_GAP.sub(r"\1", text).replace(" --", "--")


def split_tokens(text: str) -> list[str]:
    return (_ASCII_TOKEN if text.isascii() else TOKEN).findall(text)


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def has_marks(term: str) -> bool:
    """Whether a term holds anything but words: punctuation, digits, an editor's apostrophe."""
    return bool(_MARK.search(term.replace(NAME, "")))


def cut(text: str, offsets: Sequence[int]) -> list[str]:
    """The parts between the offsets, each moved on to a space if there is one near."""
    moved = [max(at, text.find(" ", at, at + 30)) if at else 0 for at in offsets]
    return [text[start:stop].strip() for start, stop in pairwise(moved)]


def term_pattern(term: str) -> str:
    """A `regex.V1` pattern for a term, given as tokens with spaces between."""

    def token(spelling: str) -> str:
        body = r"\p{Lu}\p{L}*" if spelling == NAME else regex.escape(spelling)
        whole = spelling == NAME or regex.match(f"(?V1){_LETTER}", spelling)
        return rf"(?<!{_LETTER}'?|\p{{M}}){body}(?!'?{_LETTER}|\p{{M}})" if whole else body

    return " ?".join(map(token, term.split(" ")))


def script(text: str) -> str | None:
    """The script of most of the letters, or None where there are none. Kana count as Han."""
    letters: Counter[str | None] = Counter()
    for match in _SCRIPT.finditer(text[:: len(text) // 1000 + 1]):
        letters[match.lastgroup] += len(match[0])
    return max(letters, key=letters.__getitem__, default=None)
