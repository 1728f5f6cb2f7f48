"""Neural authorship attribution that validates itself and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stylonet.api import attribute, fit, frequencies, load, pretrain, save
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict
    from stylonet.comparing import compare, embed
    from stylonet.errors import InputError
    from stylonet.estimator import StyloClassifier
    from stylonet.exploration import explore
    from stylonet.findings import figures, report, to_frame
    from stylonet.library.library import Reference
    from stylonet.reading.documents import Corpus, Document
    from stylonet.reading.layouts import read_corpus, read_texts

__all__ = [
    "Attributor",
    "Corpus",
    "Document",
    "InputError",
    "Reference",
    "StyloClassifier",
    "Verdict",
    "attribute",
    "compare",
    "embed",
    "explore",
    "figures",
    "fit",
    "frequencies",
    "load",
    "pretrain",
    "read_corpus",
    "read_texts",
    "report",
    "save",
    "to_frame",
]

_HOMES = ("errors", "reading.layouts", "exploration", "findings", "api", "comparing", "estimator")


def __getattr__(name: str) -> Any:
    """Import on first use, lightest first: `--help` and input errors should not wait for torch."""
    if name not in __all__:
        raise AttributeError(f"module 'stylonet' has no attribute '{name}'")
    modules = (import_module(f"stylonet.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
