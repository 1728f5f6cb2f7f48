"""Numbers and findings in words, shared by the terminal and the pages."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from stylonet.baselines import TITLES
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
_EDITIONS = (
    "Punctuation parts these authors far better than words do, as different editions would. That "
    "may flatter these figures, so a verdict must hold by words alone too."
)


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
        *([_EDITIONS] if model.wording else []),
    ]


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"


def spelling(term: str, family: FamilyName) -> str:
    """In a run of characters, a space must show."""
    return term.replace(" ", "\u2423") if FAMILIES[family].kind in ("letters", "shapes") else term
