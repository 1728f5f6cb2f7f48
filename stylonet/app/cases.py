"""A case is a folder: the texts as they were given, the user's choices, and what came of them."""

import re
import secrets
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from stylonet.errors import InputError

_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}")
_BEGUN = "%Y-%m-%d-%H%M%S"


class Choices(BaseModel):
    """`renamed` gives writers new names, and `authors` gives single texts, by key, another author.
    The keys in `asked` are of the known texts that are put in question. `reference` is train's
    setting, or "own" for the other writers who were added."""

    title: str = ""
    federalist: bool = False
    renamed: dict[str, str] = {}
    authors: dict[str, str] = {}
    asked: set[str] = set()
    candidates: dict[str, bool] = {}
    reference: str = "auto"
    feature: str = ""
    closed: bool = False

    def reads_as(self, other: Choices) -> bool:
        """Whether one review serves for both."""
        later = {"title", "feature", "closed"}
        return self.model_dump(exclude=later) == other.model_dump(exclude=later)


class Text(BaseModel):
    """`taken` has each cause for which words were left out, their number, and some openings."""

    key: str
    name: str
    source: str
    opening: str
    words: int
    asked: bool
    taken: list[tuple[str, int, list[str]]]


class Writer(BaseModel):
    """The one without a `name` holds the texts that have no author. Only some are `shown`."""

    name: str
    candidate: bool
    texts: int
    works: int
    words: int
    shown: list[Text]


class Review(BaseModel):
    """What a run would be given, and the settings that give it. `kind` is the shipped kind of
    writing that is nearest, which may not `fit`. `peerless` are the candidates without peers."""

    writers: list[Writer] = []
    notes: list[str] = []
    fault: str = ""
    corpus: str = ""
    settings: list[str] = []
    language: str = ""
    kind: str = ""
    fits: bool = False
    peers: str = ""
    peerless: list[str] = []


class Status(BaseModel):
    """Of the latest job. It has a `stage` until it ends, and may then have a `result`."""

    stage: str = ""
    done: float | None = None
    fault: str = ""
    result: str = ""


class Result(BaseModel):
    """What one command made."""

    title: str = ""
    command: str = ""


@dataclass(frozen=True)
class CaseFolder:
    """Once it is `finished`, its texts and choices stay as they are, so that its commands repeat
    its results."""

    path: Path

    @classmethod
    def new(cls, home: Path, choices: Choices) -> CaseFolder:
        case = cls(home / f"{datetime.now():{_BEGUN}}-{secrets.token_hex(3)}")
        case.path.mkdir()
        case.save(choices)
        return case

    @classmethod
    def named(cls, home: Path, name: str) -> CaseFolder:
        if not _NAME.fullmatch(name) or not (home / name).is_dir():
            raise InputError("There is no such case. It may have been deleted.")
        return cls(home / name)

    @classmethod
    def all(cls, home: Path) -> list[CaseFolder]:
        """The latest first."""
        found = (path for path in home.iterdir() if _NAME.fullmatch(path.name))
        return [cls(path) for path in sorted(found, reverse=True)]

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def begun(self) -> datetime:
        return datetime.strptime(self.name.rpartition("-")[0], _BEGUN)

    @property
    def texts(self) -> Path:
        return self.path / "texts"

    @property
    def others(self) -> Path:
        return self.path / "others"

    @property
    def scratch(self) -> Path:
        """For a job's unfinished work."""
        return self.path / "scratch"

    @property
    def choices(self) -> Choices:
        return load(self.path, Choices)

    @property
    def review(self) -> Review:
        return load(self.path, Review)

    @property
    def reviewed(self) -> bool:
        return _file(self.path, Review).exists()

    @property
    def edition(self) -> str:
        """Of the review, whose rows a page's form goes by."""
        return str(_file(self.path, Review).stat().st_mtime_ns) if self.reviewed else ""

    @property
    def finished(self) -> bool:
        return self.result("run").exists()

    def result(self, name: str) -> Path:
        return self.path / "results" / name

    def question(self, name: str) -> Path:
        """The texts of which the result of that name is the answer."""
        return self.path / "questions" / name

    @property
    def results(self) -> dict[str, Result]:
        """The run, the answers in their order, and the tree."""
        folders = sorted(self.path.glob("results/*"), key=lambda p: (p.name != "run", p.name))
        return {folder.name: load(folder, Result) for folder in folders if folder.is_dir()}

    def save(self, record: BaseModel) -> None:
        save(self.path, record)

    def forget_review(self) -> None:
        """With the tree, which showed the texts as they were."""
        _file(self.path, Review).unlink(missing_ok=True)
        shutil.rmtree(self.result("tree"), ignore_errors=True)

    def copy(self) -> CaseFolder:
        """Without the results."""
        choices = self.choices
        choices.title += " (copy)"
        case = CaseFolder.new(self.path.parent, choices)
        for folder in filter(Path.exists, (self.texts, self.others)):
            shutil.copytree(folder, case.path / folder.name)
        return case

    def plain(self, message: str) -> str:
        """With files called as the user knows them, and not by where the app keeps them."""
        kept = re.escape(str(self.path)) + r"[\\/](?:texts|others|questions[\\/][\w-]+)"
        message = re.sub(kept + r"[\\/]", "", message)
        return re.sub(kept, "What you added", message)


def load[R: BaseModel](folder: Path, record: type[R]) -> R:
    try:
        return record.model_validate_json(_file(folder, record).read_bytes())
    except FileNotFoundError:
        return record()


def save(folder: Path, record: BaseModel) -> None:
    """Whole or not at all, since another process may be reading it."""
    path = _file(folder, type(record))
    draft = path.with_suffix(".draft")
    draft.write_text(record.model_dump_json(), "utf-8")
    draft.replace(path)


def _file(folder: Path, record: type[BaseModel]) -> Path:
    return folder / f"{record.__name__.lower()}.json"
