"""Numbers and findings in words, shared by the terminal and the pages."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet.errors import listing
from stylonet.features.families import FAMILIES, STEM
from stylonet.reading.text import as_written
from stylonet.reporting import peers
from stylonet.settings import FamilyName
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict

CLASSIC = {"delta": "Delta", "chi_squared": "chi-squared"}  # which stand beside every verdict
_MARKS = {
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    ".": "full stop",
    "?": "question mark",
    "!": "exclamation mark",
}
# The verbal scale of ENFSI's Guideline for Evaluative Reporting in Forensic Science (2015).
_SCALE = {100: "moderately strong", 10: "moderate", 2: "weak"}


def person(name: str) -> str:
    """A reference's writers have their folders' names."""
    return " ".join(name.replace("_", " ").split())


def cell(value: Any) -> str:
    """Never in scientific notation."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if abs(value) >= 100:
        return f"{value:,.1f}"
    if 0 < abs(value) < 1e-4:
        return "< 0.0001" if value > 0 else "0"
    return np.format_float_positional(value, 4, fractional=False, trim="-")


def probability(model: Attributor, v: Verdict) -> str:
    """The choice's. At the most that the validation can bear out, it is a lower limit."""
    if not v.choice or len(model.authors) == 1:
        return ""
    value = v.probabilities[v.choice]
    most = model.calibration.surest
    if value < min(most - 0.002, 0.995):
        return f"{value:.2f}"
    return f"at least {np.floor(100 * value) / 100:.2f}"


def ratio(value: float | None, bounds: tuple[float, float]) -> str:
    """A likelihood ratio. One at its bound is only known to be at least so strong."""
    if value is None:
        return ""
    odds = max(value, 1 / value)
    limit = "at least " * (value >= bounds[1] - min(0.5, bounds[1] / 100))
    limit += "at most " * (value <= bounds[0] * 1.001)
    # Rounded down, so that a ratio just short of a threshold does not seem to reach it.
    odds = round(odds) if limit else odds + 1e-9
    figure = f"{np.floor(10 * odds) / 10:g}" if odds < 10 else f"{int(odds):,}"
    return f"{limit}{'1/' * (odds >= 1.1 and value < 1)}{figure}"


def against_runner_up(model: Attributor, value: float | None) -> str:
    return ratio(value, (0, model.bound))


def against_stranger(model: Attributor, value: float | None) -> str:
    return ratio(value, (1 / model.bound, model.bound))


def ratios_in_brief(model: Attributor, v: Verdict) -> tuple[str, str]:
    """Against the runner-up and against a stranger, for the first screen. Beside no name, a high
    ratio would look surer than the verdict, so only one that falls short is shown."""
    first = v.likelihood_ratio
    second = v.likelihood_ratio_vs_stranger
    if not v.verdict:
        bar = v.bar or 1  # without peers, a ratio can only speak against
        first = first if v.weighed and first and first < model.rule.over_runner_up else None
        second = second if v.weighed and second and second < bar else None
    return against_runner_up(model, first), against_stranger(model, second)


def support(v: Verdict) -> str | None:
    """The ratio against a stranger, in the words of the forensic scale."""
    if (value := v.likelihood_ratio_vs_stranger) is None or not v.weighed:
        return None
    if v.cause == "elsewhere":
        return "no support either way, as it is of another kind"
    grade = next((words for least, words in _SCALE.items() if max(value, 1 / value) >= least), None)
    side = v.choice if value > 1 else "another writer"
    return f"{grade} support for {side}" if grade else "no support either way"


def verdict(v: Verdict) -> str:
    return outcome(v.verdict, v.reason, v.cause == "mixed")


def outcome(name: str | None, reason: str | None, mixed: bool = False) -> str:
    return "mixed" if mixed else name or str(reason).replace("_", " ")


def rule(model: Attributor) -> str:
    d = model.rule
    first = f"{d.over_runner_up:g} against the runner-up"
    if d.closed:
        return (
            f"A name takes a likelihood ratio of {first}. It is assumed that a candidate wrote "
            "every text (closed=true), so the ratio against a stranger decides nothing."
        )
    if not (bars := peers.bars(model)):
        return "No name can be given without peers, though a text can be ruled out."
    second = f"{bars} against a stranger"
    needed = f"{first}, and of {second}" if len(model.authors) > 1 else second
    return f"A name takes a likelihood ratio of {needed}."


def answer(verdicts: Sequence[Verdict]) -> str:
    if not verdicts:
        return (
            "There were no texts to attribute; the model is saved. Texts in question go in a "
            "folder called unknown, or have an empty author in a table."
        )
    if verdicts[0].reason == "unvalidated":
        return "No author is named: the model failed validation, and its leanings prove nothing."
    consistent = Counter(v.choice for v in verdicts if _only_consistent(v))
    if consistent and not any(v.verdict for v in verdicts):
        texts = f"{consistent.total():,} of the {len(verdicts):,} texts are"
        return (
            f"{texts if len(verdicts) > 1 else f'{verdicts[0].name} is'} consistent with "
            f"{listing(consistent, 3)}. No name is given, for want of other writers of this kind."
        )
    if len(verdicts) == 1:
        v = verdicts[0]
        if v.cause == "mixed":
            return f"{v.name} seems to be in more than one hand."
        if v.verdict:
            return f"{v.name} is attributed to {v.verdict}."
        if v.reason == "none_of_them":
            return f"{v.name} seems to be by no candidate."
        return f"{v.name} is attributed to no one: it is {verdict(v)}."
    named = Counter(v.verdict for v in verdicts if v.verdict)
    if not named:
        return f"Of {len(verdicts):,} texts, none can be given an author."
    shares = listing(f"{n:,} to {author}" for author, n in named.most_common())
    if named.total() == len(verdicts) and len(named) == 1:
        every = "both" if len(verdicts) == 2 else f"all {len(verdicts):,}"
        return f"stylonet gives {every} texts to {verdicts[0].verdict}."
    if len(named) > 6:
        shares = f"{named.total():,} to {len(named)} different authors"
    rest = len(verdicts) - named.total()
    unnamed = f", and names no author for {rest:,}" if rest else ""
    return f"Of {len(verdicts):,} texts, stylonet gives {shares}{unnamed}."


def _only_consistent(v: Verdict) -> bool:
    judged = v.model and not v.model.scorer.likeness.known.incomplete
    return bool(judged) and v.cause == "no_peers" and v.likelihood_ratio_vs_stranger == 1


def spelling(term: str, family: FamilyName) -> str:
    """In a run of characters a space must show, and a word's beginning is more than one word."""
    if family == "stems" and len(term) > STEM:
        return f"{term[:STEM]}- ({term})"
    if family == "shapes" and re.fullmatch(" xx+ ?|xx+ ", term):
        whole = term.count(" ") == 2
        return f"words of {term.count('x')}{'' if whole else ' or more'} letters"
    if FAMILIES[family].kind in ("letters", "shapes"):
        return term.replace(" ", "\u2423")
    if term in _MARKS:
        return f"{_MARKS[term]} ({term})"
    return as_written(term) if FAMILIES[family].kind == "words" else term
