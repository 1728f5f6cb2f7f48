"""Pool short messages into texts that can be learned from."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from stylonet.audit.cleaning import Cause
from stylonet.audit.names import only_names
from stylonet.notes import note
from stylonet.reading.documents import Corpus, Document, fold_case
from stylonet.reading.taken import Ledger
from stylonet.reading.text import count_words

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ENOUGH = 500  # words, for a sender whom nobody asked for
_WORDS = 100, 1000  # the least and the most of a pooled text
_TEXTS = 12  # that are aimed at


def pool_messages(corpus: Corpus, named: Sequence[str], notes: list[str]) -> list[Document]:
    """The known texts. Whole threads are bundled in the order of their dates, and a bundle is one
    work."""
    known = [d for d in corpus.documents if d.author]
    if not (messages := [d for d in known if d.sender]):
        return known
    lengths = {id(d): count_words(d.text) for d in messages}
    sent = Counter[str]()
    for d in messages:
        sent[str(d.author)] += lengths[id(d)]
    wanted = {*map(fold_case, named), *(fold_case(str(d.author)) for d in known if not d.sender)}
    wanted |= {fold_case(a) for i, (a, n) in enumerate(sent.most_common()) if n >= _ENOUGH or i < 2}
    quiet = [sender for sender in sent if fold_case(sender) not in wanted]
    notes += note("quiet_senders", least=_ENOUGH, names=quiet)
    messages = [d for d in messages if fold_case(str(d.author)) in wanted and lengths[id(d)]]

    threads = defaultdict(list)
    for d in sorted(messages, key=lambda d: d.date or ""):
        threads[d.work or d.name].append(d)
    writers = len({d.author for d in messages})
    total = sum(lengths[id(d)] for d in messages)
    size = min(max(total / _TEXTS, writers * _WORDS[0]), writers * _WORDS[1])
    bundles = defaultdict(list)
    words = 0
    for thread in threads.values():
        for d in thread:
            bundles[d.author, int(words // size)].append(d)
        words += sum(lengths[id(d)] for d in thread)
    texts = [
        replace(
            own[0].with_text(" ".join(d.text for d in own)),
            name=own[0].name + f" and {len(own) - 1} more" * (len(own) > 1),
            work=f"messages {bundle}",
            taken=tuple(Ledger(record for d in own for record in d.taken)),
        )
        for (_, bundle), own in bundles.items()
    ]
    notes += note("pooled", messages=len(messages), texts=len(texts))
    return [*(d for d in known if not d.sender), *_discreet(texts, [*corpus.left_out, *quiet])]


def _discreet(texts: list[Document], left_out: Sequence[str]) -> list[Document]:
    """Without the addresses and the left-out senders that they mention, which would otherwise be
    among a saved model's words."""
    texts = [_without(d, Cause.ADDRESS, _ADDRESS) for d in texts]
    if names := only_names([d.text for d in texts], left_out):
        pattern = re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, sorted(names)))})\b")
        texts = [_without(d, Cause.SENDER, pattern) for d in texts]
    return texts


def _without(d: Document, cause: str, pattern: re.Pattern[str]) -> Document:
    ledger = Ledger(d.taken)
    text = ledger.take(cause, pattern, d.text)
    return d if text == d.text else replace(d, text=text, taken=tuple(ledger))
