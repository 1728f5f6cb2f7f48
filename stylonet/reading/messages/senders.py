"""Who sent each message. A sender is his address or id, and is called by his usual name."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from stylonet.reading.documents import fold_case
from stylonet.reading.formats.reading import Message
from stylonet.reading.text import plain

OWNER = "the author"  # of an export that names no one
_ALIASES = 3  # an address with more names, all unlike its usual one, is not one person's


def senders(messages: Sequence[Message]) -> list[str]:
    """Each message's, under a name that no other sender has."""
    names = defaultdict[str, Counter[str]](Counter)
    for m in messages:
        names[m.address].update([m.name] if m.name else [])
    usual = {
        address: own.most_common(1)[0][0] if own else address
        for address, own in names.items()
        if address and not _is_shared(address, own)
    }
    wrote = {m.address for m in messages if m.text.strip()}
    bearers = defaultdict(list)
    for address, name in usual.items():
        if address in wrote:
            bearers[fold_case(name)].append(address)
    called = usual.copy()
    for addresses in bearers.values():
        called |= _told_apart(usual[addresses[0]], addresses)
    return [called.get(m.address) or m.name or m.address or OWNER for m in messages]


def owner(folder: str, sent: Mapping[str, int], among_texts: bool) -> str | None:
    """Of those who `sent` the messages in a folder, the one whose folder it is. It must bear his
    name, or else be an author's folder of other texts, with mail that is mostly his."""
    sender = max(sent, key=sent.__getitem__)
    named = _words(folder) and _words(folder) <= _words(sender.partition("@")[0])
    mostly = 3 * sent[sender] > 2 * sum(sent.values())
    return sender if named or (mostly and among_texts) else None


def _is_shared(address: str, names: Counter[str]) -> bool:
    """A list or a forum may put its own address on all that it passes on. Then the names differ,
    and may all end in the list's."""
    if len(names) < 2 or "@" not in address:
        return False
    backwards = zip(*(reversed(name.split()) for name in names), strict=False)
    ending = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, backwards)]
    if len(ending) > 1 and _words(" ".join(ending)) & _words(address.partition("@")[0]):
        return len({name.split()[0] for name in names}) > 1
    usual = _words(names.most_common(1)[0][0])
    return sum(not usual & _words(name) for name in names) > _ALIASES


def _told_apart(name: str, addresses: Sequence[str]) -> dict[str, str]:
    """For the addresses that go by one name. ann@desk.example.org is ann@example.org; any others
    are told apart by as little of an address as will do, since a model keeps its authors' names."""
    known = set(addresses)
    home = {address: _home(address, known) for address in addresses}
    people = set(home.values())
    if len(people) == 1:
        return dict.fromkeys(addresses, name)
    boxes = Counter(person.partition("@")[0] for person in people)
    hosts = Counter(person.partition("@")[2] for person in people)

    def mark(person: str) -> str:
        box, _, host = person.partition("@")
        return box if boxes[box] == 1 else host if hosts[host] == 1 else person

    return {address: f"{name} ({mark(home[address])})" for address in addresses}


def _home(address: str, known: set[str]) -> str:
    box, _, host = address.partition("@")
    labels = host.split(".")
    wider = (f"{box}@{'.'.join(labels[i:])}" for i in reversed(range(len(labels))))
    return next((other for other in wider if other in known), address)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", plain(name)))
