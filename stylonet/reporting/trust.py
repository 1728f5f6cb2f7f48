"""How far a model can be trusted: its validation, in sentences and in tables."""

from collections.abc import Sequence

import numpy as np

from stylonet.charts import Row
from stylonet.evaluation.significance import SIGNIFICANCE
from stylonet.evaluation.validation import Lead, confused
from stylonet.notes import note
from stylonet.reporting import peers, wording
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict


def in_brief(model: Attributor, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """A few lines, each under its heading."""
    return {
        "Known works": _known_works(model),
        "Peers": peers.footings(peers.Standing.of(model)),
        "False names": _false_names(model, verdicts),
        "The rule": wording.rule(model),
    }


def _known_works(model: Attributor) -> str:
    v = model.validation
    ours = v.scores["network"]
    if len(model.authors) > 1:
        rivals = wording.CLASSIC | {lead.baseline: lead.baseline for lead in v.leads}
        classic = (f"{title} {v.scores[m].correct}" for m, title in rivals.items())
        said = f"{ours.correct} of {ours.total} went to their own author ({', '.join(classic)})"
    else:
        (found, missed), _ = v.confusion
        said = f"{found} of {found + missed} looked more like the author's than a stranger's"
    if not v.validated:
        worth = "Luck would do as well, so no name is given."
    elif v.p_value < SIGNIFICANCE:
        worth = "That is more than luck."
    else:
        worth = "That could be luck, with so few works."
    return f"Hidden in turn, {said}. {worth}"


def _false_names(model: Attributor, verdicts: Sequence[Verdict]) -> str:
    if model.rule.closed:
        return "Not guarded against. A text by no candidate can get a candidate's name."
    bar = model.examiner.bars.min()
    if not np.isfinite(bar):
        return "None, since no name is given."
    said = peers.strangers_named(model, verdicts)
    if tried := model.validation.other_ratios:
        reached = sum(ratio >= bar for ratio in tried) or "none"
        said.append(f"Here, {reached} of {len(tried)} texts by other writers reached {bar:g}.")
    return " ".join(said)


def summary(model: Attributor) -> list[str]:
    """What the lines in brief leave to the report's second section."""
    v = model.validation
    if not v.validated:
        luck = f"Unvalidated: on held-out texts, luck alone would do as well {_luck(v.p_value)}."
        return [luck, *note("one_writer", pairs=confused(v, model.authors))]
    result = f"Luck alone would do as well {_luck(v.p_value)}."
    if v.p_value >= SIGNIFICANCE and v.least_p > SIGNIFICANCE:
        works = f"{v.works} known {'works are' if v.works > 1 else 'work is'}"
        result += f" {works} too few to prove the method, though they could show it failing."
    stretches = (
        "Stretches of a single work were held out, which share its subject and count as one."
    )
    return [
        result,
        *([stretches] if v.tested_by == "stretch" else []),
        _lead(model, v.lead, "the best baseline, {},"),
        *(_lead(model, lead, "{},") for lead in v.leads if lead != v.lead),
        f"No text of under {v.shortest:,} words gets a name.",
    ]


def _luck(p: float) -> str:
    if p < 0.001:
        return "less than once in 1,000 tries (p < 0.001)"
    if p < 0.6:
        return f"about once in {1 / p:,.0f} tries (p = {p:.2g})"
    return f"more often than not (p = {p:.2f})"


def _lead(model: Attributor, lead: Lead, called: str) -> str:
    names = model.titles
    ours = names["network"].lower()
    rival = called.format(names[lead.baseline])
    if not lead.better + lead.worse:
        return f"Beside {rival} the {ours} did equally well on every work."
    verdict = "is more than luck would give" if lead.p_value < 0.05 else "could be luck"
    better = f"{lead.better or 'no'} {'work' if lead.better == 1 else 'works'}"
    return (
        f"Beside {rival} the {ours} did better on {better} and worse on "
        f"{lead.worse or 'none'}. The difference {verdict}."
    )


def sections(v: Verdict) -> str:
    """What a name takes among a text's parts."""
    n = len(v.sections)
    return (
        f"Among {n} parts, each is one more chance for a false name. So one part alone needs {n} "
        "times the usual ratio, two need half of that, and so on."
    )


def verdict_rows(model: Attributor) -> list[Row]:
    rates = model.validation.verdicts
    rows = []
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
