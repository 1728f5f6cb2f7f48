"""Tell from a folder's shape, and its files' names, who wrote each file."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from stylonet.corpus.documents import in_question
from stylonet.corpus.formats import readable
from stylonet.errors import listing

# What stylo, faststylometry, ELTeC and machine learning call the two sides.
_KNOWN = re.compile(
    r"(primary|reference|known|train(ing)?|dev|val(id(ation)?)?)([ _-]?(set|data|texts|corpus))?"
    r"|corpus|data|texts?|level\d"
)
_UNKNOWN = re.compile(r"(secondary|test(ing)?)([ _-]?(set|data|texts|corpus))?")
# What stylo writes beside the texts, and what comes with a repository.
_NOT_TEXTS = re.compile(
    r"(stylo|classify|oppose)_config|table_with_frequencies|wordlist|final_results|cross_validation_summary"
    r"|(features|frequencies)_analyzed.*|distance_table.*|freq_table.*|words_(preferred|avoided)"
    r"|.*_\d+(-\d+)?_mf[wc]s?_.*|read_?me.*|licen[cs]e|citation"
)
_PAN_KNOWN, _PAN_AUTHOR = re.compile(r"known[ _-]?\d*"), "the author"


class Label(NamedTuple):
    """A `stray` file's place says neither who wrote it nor that it is in question."""

    author: str | None
    work: str | None = None
    stray: bool = False


NOBODY, _STRAY = Label(None), Label(None, stray=True)


def label_files(root: Path, paths: list[Path]) -> tuple[Path, dict[Path, Label], list[str]]:
    """The folder that the texts lie in, each file's label, and notes on what was passed over."""
    files, notes = {path: path.relative_to(root).parts for path in paths}, []
    tops = {parts[0].lower() for parts in files.values() if len(parts) > 1}

    def pass_over(unwanted: list[Path], why: str) -> None:
        if unwanted:
            names = listing((path.relative_to(root).as_posix() for path in unwanted), 20)
            notes.append(f"Not read, as {why}: {names}.")
        for path in unwanted:
            del files[path]

    loose = [p for p, parts in files.items() if len(parts) == 1 or _is_side(parts[-2])]
    pass_over(
        [p for p in loose if _NOT_TEXTS.fullmatch(p.stem.lower()) and readable(p)],
        "they are a program's files",
    )
    levels = sorted(top for top in tops if re.fullmatch(r"level\d", top))
    if levels:  # ELTeC keeps each novel at several levels of markup, beside its sources and schemas
        level = "level1" if "level1" in levels else levels[0]
        used = {p.stem for p, parts in files.items() if parts[0].lower() == level}
        again = [
            p
            for p, parts in files.items()
            if parts[0].lower() != level
            and not _is_unknown(parts[0])
            and (p.stem in used or parts[0].lower() not in levels)
        ]
        pass_over(again, f"the texts are those of {level}")
    elif "corpus" in tops and tops & {"primary_set", "reference_set"}:
        pass_over(
            [p for p, parts in files.items() if parts[0].lower() == "corpus"],
            "stylo's sets lie beside them",
        )

    # A folder that only says which side its texts are on is no author, at whatever depth.
    sides = {path: _split(parts) for path, parts in files.items()}
    opposed = {"primary_set", "secondary_set", "test_set"} <= tops  # stylo's oppose knows two sets
    pan = any(
        len(parts) == 1 and _PAN_KNOWN.fullmatch(p.stem.lower()) for p, parts in files.items()
    )
    asked = {
        path
        for path, (side, _) in sides.items()
        if any(_is_unknown(s) and not (opposed and s.lower() == "secondary_set") for s in side)
        or (pan and in_question(path.stem))
    }
    known = {path: pair for path, pair in sides.items() if path not in asked}
    in_folders = any(len(rest) > 1 for _, rest in known.values())
    in_sides = any(side for side, _ in known.values())
    prefixes = {path: _prefix(path.stem) for path in known}
    uses = Counter(prefixes.values())
    numbered = all(
        uses[p] == 1 and re.search(r"\d{3}|^\d+$", p) for p in uses if p and not in_question(p)
    )

    labels = dict.fromkeys(files, NOBODY)
    for path, (side, rest) in known.items():
        prefix = prefixes[path]
        if len(rest) > 1:
            labels[path] = Label(rest[0], "/".join(rest[:2]) if len(rest) > 2 else None)
        elif pan and _PAN_KNOWN.fullmatch(path.stem.lower()):
            labels[path] = Label(_PAN_AUTHOR)
        elif in_folders or not prefix or (in_sides and not side):
            labels[path] = _STRAY
        elif not in_question(prefix):
            labels[path] = _STRAY if numbered else Label(prefix)
    if tops == {"corpus"}:  # stylo's working folder, with its reports lying beside the texts
        inner = next(root / parts[0] for parts in files.values() if len(parts) > 1)
        return (
            inner,
            {path: label for path, label in labels.items() if path.is_relative_to(inner)},
            notes,
        )
    return root, labels, notes


def _is_unknown(folder: str) -> bool:
    return in_question(folder) or bool(_UNKNOWN.fullmatch(folder.lower()))


def _is_side(folder: str) -> bool:
    return _is_unknown(folder) or bool(_KNOWN.fullmatch(folder.lower()))


def _split(parts: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The leading folders that name a side, and the rest of the path."""
    n = next(i for i, part in enumerate(parts) if i == len(parts) - 1 or not _is_side(part))
    return parts[:n], parts[n:]


def _prefix(stem: str) -> str:
    """Of stylo's Author_Title, or faststylometry's jane_austen_-_emma."""
    prefix, mark, _ = stem.partition("_-_" if "_-_" in stem else "_")
    return prefix if mark else ""
