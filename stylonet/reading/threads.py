"""From messages to documents: who sent each, and which thread it is in."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from stylonet.reading.documents import Document, fold_case
from stylonet.reading.formats.apparatus import mended
from stylonet.reading.formats.reading import Message, Reading

_ANSWERING = re.compile(r"(?i)(?:\s*(?:re|aw|sv|fwd?|wg)(?:\[\d+\])?\s*:)+")
_MAILBOXES = re.compile(
    r"(?i)inbox|sent.*|archives?|drafts|cur|new|e?-?mails?|messages|chats?|.*export.*"
)
_NAMES = 3  # an address with more is a list's, and tells nothing


class Sent(NamedTuple):
    """A message, with its file's `name`, `source` and `checksum`, and whose `folder` that is in."""

    message: Message
    name: str
    source: str
    checksum: str
    folder: str | None


def senders(messages: Sequence[Message]) -> list[str]:
    """One address is one sender, under the name that it has most often."""
    names: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for m in messages:
        names[m.address].update([m.name] * bool(m.name and m.address))
    usual = {a: n.most_common(1)[0][0] for a, n in names.items() if 0 < len(n) <= _NAMES}
    return [usual.get(m.address) or m.name or m.address or "no sender" for m in messages]


def by_sender(messages: Sequence[Message]) -> dict[str | None, Reading]:
    """As texts in question: all that each sender wrote, with a part for each message."""
    parts = defaultdict(list)
    for number, (m, sender) in enumerate(zip(messages, senders(messages), strict=True), 1):
        parts[sender].append(
            (f"message {number}" + f" ({m.date})" * bool(m.date), mended(m.text) + "\n")
        )
    return {sender: Reading.of_parts(own) for sender, own in parts.items()}


def in_threads(sent: Sequence[Sent]) -> list[Document]:
    """The senders are the authors. A folder with mostly one sender's mail gives him its name."""
    if not sent:
        return []
    names, by_folder = senders([s.message for s in sent]), defaultdict[str, Counter[str]](Counter)
    for s, name in zip(sent, names, strict=True):
        if s.folder and not _MAILBOXES.fullmatch(s.folder):
            by_folder[s.folder][name] += 1
    owners = {
        (f, name): f
        for f, own in by_folder.items()
        for name, n in own.items()
        if 3 * n > 2 * own.total()
    }
    in_file, seen = Counter(s.source for s in sent), Counter[str]()
    documents = []
    for s, name, thread in zip(sent, names, _threads([s.message for s in sent]), strict=True):
        seen[s.source] += 1
        documents.append(
            Document(
                f"{s.name} {seen[s.source]}" if in_file[s.source] > 1 else s.name,
                mended(s.message.text),
                owners.get((s.folder or "", name), name),
                f"thread {thread}",
                s.message.date,
                source=s.source,
                sha256=s.checksum,
                sender=s.message.address or name,
            )
        )
    return documents


def _threads(messages: Sequence[Message]) -> list[int]:
    """Where a reply does not say what it answers, its subject does."""
    from scipy.cluster.hierarchy import DisjointSet

    subjects = [fold_case(_ANSWERING.sub("", m.subject)) for m in messages]
    pairs = zip(messages, subjects, strict=True)
    loose = {subject for m, subject in pairs if _ANSWERING.match(m.subject) and len(m.links) < 2}
    threads = DisjointSet(range(len(messages)))
    first: dict[str, int] = {}
    for i, (m, subject) in enumerate(zip(messages, subjects, strict=True)):
        for link in (*m.links, *[subject] * (subject in loose)):
            threads.merge(i, first.setdefault(link, i))
    return [threads[i] for i in range(len(messages))]
