"""A zip archive as a folder, for as long as it is read."""

import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stylonet.corpus.formats.limits import check_limits
from stylonet.errors import InputError


@contextmanager
def unzipped(path: Path) -> Iterator[Path]:
    """An error in the block names the archive, and not the temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(path) as archive:
                sizes = Counter[Path]()
                for member in archive.infolist():
                    member.filename = _name(member)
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


def _name(member: zipfile.ZipInfo) -> str:
    """PowerShell writes backslashes, and macOS writes UTF-8 without saying so."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name
