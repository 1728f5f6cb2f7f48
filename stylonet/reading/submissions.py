"""Students' work, as Moodle and Canvas name it. A student is one author across their folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

# Moodle's number is new for each assignment. Canvas has the student's, and then the file's.
_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_CANVAS = re.compile(r"([^\W\d_][^_\s]*)_(?:LATE_|late_)?(\d{3,})_(?:\d{5,}_|text\.|link\.)")


def students(files: Mapping[Path, tuple[str, ...]]) -> dict[Path, tuple[str, str | None]]:
    """For each file that was handed in, given the parts of its path: who did, and its work."""
    found = _in_canvas(files)
    for path, parts in files.items():
        for depth, part in enumerate(parts, 1):
            if named := _MOODLE.match(part):
                found[path] = named[1], "/".join(parts[:depth]) if depth < len(parts) else None
    return found


def _in_canvas(files: Mapping[Path, tuple[str, ...]]) -> dict[Path, tuple[str, str | None]]:
    """An archive's letter_1815_00017_a.txt has this shape too. So most files must have it, some
    folder must hold several students' work, and no number may go with two names."""
    named = {p: found for p, parts in files.items() if (found := _CANVAS.match(parts[-1]))}
    people = {(found[1], found[2]) for found in named.values()}
    in_folder = defaultdict(set)
    for path, found in named.items():
        in_folder[path.parent].add(found[1])
    if (
        2 * len(named) <= len(files)
        or max(map(len, in_folder.values())) < 2
        or len({number for _, number in people}) < len(people)
    ):
        return {}
    bearers = Counter(name for name, _ in people)
    return {
        path: (found[1] if bearers[found[1]] == 1 else f"{found[1]} ({found[2]})", None)
        for path, found in named.items()
    }
