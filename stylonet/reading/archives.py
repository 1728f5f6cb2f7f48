"""A zip archive as a folder, for as long as it is read."""

import re
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stylonet.errors import InputError
from stylonet.reading.formats.limits import check_limits

_UTF8 = 0x800
_NOT_WESTERN = re.compile(
    r"[^\0-\x7f\xc0-\xff]|[\xc0-\xff]{3}|(?:^|/)[^A-Za-z/]*[\xc0-\xff][^A-Za-z/]*(?:/|\.)"
)


@contextmanager
def unzipped(path: Path) -> Iterator[Path]:
    """An error in the block names the archive, and not the temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(path) as archive:
                sizes = Counter[Path]()
                for member in archive.infolist():
                    member.filename = _name(member, path)
                    sizes[path / member.filename] += member.file_size
                check_limits(sizes, path)
                # Every member stays inside the folder, and to its stated size.
                archive.extractall(scratch, archive.infolist())
        except (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error) as error:
            remedy = "Unzip it, and give the folder."
            raise InputError(f"{path} cannot be opened: {error}. {remedy}") from error
        try:
            yield Path(scratch)
        except InputError as error:
            raise InputError(str(error).replace(scratch, str(path))) from error


def _name(member: zipfile.ZipInfo, archive: Path) -> str:
    """PowerShell writes backslashes, and macOS writes UTF-8 without saying so. Windows writes in
    its own code page, which the archive does not name."""
    name = member.filename
    if not member.flag_bits & _UTF8 and not name.isascii():
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            if _NOT_WESTERN.search(name):
                raise InputError(
                    f"{archive} names its files in an encoding that it does not state, so they "
                    "would be garbled. Unzip it where it was made, and give the folder."
                ) from None
    return name.replace("\\", "/")
