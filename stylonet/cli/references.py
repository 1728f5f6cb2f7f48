"""List the kinds of writing that come with stylonet."""

from stylonet.libraries import library_of
from stylonet.library.shipped import kinds, language_code
from stylonet.reporting.terminal import show_references


def run() -> None:
    writers = {}
    for name in kinds():
        library = library_of(language_code(name))
        assert library
        cohort = library.cohort(name)
        writers[name] = len(cohort.of_kind(cohort.stated))
    show_references(writers)
