"""Neural authorship attribution that validates itself and shows its evidence."""

lazy from stylonet.api import attribute, fit, frequencies, load, pretrain, save
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict
lazy from stylonet.comparing import compare, embed
lazy from stylonet.errors import InputError
lazy from stylonet.estimator import StyloClassifier
lazy from stylonet.exploration import explore
lazy from stylonet.findings import figures, report, to_frame
lazy from stylonet.library.library import Reference
lazy from stylonet.reading.documents import Corpus, Document
lazy from stylonet.reading.layouts import read_corpus, read_texts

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
