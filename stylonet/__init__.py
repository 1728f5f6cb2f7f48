"""Neural authorship attribution that validates itself and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stylonet.api import attribute, fit
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.estimator import StyloClassifier
    from stylonet.attribution.storage import load, save
    from stylonet.attribution.verdicts import Verdict
    from stylonet.corpus.documents import Corpus, Document
    from stylonet.corpus.layouts import read_corpus, read_texts
    from stylonet.errors import InputError

__all__ = [
    "Attributor",
    "Corpus",
    "Document",
    "InputError",
    "StyloClassifier",
    "Verdict",
    "attribute",
    "fit",
    "load",
    "read_corpus",
    "read_texts",
    "save",
]

_HOMES = (
    "errors",
    "corpus.layouts",
    "api",
    "attribution.storage",
    "attribution.estimator",
)


def __getattr__(name: str) -> Any:
    """Import on first use, lightest first: `--help` and input errors should not wait for torch."""
    if name not in __all__:
        raise AttributeError(f"module 'stylonet' has no attribute '{name}'")
    modules = (import_module(f"stylonet.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
