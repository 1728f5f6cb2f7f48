"""How much is read. Anything larger is refused, by its files' sizes where that can be."""

import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from stylonet.errors import InputError

MB = 2**20
FILE_LIMIT = 100 * MB
CORPUS_LIMIT = 2048 * MB
LATEX_LIMIT = 5 * MB  # which takes its parser a minute
ROW_LIMIT = 1_000_000
_ZIPPED = (".docx", ".odt", ".epub", ".xlsx", ".xlsm", ".ods")


def check_sizes(files: Iterable[Path], corpus: Path) -> None:
    check_limits({path: _size(path) for path in files}, corpus)


def check_limits(sizes: dict[Path, int], corpus: Path) -> None:
    for path, size in sizes.items():
        limit = LATEX_LIMIT if path.suffix.lower() == ".tex" else FILE_LIMIT
        if size > limit:
            raise InputError(
                f"{path} holds {size // MB} MB; the limit is {limit // MB} MB a file. Split it."
            )
    if (total := sum(sizes.values())) > CORPUS_LIMIT:
        raise InputError(
            f"{corpus} holds {total // MB} MB; the limit is {CORPUS_LIMIT // MB} MB a corpus. "
            "Use fewer texts."
        )


def check_memory(held: int, text: str, corpus: Path) -> int:
    """The bytes `held` once `text` is added. Only reading shows that a text has an emoji, with
    which each of its characters takes four bytes and not one or two."""
    if (held := held + sys.getsizeof(text)) > 2.05 * CORPUS_LIMIT:
        raise InputError(
            f"{corpus} is too large: where texts have emoji, the limit is "
            f"{CORPUS_LIMIT // MB // 2} MB a corpus. Use fewer texts."
        )
    return held


def _size(path: Path) -> int:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the path.")
    size = path.stat().st_size
    if size > FILE_LIMIT or path.suffix.lower() not in _ZIPPED:
        return size
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        kind = path.suffix[1:].upper()
        raise InputError(f"{path} is damaged, or not {kind}. Save it again.") from None
