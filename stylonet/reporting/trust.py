"""How far a model can be trusted: its validation, in sentences and in tables."""

from collections.abc import Sequence
from statistics import median_low
from typing import TYPE_CHECKING

from stylonet.attribution.attributor import misfits
from stylonet.charts import Row
from stylonet.errors import listing
from stylonet.evaluation.significance import SIGNIFICANCE
from stylonet.evaluation.validation import confused
from stylonet.notes import note
from stylonet.reference.library import sources
from stylonet.reporting.wording import methods, person

if TYPE_CHECKING:
    from stylonet.attribution.attributor import Attributor
    from stylonet.attribution.verdicts import Verdict

_FITS = {0.88: "well", 0.8: "fairly well", 0.0: "poorly"}
_FEW = 50  # texts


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
    """Whom the candidates were measured against, and how well they fit the case."""
    if not model.reference:
        why = (
            "none was asked for" if model.settings.reference == "none" else "none fits the language"
        )
        return [f"Reference: {why}. Only the corpus's own writers show what a stranger is like."]
    source = sources().get(model.reference.rpartition(" (")[0])
    sentences = [
        f"Reference: {model.reference}"
        + (f", {source.language} {source.genre}." if source else ".")
    ]
    if model.fit is not None:
        how = next(word for least, word in _FITS.items() if model.fit >= least)
        sentences.append(f"It fits {how}: the known texts' common words are {model.fit:.0%} alike.")
    if tried := model.validation.other_ratios:
        named = sum(ratio >= model.rule.over_stranger for ratio in tried)
        passed = f"{named or 'none'} passed for a candidate's"
        sentences.append(f"Of {len(tried)} held-out texts by other writers, {passed}.")
    return [" ".join(sentences)]


def strangers_named(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    """What the judge's own tests say of cases like this one."""
    if model.rule.closed or not (weighed := [v for v in verdicts if v.weighed]):
        return []
    alone, words = median_low(v.alone for v in weighed), median_low(v.words for v in weighed)
    tried, named = model.judge.tested(alone, words, len(model.authors), model.rule.over_stranger)
    like = (
        "about as many candidates, texts about as long" + ", no other writer of their kind" * alone
    )
    if tried < _FEW:
        return [f"The judge has hardly been tested on cases like this one ({like})."]
    return [
        f"In stylonet's tests on cases like this one ({like}), {named / tried:.0%} of {tried:,} "
        "texts by strangers passed for a candidate's."
    ]


def sections(model: "Attributor", v: "Verdict") -> str:
    """What a name takes among a text's parts, and how often a stranger's would get one."""
    n, words = len(v.sections), median_low(s.words for s in v.sections)
    needed = model.rule.among(n).over_stranger
    tried, named = model.judge.tested(v.alone, words, len(model.authors), needed)
    said = f"Among {n} parts, a name takes a ratio of {needed:g} against a stranger."
    if model.rule.closed or tried < _FEW:
        return "" if model.rule.closed else said
    chance = min(n * (named + 1) / (tried + 1), 1)
    return (
        f"{said} By stylonet's tests, a text by one stranger would have a part named at most "
        f"{chance:.0%} of the time."
    )


def in_brief(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    """For the head of the report."""
    v, said = model.validation, []
    if len(model.authors) > 1:
        score = v.scores["network"]
        said = [f"Held out, {score.correct} of {score.total} known texts went to their own author."]
    return [*said, summary(model)[0], *strangers_named(model, verdicts), *other_writers(model)]


def next_steps(model: "Attributor", verdicts: "Sequence[Verdict]") -> list[str]:
    causes, steps = {v.cause for v in verdicts}, []
    if (suggested := sorted({person(v.suggestion) for v in verdicts if v.suggestion})) and (
        s := model.suggesting
    ):
        steps.append(
            f"Add works by {listing(suggested)}, to try as a candidate. In tests, {s.right:.0%} of "
            f"texts by the reference's writers got the right suggestion and {s.wrong:.0%} a wrong "
            f"one, as did {s.strangers:.0%} of texts by writers whom it lacks."
        )
    if any(v.alone for v in verdicts) and not model.rule.closed:
        steps.append(
            "Add texts by other writers of the same time and genre. None seems to be known."
        )
    if doubtful := misfits(model.record.known):
        steps.append(
            f"Check who wrote {listing(doubtful, 4)}, which did not look like their author's."
        )
    if "mixed" in causes:
        steps.append("See where the hand seems to change, in section 4.")
    if "too_short" in causes:
        steps.append("Join the shortest texts, if they are surely by one hand.")
    if causes & {"stranger", "close_call", "unvalidated"}:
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
