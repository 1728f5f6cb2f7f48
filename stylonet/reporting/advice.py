"""What would settle more. Advice asks for what is missing, and never for what is plentiful."""

from collections import defaultdict
from collections.abc import Sequence

from stylonet.errors import listing
from stylonet.reporting import peers
from stylonet.reporting.wording import person
lazy from stylonet.attribution.attributor import Attributor
lazy from stylonet.attribution.verdicts import Verdict

_SHORT = 1000  # words, under which a text's length is the likeliest want
_FEW_WORKS = 3  # known of a candidate
_FEW_WORDS = 10_000
_STEPS = 5


def want(model: Attributor, v: Verdict) -> str:
    """The step most likely to settle one text, if there is any."""
    if v.cause == "elsewhere":
        return "Add works by the candidates in the genre of the text in question."
    if v.cause not in ("no_peers", "stranger", "close_call"):
        return ""
    close = v.cause == "close_call"
    other_writers = peers.remedy(peers.Standing.of(model), str(v.choice))
    if not close and v.peers in ("none", "case"):
        return other_writers
    if v.words < _SHORT:
        return "It is short, so join to it any other text that is surely by the same hand."
    rivals = [str(v.choice), *[str(v.runner_up)] * close]
    if scant := [author for author in rivals if _is_scant(model, author)]:
        return f"Add more works by {' and '.join(sorted(scant))}, if there are any."
    if close:
        return f"Add works by {' and '.join(sorted(rivals))} that are near it in genre and date."
    return other_writers


def _is_scant(model: Attributor, author: str) -> bool:
    words, works, _ = model.scorer.likeness.known.amounts[model.authors.index(author)]
    return bool(works < _FEW_WORKS or words < _FEW_WORDS)


def next_steps(model: Attributor, verdicts: Sequence[Verdict]) -> list[str]:
    causes = {v.cause for v in verdicts}
    steps = []
    if "unvalidated" in causes:
        steps.append("Add works by the candidates, as near each other in genre as you can.")
    if known := sorted({str(v.nearest) for v in verdicts if _nearer_an_outsider(model, v)}):
        steps.append(f"Make {listing(known, 3)} a candidate, and run again.")
    suggested = {person(v.suggestion) for v in verdicts if v.suggestion} - {*map(person, known)}
    if suggested and (s := model.scorer.likeness.cohort.library.suggesting):
        steps.append(
            f"Add works by {listing(sorted(suggested))}, to try as a candidate. In tests, "
            f"{s.right:.0%} of texts by the reference's writers got the right suggestion and "
            f"{s.wrong:.0%} a wrong one, as did {s.strangers:.0%} of texts by writers whom it "
            "lacks."
        )
    if "unlike" in causes and not (known or suggested):
        steps.append("Add works by whoever else could have written the texts.")
    wanting = defaultdict[str, list[str]](list)
    for v in verdicts:
        wanting[want(model, v)].append(v.name)
    steps += [f"{listing(names, 3)}: {step}" for step, names in wanting.items() if step][:_STEPS]
    if doubtful := model.record.misfits:
        steps.append(
            f"Check who wrote {listing(doubtful, 4)}, which did not look like their author's."
        )
    if "mixed" in causes:
        steps.append("See where the hand seems to change, in section 4.")
    if "too_short" in causes:
        steps.append("Join the shortest texts, if they are surely by one hand.")
    if "named" in causes:
        steps.append("Read the words behind each name, in section 3, and quote its ratios with it.")
    return steps


def _nearer_an_outsider(model: Attributor, v: Verdict) -> bool:
    return v.weighed and not v.verdict and v.nearest in model.outsiders
