"""Find a language's library, and count a user's writers into it."""

from collections.abc import Callable
from os import PathLike

from stylonet.audit.audit import audit_population
from stylonet.audit.case import Case
from stylonet.errors import not_a_choice, user_path
from stylonet.library.building import Pool, pretrain
from stylonet.library.library import Cohort, Library, Reference
from stylonet.library.shipped import SHIPPED, kinds, language_code
from stylonet.reading.documents import Corpus
from stylonet.reading.layouts import read_corpus
from stylonet.storage.folders import find
from stylonet.storage.opening import open_reference
from stylonet.storage.references import load_library

# A library, or a folder with one for each of some languages. None stands for the shipped ones.
Libraries = Library | str | PathLike[str] | None
# What the setting `reference` may be.
Others = Reference | Corpus | str | PathLike[str] | None


def library_of(language: str, libraries: Libraries = None) -> Library | None:
    if isinstance(libraries, Library):
        return libraries
    folder = user_path(libraries or SHIPPED) / language
    return load_library(folder) if folder.is_dir() else None


def name_of(others: Others) -> str:
    if isinstance(others, Reference):
        return others.name
    return "your other writers" if isinstance(others, Corpus) else str(others or "none")


def opened(others: Others) -> Reference | Corpus | str:
    """What is left as a name is "auto", "none" or a shipped kind. A path of the user's comes before
    a kind of that name."""
    if isinstance(others, Reference | Corpus):
        return others
    if (name := name_of(others)) in ("auto", "none"):
        return name
    if saved := find(user_path(name), "reference"):
        return open_reference(saved)
    if user_path(name).exists() or name == "federalist":
        return read_corpus(name)
    if name not in kinds():
        raise not_a_choice("file, folder or shipped reference", name, kinds())
    return name


def cohort_of(language: str, others: Others, libraries: Libraries = None) -> Cohort | None:
    """For "auto" the language's writers, and else those of a shipped kind or of the user's."""
    found = opened(others)
    if isinstance(found, Corpus):
        found = reference_of(audit_population(found), name_of(others), libraries)
    if isinstance(found, Reference):
        return found.cohort
    if found == "none":
        return None
    stated = None if found == "auto" else found
    library = library_of(language_code(stated or language), libraries)
    return library.cohort(stated) if library else None


def reference_of(
    population: Case,
    name: str,
    libraries: Libraries = None,
    seed: int = 0,
    typed: bool | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Reference:
    """`typed` says that no editor has touched the texts. By default, mail and chat are."""
    typed = population.typed if typed is None else typed
    language = population.language
    base = library_of(language, libraries)
    return pretrain(language, Pool(name, population, typed), base, seed, progress)
