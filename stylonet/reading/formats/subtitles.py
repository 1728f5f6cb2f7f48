"""SubRip and WebVTT: in each block, the lines below the times."""

import re
from html import unescape

from stylonet.reading.formats.reading import Reading, decode

_TIME = r"(?:\d+:)?\d\d?:\d\d[.,]\d+"
_TIMES = rf"{_TIME} *--> *{_TIME}.*"
OPENING = re.compile(rf"WEBVTT\b|(?:\d+ *\n)?{_TIMES}")
# A cue ends at an empty line, or at the next one's number and times.
_CUE = re.compile(rf"(?m)^ *+{_TIMES}((?:\n(?!(?:\d+ *\n)? *+{_TIME} *-->).+)*)")
_STYLE = re.compile(r"<[^<>\n]*>|\{\\[^{}\n]*\}")


def read(data: bytes) -> Reading:
    if not (cues := _CUE.findall(decode(data))):
        raise ValueError("it has no subtitles, as no line gives two times with --> between")
    return Reading(unescape(_STYLE.sub("", "".join(cues))))
