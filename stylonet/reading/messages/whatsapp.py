"""WhatsApp's export, which is known by the shape of its stamps. A day counts as one thread."""

import re
from itertools import pairwise

from stylonet.reading.formats.reading import Message, Reading
from stylonet.reading.messages.signs import small_words
from stylonet.reading.taken import Ledger

_UNSEEN = "\ufeff\u200e\u200f\u061c\u202a\u202b\u202c\u2068\u2069"
_SEPARATOR = rf"[{_UNSEEN}]?[./年月-]\s?"
_DAY = rf"\d{{1,4}}{_SEPARATOR}\d\d?(?:{_SEPARATOR}\d{{1,4}})?"
_TIME = r"\d\d?[:.h]\d\d(?:[:.]\d\d)?"
_BETWEEN = r"[^\d\n\]:]"  # a comma, a word for "at", or one for the part of the day
_STAMP = re.compile(
    rf"(?m)^[ {_UNSEEN}]*+\[?[{_UNSEEN}]?(?:({_DAY}){_BETWEEN}{{1,12}}{_TIME}"
    rf"|(?<=\[){_BETWEEN}{{0,4}}{_TIME}{_BETWEEN}{{1,12}}({_DAY}))"
    rf"{_BETWEEN}{{0,18}}?(?:\]|\s[-\u2013]|:)[^\S\n]"
)
_TITLE = re.compile(r"\s*+(?:[^\n]{0,79}[^\n.:!?]\n+){0,3}")
_SAID = re.compile(r"(?s)([^:\n]{1,60}):(?:\s(.*)|$)")
_LONGEST = 2000  # characters of the average message

# WhatsApp's own words stand in angle brackets, or after an invisible mark, or name a file.
_ADDED = re.compile(
    r"\A\u200e.*|\u200e?<[^<>\n]+>\Z|\A(?:<[^<>\n]+>|\S+\.\w{3,4} \([^()\n]+\))(?=\n|\Z)"
    r"|\A(?:null|(?:image|video|audio|sticker|GIF|document) omitted|Missed \w+ call)\Z"
)
# On Android nothing sets these apart from what was typed.
_DELETED = re.compile(
    r"(?i)\A(?:this message was deleted|you deleted this message"
    r"|se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado"
    r"|(?:esta mensagem foi|mensagem) apagada|você apagou esta mensagem"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht"
    r"|ce message a été supprimé|vous avez supprimé ce message"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|dit bericht is verwijderd|(?:u hebt|je hebt) dit bericht verwijderd"
    r"|(?:данное|это) сообщение удалено|вы удалили (?:данное|это) сообщение"
    r"|bu mesaj silindi|bu mesajı sildiniz|pesan ini (?:telah )?dihapus"
    r"|تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|此消息已被?删除|[你您]删除了此消息)[.。]?\Z"
)


def is_chat(text: str) -> bool:
    """It opens with a stamp, or a short title and a stamp, and most stamps come with a name. A
    diary's do not, and prose that quotes a chat has few."""
    first = _STAMP.search(text, 0, 1000)
    if not first or not _TITLE.fullmatch(text, 0, first.start()):
        return False
    names = [_SAID.match(text[s.end() : s.end() + 70]) for s in _STAMP.finditer(text)]
    named = sum(small_words(name[1]) <= 2 for name in names if name)
    titled = bool(text[: first.start()].strip())
    return named > titled and 2 * named >= len(names) and len(text) < _LONGEST * len(names)


def chat(text: str) -> Reading:
    stamps = list(_STAMP.finditer(text))
    days = [tuple(map(int, re.findall(r"\d+", stamp[1] or stamp[2]))) for stamp in stamps]
    dates = _dates(set(days))
    ends = (stop for _, stop in pairwise([*(stamp.start() for stamp in stamps), len(text)]))
    return Reading.of_messages(
        _message(text[stamp.end() : end].strip(), dates.get(day), str(day))
        for stamp, end, day in zip(stamps, ends, days, strict=True)
    )


def _message(entry: str, date: str | None, day: str) -> Message:
    taken = Ledger()
    if not (said := _SAID.match(entry)):
        taken.add("notice", entry)
        return Message("", "", taken=tuple(taken))
    text = taken.take("notice", _ADDED, (said[2] or "").strip())
    text = taken.take("notice", _DELETED, text)
    name = said[1].strip(f"{_UNSEEN}~\u202f\xa0 ")
    return Message(text, name, date=date, links=(day,), taken=tuple(taken))


def _dates(days: set[tuple[int, ...]]) -> dict[tuple[int, ...], str]:
    """Where nothing shows which is the day and which the month, only the year is kept."""
    whole = [day for day in days if len(day) == 3]
    day_first = any(day[0] > 12 for day in whole)
    month_first = any(day[1] > 12 for day in whole)

    def date(first: int, second: int, third: int) -> str:
        if first > 31:
            return f"{first}-{second:02}-{third:02}"
        year = third if third > 99 else 2000 + third
        if day_first:
            return f"{year}-{second:02}-{first:02}"
        return f"{year}-{first:02}-{second:02}" if month_first else str(year)

    return {day: date(*day) for day in whole}
