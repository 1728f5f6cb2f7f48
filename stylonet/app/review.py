"""Read and audit a case as a run would, and stop before anything is trained."""

import glob
from collections import defaultdict
from collections.abc import Iterable

from stylonet.app import corpora
from stylonet.app.cases import CaseFolder, Choices, Review, Text, Writer
from stylonet.attribution.survey import Survey
from stylonet.audit.audit import audit, least_words
from stylonet.audit.case import Case
from stylonet.errors import InputError
from stylonet.library.library import NO_KIND
from stylonet.library.shipped import kinds
from stylonet.reading.documents import Corpus, Document, fold_case
from stylonet.reading.layouts import read_corpus
from stylonet.reading.taken import Taken
from stylonet.reading.text import count_words
from stylonet.reporting.peers import Standing, footings
from stylonet.run import prepare
from stylonet.settings import configure

_ROWS = 2000  # on the page
_LEAST_ROWS = 10  # for each writer
_OPENING = 100  # characters
_PASSAGES = 3  # shown of each cause


def review(case: CaseFolder) -> Review:
    """As far as it can go. What was read is worth showing even where it cannot be run."""
    found = Review()
    try:
        _fill(found, case, case.choices)
    except InputError as error:
        found.fault = case.plain(str(error))
    found.notes = [case.plain(note) for note in dict.fromkeys(found.notes)]
    return found


def _fill(found: Review, case: CaseFolder, choices: Choices) -> None:
    given, path = corpora.gather(case, choices)
    found.writers = _writers(given, choices, None)
    ticked = [writer.name for writer in found.writers if writer.candidate]
    authors = ticked if choices.candidates or given.candidates else []
    in_question = (d for d in given.documents if d.author and corpora.key_of(d) in choices.asked)
    unknown = [glob.escape(d.name) for d in in_question]
    corpus = given.asking(unknown)
    found.notes += corpus.notes
    if not path:
        path = str(table := case.path / "corpus.csv")
        found.notes += corpora.write_table(corpus, authors, case.texts, table)
        corpus = read_corpus(table)
        unknown = []
    found.corpus = path
    if choices.candidates and not ticked and any(writer.name for writer in found.writers):
        raise InputError("No writer is a candidate. Tick one or more.")

    settings = configure()
    audited = audit(corpus, authors, settings.text_characters)
    found.writers = _writers(given, choices, audited)
    found.language = audited.language
    found.notes += audited.notes
    own = choices.reference == "own"
    reference = str(corpora.path_of(case.others)) if own else choices.reference
    prepared = prepare(audited, reference)
    found.notes += prepared.case.notes

    survey = Survey.of(prepared, settings)
    likeness = survey.likenesses[-1]
    peers = survey.peers
    kind = survey.kind
    nearest = likeness.cohort.library.kinds[kind].name if kind != NO_KIND else ""
    found.kind = nearest if nearest in kinds() else ""
    found.fits = bool(peers.in_library.all())
    found.peers = footings(Standing(audited.authors, likeness, prepared.judge, peers))
    found.peerless = [a for a, none in zip(audited.authors, peers.none, strict=True) if none]
    found.settings = [
        *_list("authors", authors),
        *_list("unknown", unknown),
        *[f"reference={reference}"] * (reference != "auto"),
    ]


def _list(setting: str, names: list[str]) -> list[str]:
    """As it is typed. Hydra would take ${...} for one of its own variables."""

    def item(name: str) -> str:
        name = name.replace("${", r"\${")
        quote = "" if not set(name) & set(",\"'") else "'" if '"' in name else '"'
        return f"{quote}{name}{quote}"

    return [f"{setting}=[{','.join(map(item, names))}]"] if names else []


def _writers(corpus: Corpus, choices: Choices, audited: Case | None) -> list[Writer]:
    """The texts without an author come last."""
    by_author = defaultdict[str, list[Document]](list)
    for d in corpus.documents:
        by_author[d.author or ""].append(d)
    with_known = {d.author for d in corpus.documents if corpora.key_of(d) not in choices.asked}
    least = least_words(len(with_known - {None}))
    taken = defaultdict[str, list[Taken]](list)
    for name, record in audited.taken if audited else ():
        taken[name].append(record)

    def text(d: Document) -> Text:
        key = corpora.key_of(d)
        asked = not d.author or key in choices.asked
        lost = taken.get(d.name, d.taken)
        if asked and audited:
            lost = [*d.taken, *audited.cleaner.clean(d.text, audited.authors)[1].taken]
        return Text(
            key=key,
            name=d.name,
            source=d.source,
            opening=d.text[:_OPENING],
            words=count_words(d.text),
            asked=asked,
            taken=_by_cause(lost),
        )

    def writer(name: str, own: list[Document]) -> Writer:
        known = [d for d in own if not name or corpora.key_of(d) not in choices.asked]
        words = sum(count_words(d.text) for d in known)
        usually = name in corpus.candidates if corpus.candidates else words >= least
        ticked = bool(name and known) and choices.candidates.get(name, usually)
        return Writer(
            name=name,
            candidate=name in audited.authors if audited else ticked,
            texts=len(known),
            works=len({d.work or d.name for d in known}),
            words=words,
            shown=[text(d) for d in own[: max(_ROWS // len(by_author), _LEAST_ROWS)]],
        )

    names = sorted(by_author, key=lambda name: (not name, fold_case(name)))
    return [writer(name, by_author[name]) for name in names]


def _by_cause(records: Iterable[Taken]) -> list[tuple[str, int, list[str]]]:
    causes = defaultdict[str, list[Taken]](list)
    for record in records:
        causes[record.cause].append(record)
    return [
        (cause, sum(r.words for r in own), [r.opening for r in own[:_PASSAGES]])
        for cause, own in causes.items()
    ]
