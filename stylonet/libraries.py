"""Find a language's library, and count a user's writers into it."""

from collections.abc import Callable
from os import PathLike

from stylonet.audit.case import Case
from stylonet.errors import user_path
from stylonet.library.building import Pool, pretrain
from stylonet.library.library import Library, Reference
from stylonet.library.shipped import SHIPPED
from stylonet.storage.references import load_library

# A library, or a folder with one for each of some languages. None stands for the shipped ones.
Libraries = Library | str | PathLike[str] | None


def library_of(language: str, libraries: Libraries = None) -> Library | None:
    if isinstance(libraries, Library):
        return libraries
    folder = user_path(libraries or SHIPPED) / language
    return load_library(folder) if folder.is_dir() else None


def reference_of(
    population: Case,
    name: str,
    libraries: Libraries = None,
    seed: int = 0,
    typed: bool | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Reference:
    """`typed` says that no editor has touched the texts. By default, mail and chat are."""
    typed = all(d.sender for d in population.known) if typed is None else typed
    language = population.language
    base = library_of(language, libraries)
    return pretrain(language, Pool(name, population, typed), base, seed, progress)
