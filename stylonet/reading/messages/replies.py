"""The sender's own words in a message, a pasted reply or a post."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from stylonet.reading.messages.earlier import Envelope, earlier_message
from stylonet.reading.messages.quoted import quotations
from stylonet.reading.messages.signs import ADDRESS, DATE, is_long_work
from stylonet.reading.taken import Ledger

_SIGNATURE = re.compile(r"--[ \xa0]")  # the standard's mark
_RULE = re.compile(r"--|_{20,}\s*")  # which may as well part two paragraphs
_BELOW_SIGNATURE = 300  # words, at the most
_BELOW_RULE = 40
_NOTICE = re.compile(
    r"(?m)^[ \t]*+(?:\[\[[^\[\]\n]+\]\]|Sent from my [^\n]{1,40}|Get Outlook for [^\n]+)$"
    r"|^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)?"
    r"|^-----BEGIN PGP SIGNATURE-----\n(?:[^\n-].*\n|\n)*+-----END PGP SIGNATURE-----"
)
_MAY_INTRODUCE = re.compile(r"[\d@<]")
# It runs to the text's end, unless that is too far for one post. Then it stops at its line's.
_REPOST = re.compile(r"\bRT @\w+(?:(?s:.{0,300})\Z|.{0,300}\S*)")
_GONE = re.compile(r"\A\s*+\[(?:deleted|removed)(?: by \w+)?\]\s*\Z", re.IGNORECASE)
_BLOCK_QUOTE = re.compile(r"(?m)^>>> (?s:.*)|^ {0,3}>(?![!_.<:=])(?!\s*$).*(?:\n {0,3}>.*)*")
_FORUM_TAG = re.compile(r"(?i)\[(/?)quote(?:[= ][^\[\]\n]{0,200})?\]")


def in_mail(text: str, envelope: Envelope, taken: Ledger) -> str:
    """A reply may stand above, below or among the lines that it quotes."""
    lines = taken.take("notice", _NOTICE, text).split("\n")
    return _Parts.of(lines, envelope).own(taken)


def if_pasted(text: str, taken: Ledger) -> str:
    """A text that does not begin as mail is a reply only if it is short, and introduces an earlier
    message by its sender's address or a date. Any other is left as it is."""
    if "\n" not in text or not _MAY_INTRODUCE.search(text) or is_long_work(text):
        return text
    lines = text.split("\n")
    parts = _Parts.of(lines, None)
    header = parts.earlier
    if header and not any(map(str.strip, lines[: header.start])):  # its own, in any language
        taken.add("header", "\n".join(lines[: header.stop]))
        parts = _Parts.of(lines[header.stop :], None)
    return parts.own(taken) if parts.earlier or parts.introduced else "\n".join(parts.lines)


def in_post(text: str, taken: Ledger) -> str:
    """Without what a forum or a chat shows as someone else's, or as gone."""
    if is_long_work(text):
        return text
    text = taken.take("notice", _GONE, text)
    text = taken.take("repost", _REPOST, text) if "RT @" in text else text
    text = taken.take("quotation", _BLOCK_QUOTE, text) if ">" in text else text
    return _without_forum_quotes(text, taken) if "[/" in text else text


class _Parts(NamedTuple):
    """A message's `lines`, and the same with its quotations blank. `earlier` is where an earlier
    message starts, and `introduced` says whether a quotation has an address or a date over it."""

    lines: list[str]
    unquoted: list[str]
    quoted: list[range]
    earlier: range | None
    introduced: bool

    @classmethod
    def of(cls, lines: list[str], envelope: Envelope | None) -> _Parts:
        unquoted = lines.copy()
        quoted = []
        introduced = False
        for above, run in quotations(lines):
            quoted.append(range(above.start, run.stop))
            unquoted[above.start : run.stop] = [""] * (run.stop - above.start)
            over = " ".join(lines[above.start : above.stop])
            sender = ADDRESS.search(f"{over} {lines[run.start]}") if over else None
            introduced |= bool(sender or DATE.search(over))
        return cls(lines, unquoted, quoted, earlier_message(unquoted, envelope), introduced)

    def own(self, taken: Ledger) -> str:
        end = self.earlier.start if self.earlier else len(self.lines)
        for span in self.quoted:
            taken.add("quotation", "\n".join(self.lines[span.start : min(span.stop, end)]))
        taken.add("earlier message", "\n".join(self.lines[end:]))
        return _unsigned(self.unquoted[:end], taken)


def _unsigned(lines: list[str], taken: Ledger) -> str:
    """A disclaimer and a list's footer may follow the sender's signature."""
    signs = [line[0] if _RULE.fullmatch(line) else "" for line in lines if line.strip()]
    uses = Counter(sign for sign, _ in groupby(signs))
    end = len(lines)
    below = 0  # words, down to the next mark
    signed_off = 0  # words that the standard's marks have taken
    for at, line in reversed(list(enumerate(lines))):
        signed = _SIGNATURE.fullmatch(line) and signed_off + below <= _BELOW_SIGNATURE
        # More rules than those three would need are the writer's way of parting paragraphs.
        ruled_off = _RULE.fullmatch(line) and uses[line[0]] <= 3 and below <= _BELOW_RULE
        if signed or ruled_off:
            end = at
            signed_off += below if signed else 0
            below = 0
        else:
            below += len(line.split())
    taken.add("signature", "\n".join(lines[end:]))
    return "\n".join(lines[:end])


def _without_forum_quotes(text: str, taken: Ledger) -> str:
    """They nest. One that is never closed stays, since nothing shows where it ends."""
    kept = []
    depth = start = done = 0
    for tag in _FORUM_TAG.finditer(text):
        if not tag[1]:
            start = start if depth else tag.start()
            depth += 1
        elif depth == 1:
            kept.append(text[done:start])
            taken.add("quotation", text[start : tag.end()])
            done = tag.end()
            depth = 0
        else:
            depth = max(depth - 1, 0)
    return "\n".join([*kept, text[done:]])
