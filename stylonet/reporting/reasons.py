"""Why a text got no name, and what would help."""

from collections import Counter

from stylonet.errors import listing
from stylonet.notes import note
from stylonet.reading.text import script
from stylonet.reporting import advice, wording
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict

_SENTENCES = {
    "named": "",
    "unvalidated": "The network did not prove that it can tell the known texts apart.",
    "too_short": "It has {v.words} words; a verdict here takes {shortest}.",
    "script": "It is in another script ({script}) than the known texts.",
    "odd": "It {oddity}, so its style cannot be judged.",
    "mixed": "It seems to change hand, so it is not given whole to one author.",
    "elsewhere": "It is unlike the known texts, but seems to be of another kind of writing, and "
    "that rules no one out.{outsider}{help}",
    "unlike": "It is much more like a stranger's text than like any candidate's.{outsider}",
    "close_call": "It is a close call between {v.choice} and {v.runner_up}.{outsider}{help}",
    "marks": "It leans to {v.choice} only by its punctuation and layout, which may be an editor's. "
    "Its words lean to {v.runner_up}.{outsider}",
    "no_peers": "It is consistent with {v.choice}, but no other writer of this kind of text is "
    "known, and any of them might look as alike.{outsider}{help}",
    "stranger": "It leans to {v.choice}, but a stranger's text could lean as far.{outsider}{help}",
    "borrows": "It is like the work of {v.choice}, but so would a close imitation be.",
    "doubtful": "It leans to {v.choice} only by comparison with the other candidates, and is more "
    "like a stranger's text.{outsider}",
    "earlier": "It leans to {v.choice}.{outsider}{help}",
}
# With one candidate there is no one else to lean away from.
_VERIFYING = {
    "unvalidated": "The author's held-out texts could not be told from other writers'.",
    "unlike": "It is much more like a stranger's text than like one by {v.choice}.{outsider}",
    "stranger": "It could as well be a stranger's as by {v.choice}.{outsider}{help}",
    "doubtful": "It is more like a stranger's text than like one by {v.choice}, but not by enough "
    "to rule that author out.{outsider}",
    "earlier": "{help}",
}
_OUTSIDER = " The closest known writer is {v.nearest}, who is not a candidate."
_SUGGESTION = (
    " {} is no candidate but stands out among the writers known: a suggestion, not a verdict."
)


def explanation(model: Attributor, v: Verdict) -> str:
    outsider = v.nearest in model.outsiders
    sentences = _SENTENCES | _VERIFYING if len(model.authors) == 1 else _SENTENCES
    # What is wrong with the file is worth saying, even where another reason comes first.
    also = " It also {oddity}." if v.oddity and v.cause in ("unvalidated", "too_short") else ""
    # A writer who is nearer than the candidates is a better lead than any advice.
    step = "" if outsider and v.cause != "no_peers" else advice.want(model, v)
    return f"{sentences[_case(model, v)]}{also}{{suggestion}}{{aside}}".format(
        v=v,
        shortest=model.rule.shortest,
        script=v.cause == "script" and script(v.text),
        outsider=_OUTSIDER.format(v=v) if outsider and v.suggestion != v.nearest else "",
        oddity=note(v.oddity)[0] if v.oddity else "",
        suggestion=_SUGGESTION.format(wording.person(v.suggestion)) if v.suggestion else "",
        aside=_set_aside(v),
        help=step and f" {step}",
    ).strip()


def _case(model: Attributor, v: Verdict) -> str:
    if v.cause == "no_peers" and model.scorer.likeness.known.incomplete:
        return "earlier"
    if model.rule.closed:  # where the ratio against a stranger decides nothing
        return v.cause
    against = model.rule.speaks_against(v.likelihood_ratio_vs_stranger or 1)
    return "doubtful" if against and v.cause in ("stranger", "close_call", "no_peers") else v.cause


def _set_aside(v: Verdict) -> str:
    passages = v.cleaning.quotations
    said = ""
    if sources := Counter(p.source for p in passages if p.source):
        words = sum(p.words for p in passages if p.source)
        names = listing(sources, 3)
        fate = (
            "It is a copy, and was judged whole"
            if all(not p.aside for p in passages if p.source)
            else "They were set aside"
        )
        said += f" It shares about {words:,} words with the known {names}. {fate}."
    if repeated := sum(p.words for p in passages if not p.source):
        said += f" About {repeated:,} words repeat earlier ones, and were counted once."
    for b in v.cleaning.borrowings:
        said += (
            f" It borrows phrases from {b.author}, as an imitation might: {b.share:.1%} of its "
            f"runs of four words are in the known works, which share at most {b.usual:.1%} with "
            f"each other. About {b.words:,} words were set aside."
        )
    return said
