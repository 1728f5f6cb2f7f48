"""Take the candidates' names out of a text, so that no byline or signature can decide."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import regex

from stylonet.reading.text import UNSPACED, WORD, normalise, plain

_PARTICLES = {"the", "and", "von", "van", "der", "del", "mrs", "miss", "sir", "author", "candidate"}
_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lo}\p{M}]+")
_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}\p{M}]+")
_ASCII_CAPITALISED = re.compile("[A-Z][A-Za-z]+")  # the same, and much faster
_FORENAMES = r"(?:(?:\p{Lu}\.|Mrs?\.|Dr\.|\p{Lu}[\p{L}\p{M}]+) ){0,2}"
_LEAD_IN = r"(?:(?i:written by|by|author:|signed:?,?) |(?:--?|[\u2013\u2014]) ?)?"
_INITIALS = r"(?:\p{Lu}\. ?){1,2}\p{Lu}(?!\p{L})\.?"
_BEFORE = regex.compile(
    rf"(?r)(?P<by>{_LEAD_IN})(?:(?P<word>\b(?!By )\p{{Lu}}[\p{{L}}\p{{M}}]+) )?"
    rf"(?P<initials>(?:\b\p{{Lu}}\. ?)+)?$"
)
_NEXT = regex.compile(
    r"(?= (?P<word>\p{Lu}[\p{L}\p{M}]+))?(?P<ends>(?P<mark>[.:])?(?=$| (?!I\b)\p{Lu}))?"
)
_ENDS = 60


def without_names(text: str, authors: Sequence[str], anywhere: bool = False) -> str:
    """Remove each name that stands as a byline or signature does, or is given in full.

    Within a sentence "Will" or "King" may be a word like any other, and stays. Models of formats 1
    and 2 learned from texts without such a name `anywhere`.
    """
    names, monograms = _names(tuple(authors))
    if found := names_in(text, authors):
        if anywhere:
            whole = "|".join(map(_whole_word, sorted(found, key=lambda name: (-len(name), name))))
            byline = rf"(?:^|(?<= )){_LEAD_IN}{_FORENAMES}(?:{whole})(?: (?:{whole}))*[.,:]?(?= |$)"
            text = normalise(regex.sub(rf"{byline}|{whole}", "", text))
        else:
            text = _without_signatures(text, found, names)
    # At either end, any initials are taken for a signature.
    initials = f"{_LEAD_IN}(?:{'|'.join([_INITIALS, *monograms])})"
    if opening := regex.match(rf"{initials}[.,:]? ", text):
        text = text[opening.end() :]
    if closing := regex.search(rf" {initials}\.?$", text[-_ENDS:]):
        text = text[: -len(closing[0])]
    # As the very first or last word, a name counts in lower case too.
    first = regex.match(r"(?i)(by )?(\p{L}+)([.,:])? ", text)
    if first and plain(first[2]) in names and (anywhere or first[1] or first[3]):
        text = text[first.end() :]
    last = regex.search(
        r"(?r)" + ("" if anywhere else r"(?<=[.,!?-])") + r" (\p{L}+)\.?$", text[-_ENDS:]
    )
    return text[: -len(last[0])] if last and plain(last[1]) in names else text


def _without_signatures(text: str, found: set[str], names: frozenset[str]) -> str:
    for name in (name for name in found if regex.match(f"[{UNSPACED}]", name)):
        text = text.replace(name, "")
    if not (hits := [at for name in found for at in re.finditer(rf"\b{re.escape(name)}\b", text)]):
        return text
    kept = [True] * len(text)
    for hit in hits:
        start, stop = hit.span()
        before = text[max(start - _ENDS, 0) : start]
        after = text[stop : stop + _ENDS]
        lead = _BEFORE.search(before)
        follows = _NEXT.match(after)
        assert lead and follows
        capitals = hit[0].isupper() and not after[1:3].isupper()
        in_full = (
            lead["initials"] or {plain(lead["word"] or ""), plain(follows["word"] or "")} & names
        )
        opens = not (rest := before[: lead.start()].rstrip()) or rest[-1] in ".,!?-"
        alone = (
            opens
            and (follows["ends"] is not None)
            and (not lead["word"] or lead["by"] or not after.strip("."))
        )
        if in_full or alone or capitals:
            forename = lead["word"] and not (alone or plain(lead["word"]) in names)
            if not forename:
                start -= len(lead[0])
            if not forename and not opens:  # within a sentence, "by" is a word like any other
                start += len(lead["by"] or "")
            if opens:
                stop += len(follows["mark"] or "")
            kept[start:stop] = [False] * (stop - start)
    return text if all(kept) else " ".join("".join(compress(text, kept)).split())


def names_in(text: str, authors: Sequence[str]) -> set[str]:
    names, _ = _names(tuple(authors))
    capitalised = _ASCII_CAPITALISED if text.isascii() else _CAPITALISED
    found = {word for word in set(capitalised.findall(text)) if plain(word) in names}
    return found | {name for name in names if name.upper() == name and name in text}  # no capitals


def only_names(texts: Sequence[str], people: Sequence[str]) -> set[str]:
    """Those words of the people's names that the texts use as names, and not as "will" is used."""
    found = {name for text in texts for name in names_in(text, people)} if people else set()
    if not found:
        return found
    uses = Counter(word for text in texts for word in WORD.findall(text))
    return {name for name in found if uses[name] >= uses[name.lower()]}


def full_name(name: str) -> frozenset[str] | None:
    """Its parts, in any order and without dates. None for a surname alone."""
    parts = frozenset(_parts(name))
    return parts if len(parts) > 1 or regex.search(f"[{UNSPACED}]{{2}}", name) else None


def share_a_surname(name: str, listed: str) -> bool:
    """A user's `name` ends in its surname, or has it before a comma. A `listed` one may have its
    parts in any order."""
    ours = _parts(name.partition(",")[0])
    theirs = _parts(listed)
    return bool(ours) and (ours[-1] in theirs or (len(theirs) == 1 and theirs[0] in ours))


@lru_cache(maxsize=2**13)
def _parts(name: str) -> list[str]:
    parts = (plain(part) for part in _PART.findall(name) if len(part) > 1)
    return [part for part in parts if part not in _PARTICLES]


def _whole_word(name: str) -> str:
    escaped = regex.escape(name)
    return escaped if regex.match(f"[{UNSPACED}]", name) else rf"(?<!\p{{L}}){escaped}(?!\p{{L}})"


@lru_cache(maxsize=8)
def _names(authors: tuple[str, ...]) -> tuple[frozenset[str], list[str]]:
    """The words of the names, and monograms such as JA."""
    names = set()
    monograms = []
    for author in authors:
        parts = [plain(part) for part in _PART.findall(author)]
        least = 3 if max(map(len, parts), default=0) > 2 else 2  # Li is a name, "de" is not
        names |= {p for p in parts if len(p) >= (2 if p.upper() == p else least)}
        if len(parts) > 1:
            monograms.append("".join(part[0] for part in parts).upper())
        elif author.islower() and len(author) > 6:  # cbronte
            names.add(plain(author[1:]))
    return frozenset(names - _PARTICLES), monograms
