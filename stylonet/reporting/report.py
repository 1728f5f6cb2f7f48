"""The report of a train or predict run."""

from pathlib import Path

from stylonet.attribution.attributor import Attributor
from stylonet.features.families import FAMILIES
from stylonet.reporting import advice, plots, trust, wording
from stylonet.reporting.accounts import account
from stylonet.reporting.pages import Ready, write_page
from stylonet.reporting.passages import highlight, verse_lines
from stylonet.reporting.results import Findings

# So that the page stays under 10 MB:
_LISTED = 5000  # texts with a row
_DETAILED = 150  # texts with a section


def write_report(folder: Path, findings: Findings, ready: Ready = tuple) -> None:
    model = findings.model
    weighed = [v for v in findings.verdicts if v.weighed]
    write_page(
        folder,
        "attribution.html",
        plots.charts(model, findings.verdicts),
        model.writers,
        ready,
        findings=findings,
        model=model,
        listed=findings.verdicts[:_LISTED],
        detailed=(detailed := [v for v in weighed if v.evidence][:_DETAILED]),
        abridged=len(weighed) > len(detailed),
        wording=wording,
        trust=trust,
        advice=advice,
        methods=model.titles,
        families=FAMILIES,
        account=account,
        cited=_cited(model),
        quote=lambda v: highlight(v.document.text, v.evidence.clues, verse_lines(v.document)),
    )


def _cited(model: Attributor) -> list[str]:
    works = ["hatch", "ferrer", "enfsi"]
    if len(model.authors) == 1:
        return [*works, "brummer", "koppel", "kestemont"]
    works += ["burrows", "argamon", "evert", "kilgarriff"]
    works += ["matthews", "kjell", "tweedie", "sundararajan"]
    return works + ["mosteller"] * any(name.startswith("mosteller") for name in model.baselines)
