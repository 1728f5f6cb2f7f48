"""Keep what the user drops or pastes, laid out as a corpus folder."""

import filecmp
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from werkzeug.datastructures import FileStorage

from stylonet.app.cases import CaseFolder
from stylonet.errors import InputError
from stylonet.reading.archives import unzipped
from stylonet.reading.documents import in_question
from stylonet.reading.folders import author_prefix
from stylonet.reading.formats.limits import check_limits
from stylonet.reading.layouts import walk
from stylonet.reading.tables import SUFFIXES
from stylonet.reporting.files import within_name

UNKNOWN = "unknown"
_UNFIT = r'[\0-\x1f/\\<>:"|?*]' if os.name == "nt" else r"[\0-\x1f/\\]"  # in a file's name


def add(
    folder: Path, files: Sequence[FileStorage], pasted: str, title: str, writer: str | None
) -> str:
    """All or nothing. They go into the `writer`'s subfolder; without one the files stay as they
    lie, and a pasted text is in question. Gives a name for what was added, if anything was."""
    with tempfile.TemporaryDirectory() as scratch:
        arrived = Path(scratch)
        try:
            for file in files:
                _receive(file, arrived)
            name = min((path.stem for path in arrived.iterdir()), default="")
            root = _without_wrapper(arrived, bool(writer))
            inside = folder / _fit(writer) if writer else folder
            moves = {path: inside / path.relative_to(root) for path in files_in(root)}
            if files and not moves:
                raise InputError(f"{files[0].filename} holds no texts. Choose another.")
            if pasted.strip():
                name = _fit(title or "Pasted text")
                moves[_pasted(pasted, arrived)] = folder / _fit(writer or UNKNOWN) / f"{name}.txt"
            _check_size(moves, folder)
        except InputError as error:
            raise InputError(str(error).replace(scratch + os.sep, "")) from None
        for source, target in moves.items():
            _move(source, target)
    return name


def files_in(folder: Path) -> list[Path]:
    return list(walk(folder)) if folder.is_dir() else []


def added(case: CaseFolder) -> dict[str, Path]:
    """The files, by their paths in the case."""
    files = [*files_in(case.texts), *files_in(case.others)]
    return {path.relative_to(case.path).as_posix(): path for path in files}


def _receive(file: FileStorage, folder: Path) -> None:
    """A browser gives the path within the folder that was chosen."""
    parts = PurePosixPath(str(file.filename).replace("\\", "/")).parts
    if not parts or parts[0].startswith("/") or ".." in parts:
        raise InputError(f"{file.filename} is no name for a file. Rename it.")
    path = folder.joinpath(*(re.sub(_UNFIT, "-", part) for part in parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save(path)
    if len(parts) == 1 and path.suffix.lower() == ".zip":
        with unzipped(path) as root:
            path.unlink()
            shutil.copytree(root, folder, dirs_exist_ok=True)


def _without_wrapper(folder: Path, labelled: bool) -> Path:
    """A lone folder is the corpus itself, unless it holds nothing but texts whose names do not say
    who wrote them. Then it is their author's, if they are not `labelled` already."""
    paths = [path.relative_to(folder) for path in files_in(folder)]
    tops = {path.parts[0] for path in paths}
    if len(tops) != 1 or not (top := folder / tops.pop()).is_dir():
        return folder
    has_folders = any(len(path.parts) > 2 for path in paths)
    has_table = any(path.suffix.lower() in SUFFIXES for path in paths)
    prefixes = {author_prefix(path.stem) for path in paths}
    names_authors = len(prefixes) > 1 and all(prefixes)
    is_corpus = (has_folders or has_table or names_authors) and not in_question(top.name)
    return top if labelled or is_corpus else folder


def _pasted(text: str, folder: Path) -> Path:
    path = folder / ".pasted"
    path.write_bytes(text.replace("\r\n", "\n").encode())
    return path


def _check_size(moves: dict[Path, Path], folder: Path) -> None:
    sizes = {path: path.stat().st_size for path in files_in(folder)}
    sizes |= {target.relative_to(folder): source.stat().st_size for source, target in moves.items()}
    check_limits(sizes, Path("This case"))


def _fit(name: str) -> str:
    """A name that the user typed, as a file's."""
    return within_name(re.sub(_UNFIT, "-", name)).strip(". ") or "untitled"


def _move(source: Path, target: Path) -> None:
    """Beside any other file of that name."""
    target.parent.mkdir(parents=True, exist_ok=True)
    free = target
    for number in count(2):
        if not free.exists() or filecmp.cmp(source, free, shallow=False):
            break
        free = target.with_stem(f"{target.stem} ({number})")
    shutil.move(source, free)
