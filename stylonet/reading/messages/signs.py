"""What an address, a date and a name look like in any language."""

import re

from stylonet.reading.text import count_words

_LONG_WORK = 3000  # words
_SURELY_LONG = 200_000  # characters
_YEAR = r"(?<!\d)(?:19[7-9]|20\d)\d(?!\d)"  # since there has been mail
_NUMERIC = r"(?<!\d)\d{1,4}([./-]) ?\d\d?\1 ?\d\d(?:\d\d)?(?!\d)"
COLONS = (":", "：")

# Archives of lists write "at", to hide addresses from robots.
ADDRESS = re.compile(r"\w@\w|<[\w.+-]{1,64} at [\w.-]{1,64}>")
CLOCK = re.compile(r"(?<!\d)\d\d?[:h]\d\d(?::\d\d)?(?!\d)")
DATE = re.compile(rf"{_NUMERIC}|(?<!\d)\d\d?\D{{1,20}}{_YEAR}|{_YEAR}\D{{1,20}}\d")


def is_dated(text: str) -> bool:
    return bool(DATE.search(text) or CLOCK.search(text))


def has_date_and_time(text: str) -> bool:
    return bool(DATE.search(text) and CLOCK.search(text))


def identifies(text: str) -> bool:
    """Whether it could say whose a message is, or which."""
    return bool(ADDRESS.search(text)) or is_dated(text)


def small_words(text: str) -> int:
    """How many of its words are in lower case. A name has few, and a sentence many."""
    return sum(word.islower() for word in text.split() if "@" not in word)


def is_long_work(text: str) -> bool:
    """Too long for a pasted reply or a post, whatever it may quote."""
    return len(text) > _SURELY_LONG or (len(text) > _LONG_WORK and count_words(text) > _LONG_WORK)
