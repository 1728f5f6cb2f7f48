"""Numbers and findings in words, shared by the terminal and the pages."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from stylonet.baselines import TITLES
from stylonet.charts import Row
from stylonet.errors import listing
from stylonet.features.families import FAMILIES
from stylonet.settings import FamilyName

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict

METHODS = {"network": "Network", **TITLES}
REASONS = {
    "unvalidated": "withheld",
    "too_short": "too short",
    "none_of_them": "none of them",
    "inconclusive": "inconclusive",
}


def cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 100 else f"{value:.4g}"
    return "" if value is None else str(value)


def probability(value: float) -> str:
    """Never rounded to certainty."""
    return ">0.99" if value >= 0.995 else f"{value:.2f}"


def answer(verdicts: "Sequence[Verdict]") -> str:
    if not verdicts:
        return (
            "There were no texts to attribute; the model is saved. Texts in question go in a "
            "folder called unknown, or have an empty author in a table."
        )
    if verdicts[0].reason == "unvalidated":
        return (
            "No author is named, because the network failed validation. Its leanings prove nothing."
        )
    if len(verdicts) == 1:
        v = verdicts[0]
        return f"{v.name} is attributed to {v.verdict or 'no one'}."
    named = Counter(v.verdict for v in verdicts if v.verdict)
    if not named:
        return f"No author can be named for any of the {len(verdicts):,} texts."
    shares = listing(f"{n:,} to {author}" for author, n in named.most_common())
    if len(named) > 6:
        shares = f"{named.total():,} to {len(named)} different authors"
    rest = len(verdicts) - named.total()
    unnamed = f", and names no author for {rest:,}" if rest else ""
    return f"Of {len(verdicts):,} texts, stylonet gives {shares}{unnamed}."


def trust(model: "Attributor") -> list[str]:
    v, lead = model.validation, model.validation.lead
    unit = "by work" if v.tested_by == "work" else "by passage, since the works are too few"
    test = f"chance on held-out texts ({_p(v.p_value)}, tested {unit})."
    if not v.validated:
        return [f"Unvalidated: the network did not beat {test}"]
    gap = v.scores["network"].balanced_accuracy - v.scores[lead.baseline].balanced_accuracy
    best = f"the best baseline, {METHODS[lead.baseline]}"
    size = "more than chance" if lead.p_value < 0.05 else "within chance"
    side = "ahead of" if gap > 0 else "behind"
    return [
        f"Validated: the network beats {test}",
        f"It is {abs(gap):.2f} {side} {best}, which is {size} ({_p(lead.p_value)})."
        if abs(gap) >= 0.005
        else f"It is level with {best}.",
        f"A text needs {v.shortest:,} words for a verdict.",
    ]


def ratio(value: float | None, bounds: tuple[float, float]) -> str:
    """A likelihood ratio. One at its bound is only known to be at least so strong."""
    if value is None:
        return ""
    odds = max(value, 1 / value)
    figure = f"{odds:.1f}" if odds < 9.95 else f"{odds:,.0f}"
    limit = "at least " * (value >= bounds[1] - min(0.5, bounds[1] / 100)) + "at most " * (
        value <= bounds[0] * 1.001
    )
    return f"{limit}{'1/' * (value < 0.95)}{figure.removesuffix('.0')}"


def against_runner_up(model: "Attributor", v: "Verdict") -> str:
    return ratio(v.likelihood_ratio, (0, model.calibration.support + 1))


def against_stranger(model: "Attributor", v: "Verdict") -> str:
    return ratio(v.likelihood_ratio_vs_stranger, model.decision.bounds)


def rule(model: "Attributor") -> str:
    d = model.decision
    first = f"A name takes a likelihood ratio of {d.over_runner_up:g} against the runner-up"
    if d.closed:
        return f"{first}. It is assumed that a candidate wrote every text (closed=true)."
    return f"{first}, and of {d.over_stranger:g} against a stranger."


def other_writers(model: "Attributor") -> list[str]:
    """Whom the candidates were measured against, and how well they fit the case."""
    if not model.reference:
        why = (
            "none was asked for" if model.settings.reference == "none" else "none fits the language"
        )
        return [f"Reference: {why}. Only the corpus's own writers show what a stranger is like."]
    far = " These texts are unlike its own, so the ratios against a stranger are modest."
    return [f"Reference: {model.reference}.{far * (model.decision.remoteness > 0.5)}"]


def verdict_rates(model: "Attributor") -> list[Row]:
    rates = model.validation.verdicts
    tried = any(r.others for r in rates)
    return [
        {"Words": r.words, "Passages": r.passages, "Named": f"{r.named:.0%}"}
        | {"Misnamed": f"{r.misnamed:.0%}", "Wrongly excluded": f"{r.excluded:.0%}"}
        | (
            {"Other writers' named": (r.others and f"{r.others_named:.0%} of {r.others}") or ""}
            if tried
            else {}
        )
        for r in rates
    ]


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"


def spelling(term: str, family: FamilyName) -> str:
    """In a run of characters, a space must show."""
    return term.replace(" ", "\u2423") if FAMILIES[family].kind in ("letters", "shapes") else term
