"""Project Gutenberg's header, credits and licence, in the forms that they have had since 1991."""

import re

_ENDS = 50_000  # characters
_START = re.compile(
    r"\*\*\* ?START OF (?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG.{0,400}?\*\*\*+"
    r"|\*+ ?END\*? ?(?:OF )?THE\s+SMALL\s+PRINT!?.{0,200}?(?:END ?\*+|\*\*\*+|\n\n)",
    re.DOTALL | re.IGNORECASE,
)
_END = re.compile(
    r"(?:\*\*\* ?|^[ \t*]*)END OF (?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"|\*\*\* ?START: FULL LICENSE",
    re.IGNORECASE | re.MULTILINE,
)
_CREDIT = re.compile(
    r"\s*\[?(?:(?:This |The )?(?:e-?text|e-?book|file|text)s? (?:was |is )?)?"
    r"(?:produced|prepared|transcribed|scanned|typed|digiti[sz]ed|proofed)\b[^\n]{0,40}?\b(?:by|from)\b"
    r".{0,600}?\n\s*\n"
    r"|\s*\[?(?:Note: )?(?:Project Gutenberg also has|Transcriber'?s Note).{0,600}?\n\s*\n",
    re.DOTALL | re.IGNORECASE,
)


def body(text: str) -> slice:
    """Where the book itself lies."""
    ends = (text[:_ENDS] + text[-_ENDS:]).lower()
    if "gutenberg" not in ends and "small print" not in ends:
        return slice(0, len(text))
    start = 0
    for header in _START.finditer(text, 0, _ENDS):
        start = header.end()
    while start and (credit := _CREDIT.match(text, start)):
        start = credit.end()
    end = _END.search(text, max(len(text) - _ENDS, start))
    return slice(start, end.start() if end else len(text))
