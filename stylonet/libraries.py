"""Find a language's library, and count a user's writers into it."""

from collections.abc import Callable
from os import PathLike

from stylonet.audit.case import Case
from stylonet.errors import not_a_choice, user_path
from stylonet.library.building import Pool, pretrain
from stylonet.library.library import Cohort, Library, Reference
from stylonet.library.shipped import SHIPPED, kinds, language_code
from stylonet.storage.folders import find
from stylonet.storage.opening import open_reference
from stylonet.storage.references import load_library

# A library, or a folder with one for each of some languages. None stands for the shipped ones.
Libraries = Library | str | PathLike[str] | None


def library_of(language: str, libraries: Libraries = None) -> Library | None:
    if isinstance(libraries, Library):
        return libraries
    folder = user_path(libraries or SHIPPED) / language
    return load_library(folder) if folder.is_dir() else None


def cohort_of(
    language: str, reference: Reference | str | PathLike[str], libraries: Libraries = None
) -> Cohort | None:
    """For "auto" the language's writers, and else those of a shipped kind or of a reference. A path
    of the user's comes before a kind of that name."""
    if isinstance(reference, Reference):
        return reference.cohort
    if reference == "auto":
        library = library_of(language, libraries)
        return library.cohort() if library else None
    if saved := find(user_path(reference), "reference"):
        return open_reference(saved).cohort
    if (name := str(reference)) not in kinds():
        raise not_a_choice("pretrain run or shipped reference", name, kinds())
    library = library_of(language_code(name), libraries)
    return library.cohort(name) if library else None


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
