"""An attribution's findings, as results.json and as tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from heapq import nlargest
from pathlib import Path
from typing import Any

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.evidence import Evidence
from stylonet.attribution.verdicts import Verdict
from stylonet.attribution.weights import input_weights
from stylonet.charts import Row, Study
from stylonet.reading.documents import Document
from stylonet.reading.taken import Taken
from stylonet.reporting import wording
from stylonet.reporting.files import write_csv, write_json
from stylonet.reporting.pages import Recipe, write_tables
from stylonet.reporting.stretches import stretch_rows

FORMAT = 1
NO_VERDICTS = ("name", "verdict", "reason")  # the columns, where there are no rows
_WORDS = 30  # the strongest per text in log_odds.csv; fifty authors have hundreds of markers


@dataclass(frozen=True)
class Findings:
    """`copies` maps a name to the known text it repeats, and is None if none were sought.
    `taken` is what was taken from the known texts, if this run read them."""

    model: Attributor
    verdicts: Sequence[Verdict]
    notes: Sequence[str]
    copies: dict[str, str] | None
    recipe: Recipe
    study: Study | None = None
    taken: Sequence[tuple[str, Taken]] = ()

    @cached_property
    def stretches(self) -> list[Row]:
        return [row for v in self.verdicts for row in stretch_rows(v)]

    @cached_property
    def sections(self) -> list[Row]:
        return [{"text": v.name} | asdict(s) for v in self.verdicts for s in v.sections]

    @cached_property
    def quotations(self) -> list[Row]:
        return [
            {"text": v.name} | q._asdict() for v in self.verdicts for q in v.cleaning.quotations
        ]

    @property
    def documents(self) -> list[Document]:
        return [v.document for v in self.verdicts]

    @property
    def joint(self) -> set[str]:
        return {d.name for d in self.documents if d.joint}


def tables(findings: Findings) -> dict[str, Callable[[], Iterable[Row]]]:
    """How to make each of a run's tables. The long ones come a row at a time."""
    model = findings.model
    verdicts = findings.verdicts
    checks = findings.model.validation
    members = model.scorer.ensemble.members
    return {
        "verdicts": lambda: (_flat(_text(v, findings), model) for v in verdicts),
        "validation": lambda: ({"method": m} | asdict(s) for m, s in checks.scores.items()),
        "verdict_rates": lambda: map(asdict, checks.verdicts),
        "held_out": lambda: map(vars, model.record.known),
        "input_weights": lambda: (row._asdict() for row in input_weights(model, members)),
        "evidence": lambda: (row for v in verdicts for row in _clues(v, model)),
        "accounts": lambda: _accounts(verdicts),
        "rolling": lambda: (row for v in verdicts for row in _rolling(v, model)),
        "stretches": lambda: findings.stretches,
        "sections": lambda: findings.sections,
        "quotations": lambda: findings.quotations,
        "taken": lambda: _taken(findings),
        "log_odds": lambda: (row for v in verdicts for row in _log_odds(v, model)),
    }


def write_results(folder: Path, findings: Findings) -> None:
    model = findings.model
    checks = asdict(findings.model.validation)
    content = {
        "format": FORMAT,
        "authors": model.authors,
        "outsiders": model.outsiders,
        "reference": model.reference,
        "reference_fit": model.fit,
        "peers": model.peers,
        "validation": checks.pop("scores"),
        "checks": checks,
        "texts": [_text(v, findings) for v in findings.verdicts],
        "notes": findings.notes,
        "settings": model.settings.model_dump(),
        "command": findings.recipe.command,
        "versions": findings.recipe.versions,
    }
    if findings.study:
        content |= findings.study.tables
        write_tables(folder, findings.study)
    write_json(folder / "results.json", content)
    for name, make in tables(findings).items():
        write_csv(folder / f"{name}.csv", make(), NO_VERDICTS if name == "verdicts" else None)


def _text(v: Verdict, findings: Findings) -> dict[str, Any]:
    document = v.document
    return {
        "name": v.name,
        "verdict": v.verdict,
        "reason": v.reason,
        "explanation": v.explanation,
        "words": v.words,
        "likelihood_ratio": v.likelihood_ratio,
        "likelihood_ratio_vs_stranger": v.likelihood_ratio_vs_stranger,
        "peers": v.peers,
        "bar": v.bar,
        "stated_ratio": wording.against_runner_up(findings.model, v.likelihood_ratio),
        "stated_ratio_vs_stranger": wording.against_stranger(
            findings.model, v.likelihood_ratio_vs_stranger
        ),
        "support": wording.support(v),
        "runner_up": v.runner_up,
        "seed_agreement": v.seed_agreement,
        "method_agreement": v.method_agreement,
        "nearest": v.nearest,
        "closest": [asdict(close) for close in v.closest],
        "suggestion": v.suggestion,
        "neighbours": v.neighbours,
        "mixed": v.cause == "mixed",
        "joint": document.joint,
        "copy_of": (findings.copies or {}).get(v.name),
        "changes": [asdict(change) for change in v.rolling.changes] if v.rolling else [],
        "quotations": [quotation._asdict() for quotation in v.cleaning.quotations],
        "borrowings": [borrowing._asdict() for borrowing in v.cleaning.borrowings],
        "methods": v.methods,
        "probabilities": v.probabilities,
        "scores": v.scores,
        "log_odds": {method: float(odds.values.sum()) for method, odds in v.log_odds.items()},
        "source": document.source,
        "sha256": document.sha256,
    }


def _flat(text: dict[str, Any], model: Attributor) -> Row:
    row = {key: value for key, value in text.items() if not isinstance(value, dict)}
    row["changes"] = " ".join(str(change["word"]) for change in text["changes"])
    row["closest"] = "; ".join(close["writer"] for close in text["closest"])
    row["quotations"] = sum(quotation["words"] for quotation in text["quotations"])
    row["borrowings"] = sum(borrowing["words"] for borrowing in text["borrowings"])
    for method in ("network", *model.rivals):  # a user's classifier may have a column's name
        row[f"{method} (classifier)" if method in row else method] = text["methods"].get(method)
    return row | {f"p({author})": text["probabilities"].get(author) for author in model.authors}


def _taken(findings: Findings) -> Iterator[Row]:
    for name, record in findings.taken:
        yield {"text": name, "known": True} | record._asdict()
    for v in findings.verdicts:
        for record in (*v.document.taken, *v.cleaning.taken):
            yield {"text": v.name, "known": False} | record._asdict()


def _questions(v: Verdict) -> list[tuple[str, Evidence]]:
    asked = {"runner_up": v.runner_up and v.evidence, "stranger": v.stranger_evidence}
    return [(against, evidence) for against, evidence in asked.items() if evidence]


def _clues(v: Verdict, model: Attributor) -> list[Row]:
    rows = []
    for against, evidence in _questions(v):
        rival = v.runner_up if against == "runner_up" else None
        ours, theirs = (
            (model.authors.index(str(v.choice)), model.authors.index(rival)) if rival else (0, 1)
        )
        rows += [
            {"text": v.name, "choice": v.choice, "runner_up": rival, "family": clue.family}
            | {"term": clue.term, "push": clue.push, "rate": clue.rate}
            | {"choice_rate": clue.author_rates[ours], "runner_up_rate": clue.author_rates[theirs]}
            | {"against": against, "scarce": clue.scarce}
            for clue in evidence.clues
        ]
    return rows


def _accounts(verdicts: Sequence[Verdict]) -> Iterator[Row]:
    accounts = [(v, against, e) for v in verdicts for against, e in _questions(v)]
    parts = dict.fromkeys(part for *_, e in accounts for part in e.families)
    for v, against, e in accounts:
        row = {"text": v.name, "choice": v.choice, "against": against, "log_odds": e.log_odds}
        yield row | {"start": e.start} | parts | e.families


def _rolling(v: Verdict, model: Attributor) -> list[Row]:
    if not v.rolling:
        return []
    words = v.rolling.words
    changes = v.rolling.changes
    marked = {int(words.searchsorted(change.word)) for change in changes}
    return [
        {"text": v.name, "word": int(words[i]), "change": i in marked}
        | {"likelihood_ratio_vs_stranger": round(float(v.rolling.stranger[i]), 3)}
        | {f"p({a})": round(p, 4) for a, p in zip(model.authors, row, strict=True)}
        for i, row in enumerate(v.rolling.probabilities.tolist())
    ]


def _log_odds(v: Verdict, model: Attributor) -> list[Row]:
    return [
        {"text": v.name, "method": method, "for": model.authors[odds.best]}
        | {"against": model.authors[odds.second], "word": model.record.written.term(word, "words")}
        | {"log_odds": round(value, 4)}
        for method, odds in v.log_odds.items()
        for word, value in nlargest(_WORDS, odds.words.items(), key=lambda pair: abs(pair[1]))
    ]
