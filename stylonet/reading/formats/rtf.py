"""Rich text (RTF 1.9), with tracked changes accepted."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})++)|\\(.)|([{}])|([^\\{}\r\n]+)",
    re.DOTALL,
)
# Groups that are no part of the text. Those that came after the first version are marked \*.
_UNSEEN = frozenset(
    """fonttbl colortbl stylesheet info pict fldinst listtext pntext pntxta pntxtb xe tc nonshppict
    listtable listoverridetable revtbl objdata sp shprslt""".split()  # noqa: SIM905
)
_ASIDES = {
    **dict.fromkeys(["header", "headerl", "headerr", "headerf"], "header"),
    **dict.fromkeys(["footer", "footerl", "footerr", "footerf"], "footer"),
    "footnote": "note",
    "annotation": "comment",
}
_SIGNS = {
    **dict.fromkeys(["par", "line", "sect", "page", "column", "row", "\n", "\r"], "\n"),
    **dict.fromkeys(["tab", "cell", "nestcell", "emspace", "enspace", "qmspace", "~"], " "),
    **{"emdash": "\u2014", "endash": "\u2013", "bullet": "\u2022", "_": "-"},
    **{"lquote": "\u2018", "rquote": "\u2019", "ldblquote": "\u201c", "rdblquote": "\u201d"},
}
# The code page of each of a font's character sets.
_CHARSETS = {77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254}
_CHARSETS |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_CODECS = {10000: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2", 65001: "utf-8"}
_DEEPEST = 10_000  # groups


@dataclass
class _Group:
    """What holds until a group's closing brace. `fallback` bytes follow each Unicode character."""

    font: int | None = None
    fallback: int = 1
    unseen: bool = False
    starred: bool = False
    aside: str = ""
    hidden: bool = False
    deleted: bool = False

    @property
    def cause(self) -> str:
        return self.aside or ("deleted text" if self.deleted else "hidden text" * self.hidden)


def read(data: bytes) -> Reading:
    if b"{\\rtf" not in data[:20]:
        raise ValueError("it is not rich text")
    parser = _Parser()
    taken = Ledger()
    kept = []
    for cause, pieces in groupby(parser.pieces(data[data.index(b"{") :]), lambda piece: piece[0]):
        # One character may lie in several pieces: as two bytes, or as two halves of UTF-16.
        runs = groupby(pieces, lambda piece: piece[1])
        text = "".join(b"".join(p[2] for p in run).decode(codec, "replace") for codec, run in runs)
        if cause:
            taken.add(cause, text)
        else:
            kept.append(text)
    return Reading("".join(kept), faults={"cut_short": {}} if parser.groups else {}, taken=taken)


class _Parser:
    def __init__(self) -> None:
        self.groups: list[_Group] = []
        self._page = 1252
        self._pages: dict[int | None, int] = {}  # of the fonts
        self._usual_font: int | None = None

    def pieces(self, data: bytes) -> Iterator[tuple[str, str, bytes]]:
        """Why each is not the writer's text, if it is not; its encoding; and its bytes."""
        at = skipped = 0
        while token := _TOKEN.search(data, at):
            at = token.end()
            word, number, escaped, symbol, brace, raw = token.groups()
            if brace:
                skipped = 0
                self._brace(brace)
                if not self.groups:
                    return
                continue
            group = self.groups[-1]
            name = (word or symbol or b"").decode("latin-1")
            if name == "bin":
                at += max(int(number or 0), 0)
            elif name and name not in "\\{}" and name not in _SIGNS and name != "u":
                self._obey(name, int(number) if number else None)
            elif group.unseen or group.starred:
                continue
            elif name == "u":
                yield group.cause, "utf-16-le", (int(number or 0) % 2**16).to_bytes(2, "little")
                skipped = group.fallback
            elif name in _SIGNS:
                yield group.cause, "utf-16-le", _SIGNS[name].encode("utf-16-le")
                skipped = 0
            else:
                text = (
                    bytes.fromhex(escaped.replace(b"\\'", b"").decode())
                    if escaped
                    else raw or symbol
                )
                if len(text) > skipped:
                    yield group.cause, self._codec(group), text[skipped:]
                skipped = max(skipped - len(text), 0)

    def _brace(self, brace: bytes) -> None:
        if brace == b"}":
            self.groups.pop()
        elif len(self.groups) == _DEEPEST:
            raise ValueError("its groups are nested too deeply")
        else:
            self.groups.append(replace(self.groups[-1]) if self.groups else _Group())

    def _obey(self, name: str, number: int | None) -> None:
        group = self.groups[-1]
        # A text box and a comment are marked as groups that a reader may skip.
        skippable = group.starred and name not in ("shpinst", *_ASIDES)
        group.unseen |= skippable or name in _UNSEEN
        group.starred = name == "*"
        match name:
            case "f":
                group.font = number
            case "fcharset" if number in _CHARSETS:
                self._pages[group.font] = _CHARSETS[number]
            case "deff":
                self._usual_font = number
            case "ansicpg":
                self._page = number or self._page
            case "uc":
                group.fallback = max(number or 0, 0)
            case "v":
                group.hidden = number != 0
            case "deleted":
                group.deleted = number != 0
            case "plain":
                group.font = None
                group.hidden = group.deleted = False
            case _:
                group.aside = _ASIDES.get(name, group.aside)
                self._page = _PAGES.get(name, self._page)

    def _codec(self, group: _Group) -> str:
        page = self._pages.get(self._usual_font if group.font is None else group.font, self._page)
        return codecs.lookup(_CODECS.get(page, f"cp{page}")).name
