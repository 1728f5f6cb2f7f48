"""What counts as the same text, and as a word, in any script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

import regex

# Scripts written without spaces: each character, with its marks, is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\p{{L}}--[{UNSPACED}]]"
_RUN = rf"{_LETTER}(?:{_LETTER}|\p{{M}})*"
WORD = regex.compile(rf"(?V1){_RUN}(?:'{_RUN})*|\p{{L}}\p{{M}}*")
TOKEN = regex.compile(rf"{WORD.pattern}|\d+|\S")
# The same, and much faster.
_ASCII_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
_ASCII_TOKEN = re.compile(rf"{_ASCII_WORD.pattern}|\d+|\S")
STOPS = tuple(".!?\u2026\u3002\uff01\uff1f\u061f\u06d4\u0964\u0965")  # which end a sentence

NAME = "\u2039Name\u203a"  # stands in a term for any proper name

# These mark the edition, the typist or the software, not the author.
_SPELLINGS = {
    " ": "".join(filter(str.isspace, map(chr, range(0x3001)))).replace(" ", ""),
    "'": "\u2018\u2019\u201a\u201b\u02bc`\u00b4\u1fbd\u1fbf\u2032\u02b9\u0384\u05f3",
    '"': "\u201c\u201d\u201e\u201f\u05f4",
    "-": "\u2010\u2011\u05be",
    "r": "\ua75b",
    "\u0308": "\u0364",  # a small e over a vowel is an umlaut
    "Σ": "\u03f9",
    "s": "\u017f",
    "ae": "\u00e6",
    "Ae": "\u00c6",
    "\u0627": "\u0671",  # alef, with and without its reading sign
    "oe": "\u0153",
    "Oe": "\u0152",
    # Byte-order mark, soft hyphen, joiners, direction marks, Arabic stretching, end of file.
    "": "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u0640\x00\x1a",
}
# Those that put one character for another, and so leave every word in its place.
IN_PLACE = {ord(sign): usual for usual in " '\"-" for sign in _SPELLINGS[usual]}
_ASCII = bytes(range(128))
# All but Western Europe's plain letters, quotes and dashes.
_UNUSUAL = re.compile("[^\u00a0-\u00ab\u00ae-\u00c5\u00c7-\u00ff\u2010-\u2026]")
_LIGATURES = re.compile("[\u0132\u0133\u01c4-\u01cc\u0587\ufb00-\ufdff\ufe70-\ufefc]+")
_CAPITAL_LIGATURE = re.compile("[\u00c6\u0152](?:(?=[A-Z])|(?<=[A-Z].))")
_POINTS = re.compile(  # Hebrew's and Arabic's vowels and accents, which most editions leave out
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u0653\u0670\u06d6-\u06ed]"
)
_ELISION = re.compile("[\u0313\u0315\u0343](?<=[βγδζθκλμνξπρστφχψΒΓΔΖΘΚΛΜΝΞΠΡΣΤΦΧΨ].)(?!\\w)")
_RARE = (
    ("\u03f2", r"\u03f2\b", "ς"),  # the lunate sigma
    ("\u03f2", "\u03f2", "σ"),
    ("\u0e4d", "\u0e4d([\u0e48-\u0e4b]?)\u0e32", "\\1\u0e33"),  # Thai's sara am, typed as two
)
_PERSIAN = re.compile(" (?:بود|است|را|از) ")  # which is often typed with Arabic's letters
_LINE_END = r"[ \t]*(?:\r\n|\r\r\n|[\r\n\f])\s*"
_TYPESETTERS_HYPHEN = re.compile(rf"[\u00ad\u00ac\u2e17\u2e40](?<=[^\W\d].){_LINE_END}")
_HYPHEN = re.compile(rf"[-\u2010\u2011=](?<=[^\W\d].){_LINE_END}(?=([^\W\d]+))")
_LETTERS = re.compile(r"[^\W\d]+")
_COMPOUND = re.compile(r"([^\W\d]+)-(?=([^\W\d]+))")
_BEFORE_MARK = re.compile(r" (?=[,;:.!?)\]\u00bb\u2026])")
_MARK = regex.compile(r"[^\p{L}\p{M} ]")
_DASH_GAP = re.compile(r"([-\u2013\u2014])(?<=\S.) ")
_WIDE = rf"[{UNSPACED}\u3000-\u303f\u30fc\uff00-\uffef]"
_MAYBE_WIDE = re.compile("[\u0e00-\u17ff\u2e80-\U0003ffff]")  # a quick look saves a slow one
_WIDE_SIGN = regex.compile(_WIDE)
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
    if not text.isascii():  # a PDF or a clipped post may hold half of a character
        text = text.encode(errors="ignore").decode()
    if _UNUSUAL.search(_beyond_ascii(text)):
        text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _POINTS.sub("", _ELISION.sub("'", unicodedata.normalize("NFC", text)))
        text = _TYPESETTERS_HYPHEN.sub("", text)
        for letter, pattern, usual in _RARE:
            text = re.sub(pattern, usual, text) if letter in text else text
        if "\u0648" in text and _PERSIAN.search(text):
            text = text.replace("\u064a", "\u06cc").replace("\u0643", "\u06a9")
        text = _CAPITAL_LIGATURE.sub(lambda found: "AE" if found[0] == "\u00c6" else "OE", text)
    text = _rejoin_words(text)
    signs = _beyond_ascii(text)
    for spelling, variants in _SPELLINGS.items():
        for variant in variants:
            if variant.isascii() or variant in signs:
                text = text.replace(variant, spelling)
    text = as_written(re.sub("  +", " ", unicodedata.normalize("NFC", text))).strip()
    # Hard wrapping may break a line after a hyphen, around a dash, or anywhere in Chinese.
    return _DASH_GAP.sub(r"\1", close_up(text)).replace(" --", "--")


def _beyond_ascii(text: str) -> str:
    """Its other characters. A quick look at those saves many slow ones at the whole."""
    if text.isascii():
        return ""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


def space_out(text: str) -> str:
    """With spaces around each character of a script that has none."""
    return " ".join(_WIDE_SIGN.sub(r" \g<0> ", text).split()) if _is_wide(text) else text


def close_up(text: str) -> str:
    return _WIDE_GAP.sub("", text) if _is_wide(text) else text


def _is_wide(text: str) -> bool:
    return bool(_MAYBE_WIDE.search(_beyond_ascii(text)))


def _rejoin_words(text: str) -> str:
    """A hyphen at a line's end may be the typesetter's or the author's. The word's spelling
    elsewhere tells which; failing that, whether this typesetter breaks words at all."""
    breaks = [
        (_LETTERS.findall(text[max(at.start() - 30, 0) : at.start()])[-1].lower(), at[1].lower())
        for at in _HYPHEN.finditer(text)
    ]
    if not breaks:
        return text
    chunks = Counter(text[:2_000_000].lower().split())
    words = Counter[str]()
    for chunk, n in chunks.items():
        for word in [chunk] if chunk.isalpha() else _LETTERS.findall(chunk):
            words[word] += n
    words -= Counter(chain(*breaks))
    compounds = {pair for chunk in chunks if "-" in chunk for pair in _COMPOUND.findall(chunk)}
    whole = [head + tail in words and (head, tail) not in compounds for head, tail in breaks]
    authors = [
        (head, tail) in compounds or (head in words and tail in words and not joined)
        for (head, tail), joined in zip(breaks, whole, strict=True)
    ]
    typeset = sum(whole) > max(sum(authors), 1)
    joins = iter(
        joined or (typeset and not own) for joined, own in zip(whole, authors, strict=True)
    )
    return _HYPHEN.sub(lambda found: "" if next(joins) else found[0], text)


@lru_cache(maxsize=2**16)
def plain(word: str) -> str:
    """Lower case without accents, since a folder called Bronte holds letters signed Brontë."""
    letters = unicodedata.normalize("NFD", word.casefold())
    return unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", letters))


def split_tokens(text: str) -> list[str]:
    return (_ASCII_TOKEN if text.isascii() else TOKEN).findall(text)


def split_words(text: str) -> list[str]:
    return (_ASCII_WORD if text.isascii() else WORD).findall(text)


def count_words(text: str) -> int:
    return len(split_words(text))


def has_marks(term: str) -> bool:
    """Whether a term holds anything but words: punctuation, digits, an editor's apostrophe."""
    return bool(_MARK.search(term.replace(NAME, "")))


def as_written(text: str) -> str:
    """Without a space before a comma, inside a bracket, or the like."""
    for mark in "([\u00ab\u00bf\u00a1":
        text = text.replace(f"{mark} ", mark) if mark in text else text
    return _BEFORE_MARK.sub("", text)


def cut(text: str, offsets: Sequence[int]) -> list[str]:
    """The parts between the offsets, each moved on to a space if there is one near."""
    moved = [max(at, text.find(" ", at, at + 30)) if at else 0 for at in offsets]
    return [text[start:stop].strip() for start, stop in pairwise(moved)]


def equal_parts(text: str, n: int) -> list[str]:
    return cut(text, [len(text) * i // n for i in range(n + 1)])


def excerpt(text: str, most: int) -> str:
    """At most about so many characters, in twenty evenly spaced pieces."""
    if len(text) <= most:
        return text
    starts = (len(text) * i // 20 for i in range(20))
    return " ".join(cut(text, [start, start + most // 20])[0] for start in starts)


def term_pattern(term: str) -> str:
    """A `regex.V1` pattern for a term, given as tokens with spaces between."""

    def token(spelling: str) -> str:
        body = r"\p{Lu}\p{L}*" if spelling == NAME else regex.escape(spelling)
        whole = spelling == NAME or regex.match(f"(?V1){_LETTER}", spelling)
        return rf"(?<!{_LETTER}'?|\p{{M}}){body}(?!'?{_LETTER}|\p{{M}})" if whole else body

    return " ?".join(map(token, term.split(" ")))


def script(text: str) -> str | None:
    """The script of most of the letters, or None where there are none. Kana count as Han."""
    if text.isascii():
        return "Latin" if re.search("[A-Za-z]", text) else None
    letters: Counter[str | None] = Counter()
    for match in _SCRIPT.finditer(text[:: len(text) // 1000 + 1]):
        letters[match.lastgroup] += len(match[0])
    return max(letters, key=letters.__getitem__, default=None)
