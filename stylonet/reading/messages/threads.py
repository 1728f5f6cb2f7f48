"""From messages to documents, each with its sender and its thread."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

lazy from scipy.cluster.hierarchy import DisjointSet

from stylonet.reading.documents import Document
from stylonet.reading.formats.apparatus import mended
from stylonet.reading.formats.reading import Message, Reading
from stylonet.reading.messages.copied import without_copied
from stylonet.reading.messages.earlier import is_answer, topic
from stylonet.reading.messages.senders import owner, senders
from stylonet.reading.taken import Ledger


class Sent(NamedTuple):
    """A message, with its file's `name`, `source` and `checksum`, and the `folder` that is in."""

    message: Message
    name: str
    source: str
    checksum: str
    folder: str | None


def by_sender(messages: Sequence[Message]) -> dict[str | None, Reading]:
    """As texts in question: all that each sender wrote, with a part for each message."""
    names, _, own = _own_words(messages)
    parts = defaultdict[str, list[tuple[str, str]]](list)
    taken = defaultdict[str, Ledger](Ledger)
    for number, (m, sender) in enumerate(zip(own, names, strict=True), 1):
        taken[sender].extend(m.taken)
        if (text := mended(m.text, taken[sender])).strip():
            parts[sender].append((f"message {number}" + f" ({m.date})" * bool(m.date), f"{text}\n"))
    return {sender: Reading.of_parts(parts[sender], taken=taken[sender]) for sender in taken}


def in_threads(sent: Sequence[Sent], texts: Mapping[str, int]) -> tuple[list[Document], set[str]]:
    """The senders are the authors. Also gives the folders that only hold mail, and are nobody's.
    `texts` counts each folder's other texts."""
    if not sent:
        return [], set()
    names, threads, messages = _own_words([s.message for s in sent])
    called, nobodys = _folders(sent, names, texts)
    in_file = Counter(s.source for s in sent)
    seen = Counter[str]()
    documents = []
    for s, m, name, thread in zip(sent, messages, names, threads, strict=True):
        seen[s.source] += 1
        taken = Ledger(m.taken)
        documents.append(
            Document(
                f"{s.name} {seen[s.source]}" if in_file[s.source] > 1 else s.name,
                mended(m.text, taken),
                called.get(name, name),
                f"thread {thread}",
                m.date,
                source=s.source,
                sha256=s.checksum,
                sender=m.address or name,
                taken=tuple(taken),
            )
        )
    return documents, nobodys


def _own_words(messages: Sequence[Message]) -> tuple[list[str], list[int], list[Message]]:
    """Each one's sender and thread, and what is new in it."""
    names = senders(messages)
    threads = _threads(messages)
    return names, threads, _once(without_copied(messages, names, threads), names)


def _folders(
    sent: Sequence[Sent], names: Sequence[str], texts: Mapping[str, int]
) -> tuple[dict[str, str], set[str]]:
    """The senders who take the name of a folder of their own, and the folders that are nobody's."""
    tallies = defaultdict[str, Counter[str]](Counter)
    files = defaultdict(set)
    for s, name in zip(sent, names, strict=True):
        if s.folder and s.message.text.strip():
            tallies[s.folder][name] += 1
            files[s.folder].add(s.source)
    called: dict[str, str] = {}
    nobodys = set()
    for folder, tally in tallies.items():
        among_texts = texts.get(folder, 0) >= len(files[folder])
        if sender := owner(folder, tally, among_texts):
            called.setdefault(sender, folder)
        elif not among_texts:
            nobodys.add(folder)
    return called, nobodys


def _once(messages: Sequence[Message], names: Sequence[str]) -> list[Message]:
    """Mail programs file one message in several folders."""
    result = []
    seen = set()
    for m, name in zip(messages, names, strict=True):
        key = name, m.time, m.subject, m.text.strip()
        if m.is_mail and m.time and key in seen:
            taken = Ledger(m.taken)
            taken.add("second copy", m.text)
            m = m._replace(text="", taken=tuple(taken))
        seen.add(key)
        result.append(m)
    return result


def _threads(messages: Sequence[Message]) -> list[int]:
    """Where a reply does not say what it answers, its subject does."""
    if len(messages) == 1:
        return [0]
    loose = {topic(m.subject) for m in messages if is_answer(m.subject) and len(m.links) < 2}
    threads = DisjointSet(range(len(messages)))
    first: dict[str, int] = {}
    for i, m in enumerate(messages):
        subject = topic(m.subject)
        for link in (*m.links, *[subject] * bool(subject and subject in loose)):
            threads.merge(i, first.setdefault(link, i))
    return [threads[i] for i in range(len(messages))]
