"""A text with what is known about it, and a collection of them."""

import fnmatch
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from stylonet import summaries
from stylonet.errors import InputError, listing, not_a_choice
from stylonet.notes import note
from stylonet.reading.taken import Taken
from stylonet.reading.text import normalise, plain

# "Disputed papers" names no author, but "anon_2" and "Anonymous IV" do.
_UNKNOWN = re.compile(
    r"(unknowns?|disputed|questioned|anon(ym(ous|us|e|a)?s?|im[oaie]s?)?|unbekannte?|inconnue?s?"
    r"|desconocid[oa]s?|desconhecid[oa]s?|sconosciut[oaie]|ignot[oaie]|ismeretlen|nevtelen"
    r"|incert(us|a|um)|ignotus|neznam[ya]|neznan[oia]?|nepoznat[oia]?|necunoscuta?|okand|ukjent"
    r"|аноним|анонім|неизвест(ныи|но|ен)|невідомии|непознат[оиа]?|ανωνυμ(οσ|ου|α)|αγνωστ(οσ|α)"
    r"|مجهول|佚名|未知|不明|作者不詳)"
    r"([ _-]([a-z]+s|author|authorship|text|set))?\.?"
)
_PLAINLY = re.compile(r"[a-z]+([ _-](authors?|authorship|texts?|set|papers|works|files|samples))?")
_LAID_OUT = 5_000_000  # characters; a longer text's layout is not worth its memory


@dataclass(frozen=True)
class Layout:
    """A text as it was read, to lead a reader back into it. `landmarks` are offsets with a name,
    such as a page or a scene. With `numbered`, its lines are the file's."""

    packed: bytes  # since few texts' are ever looked at
    landmarks: Sequence[tuple[int, str]]
    numbered: bool

    @classmethod
    def of(
        cls, text: str, landmarks: Sequence[tuple[int, str]] = (), numbered: bool = True
    ) -> Layout | None:
        if len(text) > _LAID_OUT or not (landmarks or "\n" in text.strip()):
            return None
        return cls(zlib.compress(text.encode(errors="replace"), 1), landmarks, numbered)

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed).decode()


@dataclass(frozen=True)
class Document:
    """`author` is None for a text to attribute. Validation never splits the texts of a `work`.
    Mail and chat have a `sender`, and their work is the thread. `taken` is what reading
    removed."""

    name: str
    text: str = field(repr=False)
    author: str | None = None
    work: str | None = None
    date: str | None = None
    genre: str | None = None
    joint: bool = False
    source: str = ""
    sha256: str = ""
    layout: Layout | None = field(default=None, repr=False, compare=False)
    sender: str | None = None
    taken: tuple[Taken, ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"{self.name} is a {type(self.text).__name__}. Give a string.")
        for name in ("name", "author", "work", "date", "genre"):
            if not isinstance(value := getattr(self, name), str | None):
                object.__setattr__(self, name, cell(value) or ("" if name == "name" else None))
        if not isinstance(self.text, _Normal):
            if not self.author and not self.layout:
                object.__setattr__(self, "layout", Layout.of(self.text))
            object.__setattr__(self, "text", _Normal(normalise(self.text)))

    def with_text(self, text: str) -> Document:
        """For a text made from this one's, which need not be normalised again."""
        return replace(self, text=_Normal(text))

    @property
    def place(self) -> str:
        """Where a user would look for it."""
        return self.source or self.name


class _Normal(str):
    """Marks a text as normalised, so that a copy of its document does not do the work again."""

    __slots__ = ()


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """`notes` say what reading left out. A known case brings its `candidates` and `markers`.
    `left_out` are the senders whose messages were not asked for."""

    documents: Sequence[Document]
    notes: tuple[str, ...] = ()
    candidates: tuple[str, ...] | None = None
    markers: str | None = None
    left_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", _tidy(self.documents))

    def asking(self, names: Sequence[str] | None, strict: bool = True) -> Corpus:
        """With these texts in question. Each is given by its name or path, by a pattern, by a word
        of its name, or by its work. The rest of that is left out, as no work stands on both sides.
        """
        if not names:
            return self
        labels = [
            {
                fold_case(label)
                for label in (
                    d.name,
                    d.source,
                    _without_extension(d),
                    d.work or "",
                    *PurePosixPath(d.source).parts[1:],
                )
            }
            for d in self.documents
        ]
        titles = [fold_case(d.work or "").partition("/")[2] for d in self.documents]  # of the works
        chosen: set[int] = set()
        for name in map(fold_case, names):
            word = re.compile(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])")
            found = [
                i for i, own in enumerate(labels) if name in own or fnmatch.filter(own - {""}, name)
            ]
            found = found or [
                i for i, d in enumerate(self.documents) if word.search(fold_case(d.name))
            ]
            found = found or [i for i, title in enumerate(titles) if title and title == name]
            if strict and not found:
                raise not_a_choice("text called", name, (d.name for d in self.documents))
            chosen.update(found)
        works = {d.work for i in chosen if (d := self.documents[i]).author} - {None}
        rest = {i for i, d in enumerate(self.documents) if d.author and d.work in works} - chosen
        kept = [
            replace(d, author=None) if i in chosen else d
            for i, d in enumerate(self.documents)
            if i not in rest
        ]
        notes = note("same_work", names=[self.documents[i].name for i in sorted(rest)])
        return replace(self, documents=kept, notes=(*self.notes, *notes))

    def sent_by(self, writers: Sequence[str] | None, asked: bool = False) -> Corpus:
        """With only these senders' messages: among the known ones, or else those `asked` about."""
        if not writers:
            return self
        sent = [d for d in self.documents if d.sender and bool(d.author) != asked]
        if not (names := {fold_case(n): n for d in sent for n in (d.author, d.sender) if n}):
            raise InputError("writers picks among the senders of mail or chat. Use authors=[A,B].")
        if stray := next((w for w in writers if fold_case(w) not in names), None):
            raise not_a_choice("sender", stray, names.values())
        wanted = set(map(fold_case, writers))
        gone = {
            id(d)
            for d in sent
            if not wanted & {fold_case(d.author or ""), fold_case(str(d.sender))}
        }
        kept = [d for d in self.documents if id(d) not in gone]
        senders = {d.author for d in sent if d.author and id(d) in gone}
        return replace(self, documents=kept, left_out=(*self.left_out, *sorted(senders)))

    def __repr__(self) -> str:
        authors = Counter(d.author for d in self.documents)
        asked = authors.pop(None, 0)
        known = f"{authors.total():,} known texts by {listing(authors, 4) or 'no one'}"
        return f"<Corpus: {known}; {asked:,} in question>"

    def _repr_html_(self) -> str:
        texts = Counter[str]()
        words = Counter[str]()
        for d in self.documents:
            texts[d.author or "(in question)"] += 1
            words[d.author or "(in question)"] += d.text.count(" ") + bool(d.text)
        rows = [
            {"Author": a, "Texts": n, "Words, roughly": f"{words[a]:,}"} for a, n in texts.items()
        ]
        return summaries.html(f"Corpus of {texts.total():,} texts", self.notes[:5], rows)


def fold_case(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def among_authors(names: Iterable[str], authors: Iterable[str]) -> list[str]:
    """The authors whom a user has named, in whatever letter case."""
    spellings = {fold_case(author): author for author in authors}
    found = []
    for name in names:
        if fold_case(name) not in spellings:
            raise not_a_choice("known author", name, spellings.values())
        found.append(spellings[fold_case(name)])
    return list(dict.fromkeys(found))


def in_question(label: str, title: bool = False) -> bool:
    """Whether a folder's name, a file's prefix or a cell says that the author is not known.

    Where it could be a work's `title`, it must say so plainly.
    """
    label = plain(fold_case(label))
    if title:  # such as Unknown Lands, or Can You Forgive Her?
        return bool(_UNKNOWN.fullmatch(label) and _PLAINLY.fullmatch(label))
    return bool(_UNKNOWN.fullmatch(label)) or label.endswith(("?", "(?)", "[?]"))


def _tidy(documents: Iterable[Document]) -> list[Document]:
    """Give each author one spelling, and each text a name of its own."""
    documents = list(documents)
    if stray := next((d for d in documents if not isinstance(d, Document)), None):
        raise InputError(
            f"A corpus holds Documents, not {type(stray).__name__}: "
            "use Document(name, text, author)."
        )
    labels = {label: _author(label) for label in {d.author for d in documents}}
    documents = [
        d if labels[d.author] == d.author else replace(d, author=labels[d.author])
        for d in documents
    ]
    spellings: dict[str, str] = {}
    for author, _ in Counter(d.author for d in documents if d.author).most_common():
        spellings.setdefault(fold_case(author), unicodedata.normalize("NFC", author))
    spelt = {label: label and spellings[fold_case(label)] for label in labels.values()}
    documents = [
        d if spelt[d.author] == d.author else replace(d, author=spelt[d.author]) for d in documents
    ]
    for longer in (_without_extension, lambda d: d.place):
        everywhere = Counter(d.name for d in documents)
        # Results are looked up by the unknown texts' names, so these change only if they must.
        unknown = Counter(d.name for d in documents if not d.author)
        documents = [
            replace(d, name=longer(d)) if (everywhere if d.author else unknown)[d.name] > 1 else d
            for d in documents
        ]
    return documents


def cell(value: object) -> str:
    """A table's value as text. It may be a number, or one of pandas' marks for an empty cell."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    return "" if not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT") else text


def _author(label: str | None) -> str | None:
    name = (label or "").strip()
    return None if not name or in_question(name) else name


def _without_extension(document: Document) -> str:
    if not document.source:
        return document.name
    path = PurePosixPath(document.source)
    return str(path.with_suffix("")) if path.stem == document.name else f"{document.name} ({path})"
