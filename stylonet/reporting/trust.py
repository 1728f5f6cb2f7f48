"""How far a model can be trusted: its validation, in sentences and in tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stylonet.charts import Row
from stylonet.errors import listing
from stylonet.evaluation.significance import SIGNIFICANCE
from stylonet.evaluation.validation import confused
from stylonet.notes import note
from stylonet.reporting import peers
from stylonet.reporting.wording import methods, person

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict


def summary(model: "Attributor") -> list[str]:
    v = model.validation
    if not v.validated:
        luck = f"Unvalidated: on held-out texts, luck alone would do as well {_luck(v.p_value)}."
        return [luck, *note("one_writer", pairs=confused(v, model.authors))]
    if v.p_value < SIGNIFICANCE:
        result = f"Validated on held-out works: luck alone would do as well {_luck(v.p_value)}."
    else:
        result = (
            "The held-out texts lean the right way, but do not prove it: luck alone would do as "
            f"well {_luck(v.p_value)}. "
        )
        if v.least_p > SIGNIFICANCE:
            works = f"{v.works} known {'works are' if v.works > 1 else 'work is'}"
            result += f"{works} too few to prove the method, though they could show it failing. "
        result += "More works by each candidate would make a firmer test."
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
    """Whom the candidates were measured against, and how other writers' texts fared."""
    said = peers.footings(model)
    bar = model.examiner.bars.min()
    if (tried := model.validation.other_ratios) and np.isfinite(bar):
        named = sum(ratio >= bar for ratio in tried)
        passed = f"{named or 'none'} passed for a candidate's"
        said.append(f"Of {len(tried)} held-out texts by other writers, {passed}.")
    return [" ".join(said)]


def sections(v: "Verdict") -> str:
    """What a name takes among a text's parts."""
    n = len(v.sections)
    return (
        f"Among {n} parts, each is one more chance for a false name. So one part alone needs {n} "
        "times the usual ratio, two need half of that, and so on."
    )


def in_brief(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    """For the head of the report."""
    v, said = model.validation, []
    if len(model.authors) > 1:
        score = v.scores["network"]
        said = [f"Held out, {score.correct} of {score.total} known texts went to their own author."]
    return [
        *said,
        summary(model)[0],
        *other_writers(model),
        *peers.strangers_named(model, verdicts),
    ]


def next_steps(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    causes, steps = {v.cause for v in verdicts}, []
    if (suggested := sorted({person(v.suggestion) for v in verdicts if v.suggestion})) and (
        s := model.scorer.likeness.cohort.library.suggesting
    ):
        steps.append(
            f"Add works by {listing(suggested)}, to try as a candidate. In tests, {s.right:.0%} of "
            f"texts by the reference's writers got the right suggestion and {s.wrong:.0%} a wrong "
            f"one, as did {s.strangers:.0%} of texts by writers whom it lacks."
        )
    steps += sorted({peers.remedy(model, str(v.choice)) for v in verdicts if v.cause == "no_peers"})
    if doubtful := model.record.misfits:
        steps.append(
            f"Check who wrote {listing(doubtful, 4)}, which did not look like their author's."
        )
    if "mixed" in causes:
        steps.append("See where the hand seems to change, in section 4.")
    if "too_short" in causes:
        steps.append("Join the shortest texts, if they are surely by one hand.")
    if causes & {"stranger", "close_call", "unvalidated", "elsewhere"}:
        steps.append(
            "Add works by the candidates, as near to the texts in genre and date as you can."
        )
    if "named" in causes:
        steps.append("Read the words behind each name, in section 3, and quote its ratios with it.")
    return steps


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
