"""Why a text got no name, and what would help."""

from typing import TYPE_CHECKING

from stylonet.corpus.oddities import CAUSES
from stylonet.corpus.text import script

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.decision import Cause
    from stylonet.attribution.verdicts import Verdict

_SENTENCES: dict["Cause", str] = {
    "named": "",
    "unvalidated": "The network did not prove that it can tell the known texts apart.",
    "too_short": "It has {v.words} words; a verdict here takes {shortest}.",
    "script": "It is in another script ({script}) than the known texts.",
    "outsider": "It is closer to {v.nearest}, who is not a candidate.",
    "unlike": "It is more like a stranger's text than like any candidate's.",
    "close_call": "It is a close call between {v.choice} and {v.runner_up}.{outsider}{works}",
    "edition": "It resembles {v.choice} only in punctuation, which may be an editor's.",
    "doubtful": "It leans to {v.choice} only by comparison with the other candidates, and is more "
    "like a stranger's text.{outsider}",
    "odd": "It {oddity}, so its style cannot be judged.",
    "mixed": "It seems to change hand, so it is not given whole to one author.",
    "stranger": "It leans to {v.choice}, but a stranger's text could lean as far.{outsider}{help}",
}
# With one candidate there is no one else to lean away from.
_VERIFYING: dict["Cause", str] = {
    "unvalidated": "The author's held-out texts could not be told from other writers'.",
    "unlike": "It is much more like a stranger's text than like one by {v.choice}.",
    "doubtful": "It is more like a stranger's text than like one by {v.choice}, but not by enough "
    "to rule that author out.{outsider}",
    "stranger": "It could as well be a stranger's as by {v.choice}.{outsider}{help}",
}
_OUTSIDER = " The closest known writer is {v.nearest}, who is not a candidate."
_OTHER_WRITERS = " Texts by other writers of the same time and genre would help."
_MORE_TEXT = " A longer text, or more works by {v.choice}, would help."
_MORE_WORKS = " So few known works cannot bear out a strong ratio: add more."
_ENOUGH_WRITERS = 8


def explanation(model: "Attributor", v: "Verdict") -> str:
    outsider = v.nearest in model.outsiders
    alone = (
        model.decision.remoteness > 0.5 and len(model.authors + model.outsiders) < _ENOUGH_WRITERS
    )
    sentences = _SENTENCES | _VERIFYING if len(model.authors) == 1 else _SENTENCES
    # What is wrong with the file is worth saying, even where another reason comes first.
    also = " It also {oddity}." if v.oddity and v.cause in ("unvalidated", "too_short") else ""
    return (sentences[v.cause] + also).format(
        v=v,
        shortest=model.validation.shortest,
        script=v.cause == "script" and script(v.text),
        outsider=_OUTSIDER.format(v=v) if outsider else "",
        oddity=CAUSES[v.oddity] if v.oddity else "",
        works=_MORE_WORKS * (model.calibration.support < 4),
        help="" if outsider else _OTHER_WRITERS if alone else _MORE_TEXT.format(v=v),
    )
