"""How far a model can be trusted: its validation, in sentences and in tables."""

from typing import TYPE_CHECKING

from stylonet.attribution.significance import SIGNIFICANCE
from stylonet.charts import Row
from stylonet.reporting.wording import methods

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor


def summary(model: "Attributor") -> list[str]:
    v = model.validation
    if not v.validated:
        return [f"Unvalidated: on held-out texts, luck alone would do as well {_luck(v.p_value)}."]
    if v.p_value < SIGNIFICANCE:
        result = f"Validated on held-out works: luck alone would do as well {_luck(v.p_value)}."
    else:
        result = (
            f"The held-out texts lean the right way, but {v.works} known "
            f"{'works are' if v.works > 1 else 'work is'} too few to prove it: luck alone would do "
            f"as well {_luck(v.p_value)}. So few works can show a method failing, but not that it "
            "works. Five or more by each candidate can."
        )
        if model.decision.remoteness < 0.5:
            result += " The verdicts rest on the trials of the reference's writers."
    stretches = (
        "Stretches of a single work were held out, which share its subject and count as one."
    )
    return [
        result,
        *([stretches] if v.tested_by == "stretch" else []),
        _lead(model),
        f"No text of under {v.shortest:,} words gets a name.",
    ]


def _luck(p: float) -> str:
    if p < 0.001:
        return "less than once in 1,000 tries (p < 0.001)"
    if p < 0.6:
        return f"about once in {1 / p:,.0f} tries (p = {p:.2g})"
    return f"more often than not (p = {p:.2f})"


def _lead(model: "Attributor") -> str:
    lead, names = model.validation.lead, methods(model)
    ours, rival = names["network"].lower(), names[lead.baseline]
    if not lead.better + lead.worse:
        return f"The {ours} and the best baseline, {rival}, did equally well on every work."
    verdict = "is more than luck would give" if lead.p_value < 0.05 else "could be luck"
    better = f"{lead.better or 'no'} {'work' if lead.better == 1 else 'works'}"
    return (
        f"Beside the best baseline, {rival}, the {ours} did better on {better} and worse on "
        f"{lead.worse or 'none'}. The difference {verdict}."
    )


def other_writers(model: "Attributor") -> list[str]:
    """Whom the candidates were measured against, and how well they fit the case."""
    if not model.reference:
        why = (
            "none was asked for" if model.settings.reference == "none" else "none fits the language"
        )
        return [f"Reference: {why}. Only the corpus's own writers show what a stranger is like."]
    far, tried = model.decision.remoteness > 0.5, model.validation.other_ratios
    named = sum(ratio >= model.decision.over_stranger for ratio in tried)
    sentences = [f"Reference: {model.reference}."]
    if tried:
        passed = f"{named or 'none'} passed for a candidate's"
        sentences.append(f"Of {len(tried)} held-out texts by other writers, {passed}.")
    if far:
        sentences.append(
            "The case is unlike the reference's texts, so its writers are easy to tell apart from "
            "the candidates. The ratios against a stranger rest on the corpus itself."
        )
    return [" ".join(sentences)]


def method_rows(model: "Attributor") -> list[Row]:
    rows = []
    for name, s in model.validation.scores.items():
        row = {
            "Method": methods(model)[name],
            "Right": f"{s.correct} of {s.total}",
            "Balanced accuracy": f"{s.balanced_accuracy:.2f}",
            "95% interval": "{:.2f} to {:.2f}".format(*s.interval),
        }
        if s.auc is not None:
            row |= {"AUC": f"{s.auc:.2f}", "Cllr": "" if s.cllr is None else f"{s.cllr:.2f}"}
        rows.append(row)
    return rows


def verdict_rows(model: "Attributor") -> list[Row]:
    rates, rows = model.validation.verdicts, []
    for r in rates:
        row: Row = {
            "Words": f"{r.words:,}",
            "Passages": f"{r.passages:,}",
            "Named": f"{r.named:.0%}",
        }
        row |= {"Misnamed": f"{r.misnamed:.0%}", "Wrongly excluded": f"{r.excluded:.0%}"}
        if any(r.others for r in rates):
            row["Outsiders' passages"] = f"{r.others:,}"
            row["Outsiders named"] = f"{r.others_named:.0%}" if r.others else ""
        rows.append(row)
    return rows
