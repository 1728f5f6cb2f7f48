"""Tell from a folder's shape, and its files' names, who wrote each file."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from stylonet.notes import note
from stylonet.reading.documents import in_question
from stylonet.reading.formats import readable
from stylonet.reading.submissions import students

# What stylo, faststylometry, ELTeC and machine learning call the two sides.
_SET = r"([ _-]?(set|data|texts|corpus))?"
_KNOWN = re.compile(
    rf"(primary|reference|known|train(ing)?|validation){_SET}|corpus|data|texts?|level\d"
)
_UNKNOWN = re.compile(rf"(secondary|test(ing)?|eval(uation)?){_SET}")
# These may be classes to learn, but one of them alone is no author.
_HOLDERS = re.compile(
    r"novels|letters|plays|poems|essays|papers|books|works|authors|candidates|documents|docs|files"
    r"|sources|samples|input|raw|txt|tei|xml|html|pdfs?"
)
_README = re.compile(r"read_?me(\..*)?|licen[cs]e|your archive")  # in any folder
# What stylo writes beside the texts, and what comes with a repository.
_NOT_TEXTS = re.compile(
    r"(stylo|classif\w*|oppose|rolling\w*|final)_(config|results)|table_with_frequencies|wordlist"
    r"|cross_validation_summary|(features|frequencies)_analyzed.*|distance_table.*|freq_table.*"
    r"|words_(preferred|avoided)|.*_\d+(-\d+)?_mf[wc]s?_.*|citation"
    rf"|read_?me.*|{_README.pattern}"
)
_PAN_KNOWN = re.compile(r"known[ _-]?\d*")
_PAN_AUTHOR = "the author"

Files = dict[Path, tuple[str, ...]]  # with the parts of each one's path from the root


class Label(NamedTuple):
    """A `stray` file's place does not settle who wrote it, so its own header may."""

    author: str | None
    work: str | None = None
    stray: bool = False


NOBODY = Label(None)
_STRAY = Label(None, stray=True)


def label_files(root: Path, paths: list[Path]) -> tuple[dict[Path, Label], list[str]]:
    """Each file's label, and notes on what was passed over."""
    files = {path: path.relative_to(root).parts for path in paths}
    notes = list[str]()
    for find in (_programs_files, _beside_the_texts):
        unwanted, kind, level = find(files)
        notes += note(kind, level=level, names=["/".join(files.pop(path)) for path in unwanted])
    labels = _labels(files)
    notes += note("question_mark", names=_asked_by_a_title(files, labels))
    handed_in = students({path: parts for path, parts in files.items() if labels[path] != NOBODY})
    notes += note("students", files=len(handed_in)) if handed_in else []
    return labels | {path: Label(*student) for path, student in handed_in.items()}, notes


def _programs_files(files: Files) -> tuple[list[Path], str, str]:
    loose = (
        p
        for p, parts in files.items()
        if len(parts) == 1 or _is_known(parts[-2]) or _README.fullmatch(p.stem.lower())
    )
    found = [p for p in loose if _NOT_TEXTS.fullmatch(p.stem.lower()) and readable(p)]
    return found, "programs_files", ""


def _beside_the_texts(files: Files) -> tuple[list[Path], str, str]:
    """What lies beside the folder that a program keeps its texts in."""
    tops = _tops(files)
    top = {p: parts[0].lower() for p, parts in files.items() if not _is_asked(parts)}
    if levels := sorted(name for name in tops if re.fullmatch(r"level\d", name)):
        # ELTeC keeps each novel at several levels of markup, beside its sources and schemas.
        level = "level1" if "level1" in levels else levels[0]
        used = {p.stem for p in top if top[p] == level}
        found = [p for p in top if top[p] != level and (p.stem in used or top[p] not in levels)]
        return found, "other_level", level
    if "corpus" in tops and tops & {"primary_set", "reference_set"}:
        return [p for p in top if top[p] == "corpus"], "beside_sets", ""
    beside = [p for p in top if top[p] != "corpus" and tops == {"corpus"}]
    return beside, "beside_corpus", ""


def _labels(files: Files) -> dict[Path, Label]:
    tops = _tops(files)
    # stylo's oppose knows two sets, and UCI's C50train comes with a C50test.
    sides = {"secondary_set": "known"} if {"primary_set", "test_set"} <= tops else {}
    for train in (name for name in tops if "train" in name):
        # Without a train beside them, Val and Dev are people.
        sides |= {name: "known" for name in tops if re.fullmatch(rf"(dev|val(id)?){_SET}", name)}
        if (test := re.sub("train(ing)?", "test", train)) in tops:
            sides |= {train: "known", test: "unknown"}
    files = {p: (sides.get(parts[0].lower(), parts[0]), *parts[1:]) for p, parts in files.items()}
    known = {p: _without_sides(parts) for p, parts in files.items() if not _is_asked(parts)}
    if holder := _holder(files, known):
        return _labels({p: _renamed(parts, holder) for p, parts in files.items()})

    in_folders = any(len(parts) > 1 for parts in known.values())
    in_sides = any(parts != files[p] for p, parts in known.items())
    by_name = _by_name(list(known))
    labels = dict.fromkeys(files, NOBODY)
    for path, parts in known.items():
        if len(parts) > 1:
            labels[path] = Label(parts[0], "/".join(parts[:2]) if len(parts) > 2 else None)
        elif _PAN_KNOWN.fullmatch(path.stem.lower()):
            labels[path] = Label(_PAN_AUTHOR)
        else:
            loose = in_folders or (in_sides and parts == files[path])
            labels[path] = _STRAY if loose else by_name[path]
    return labels


def _holder(files: Files, known: Files) -> str | None:
    """The one folder that all known texts lie in, if it is a whole corpus and not an author."""
    folders = {parts[0] for parts in known.values() if len(parts) > 1}
    if len(folders) != 1:
        return None
    (folder,) = folders
    asked = (parts for path, parts in files.items() if path not in known)
    inner = {p[1] if len(p) > 2 else author_prefix(p[1]) for p in known.values() if len(p) > 1}
    holds_asked = len(inner) > 1 and any(folder in parts[:-1] for parts in asked)
    return folder if holds_asked or _HOLDERS.fullmatch(folder.lower()) else None


def _renamed(parts: tuple[str, ...], holder: str) -> tuple[str, ...]:
    """With the `holder` as a folder that names no author."""
    at = parts.index(holder) if holder in parts[:-1] else len(parts)
    return tuple("known" if i == at else part for i, part in enumerate(parts))


def _by_name(paths: list[Path]) -> dict[Path, Label]:
    prefixes = {path: author_prefix(path.stem) for path in paths}
    uses = Counter(prefixes.values())

    def label(prefix: str) -> Label:
        # A year, a catalogue's number such as ENG18400, or any long number that only one file has.
        once = uses[prefix] == 1 and re.search(r"\d{3}", prefix)
        if not prefix or once or re.fullmatch(r"\d+|[A-Z]{2,4}\d{4,}", prefix):
            return _STRAY
        return Label(prefix, stray=len(uses) == 1)  # which may then be "letter"

    return {path: label(prefix) for path, prefix in prefixes.items()}


def _tops(files: Files) -> set[str]:
    return {parts[0].lower() for parts in files.values() if len(parts) > 1}


def _is_known(folder: str) -> bool:
    return bool(_KNOWN.fullmatch(folder.lower()))


def _is_asked(parts: tuple[str, ...]) -> bool:
    first, *rest = _without_sides(parts)
    if not rest:  # in no author's folder, so its name may say
        stem = Path(first).stem
        return in_question(stem) or in_question(author_prefix(stem))
    return (
        bool(_UNKNOWN.fullmatch(first.lower()))
        or in_question(first)
        or any(in_question(p, title=True) for p in rest[:-1])
    )


def _asked_by_a_title(files: Files, labels: dict[Path, Label]) -> list[str]:
    """Those in question only for the mark that ends their name, as Trollope_Can You Forgive Her?
    is. It may be no doubt of the user's."""
    unmarked = {p: (*parts[:-1], parts[-1].replace("?.", ".")) for p, parts in files.items()}
    without = labels if unmarked == files else _labels(unmarked)
    return ["/".join(files[p]) for p in files if labels[p] == NOBODY != without[p]]


def _without_sides(parts: tuple[str, ...]) -> tuple[str, ...]:
    """A folder that only says that its texts are the known ones is no author, at whatever depth."""
    return _without_sides(parts[1:]) if len(parts) > 1 and _is_known(parts[0]) else parts


def author_prefix(stem: str) -> str:
    """Of stylo's Author_Title, or faststylometry's jane_austen_-_emma."""
    prefix, mark, _ = stem.partition("_-_" if "_-_" in stem else "_")
    return prefix if mark else ""
