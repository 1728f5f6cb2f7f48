"""Compare the jobs of a sweep."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from stylonet.charts import Bars, Chart, Row, Study
from stylonet.reporting.files import JOB
from stylonet.reporting.wording import outcome


def compare_jobs(sweep: Path) -> Study:
    """Ranked by validation alone: by whole texts, and where those tie, by passages."""
    finished: list[tuple[Row, dict[str, Any]]] = []
    failed = []
    for path in sorted(sweep.rglob(JOB), key=lambda path: (len(str(path)), path)):
        job = json.loads(path.read_bytes())
        row = {"job": path.parent.relative_to(sweep).as_posix(), "settings": job["overrides"]}
        if job["error"]:
            failed.append(row | {"status": "failed", "error": job["error"]})
            continue
        results = json.loads(path.with_name("results.json").read_bytes())
        score = results["validation"]["network"]
        checks = results["checks"]
        row |= {
            "status": "validated" if checks["validated"] else "unvalidated",
            "correct": score["correct"],
            "total": score["total"],
            "balanced_accuracy": score["balanced_accuracy"],
            "passage_accuracy": float(np.mean([p["accuracy"] for p in checks["by_length"]])),
        }
        for name in results["settings"]["baselines"].get("classifiers", ()):
            row[f"balanced_accuracy of {name}"] = results["validation"][name]["balanced_accuracy"]
        finished.append((row, results))
    finished.sort(key=lambda pair: (-pair[0]["balanced_accuracy"], -pair[0]["passage_accuracy"]))

    ranked = [{"rank": rank} | row for rank, (row, _) in enumerate(finished, 1)]
    columns = dict.fromkeys(["rank", *(column for row in ranked + failed for column in row)])
    validated = [results for _, results in finished if results["checks"]["validated"]]
    verdicts = _verdicts(validated) if len(validated) > 1 else []
    summary = [
        "Jobs are ranked by held-out texts, never by the unknown ones. The winner's score is "
        "flattered by the choosing: expect less of it on new texts."
    ]
    if verdicts:
        steady = sum(row["holds"] == "yes" for row in verdicts)
        summary.append(
            f"{steady} of {len(verdicts)} verdicts hold across the {len(validated)} validated jobs."
        )
    if failed:
        summary.append(f"{len(failed)} of {len(failed) + len(ranked)} jobs failed.")
    chart: Chart = Bars(
        "jobs",
        "The best jobs' held-out accuracy, with its 95% interval.",
        "Balanced accuracy",
        "Job",
        [f"job {row['job']}" for row in ranked[:30]],
        [row["balanced_accuracy"] for row in ranked[:30]],
        intervals=np.array([r["validation"]["network"]["interval"] for _, r in finished[:30]]),
    )
    tables = {"leaderboard": [columns | row for row in ranked + failed], "agreement": verdicts}
    return Study("Leaderboard", summary, tables, [chart] if ranked else [])


def _verdicts(jobs: list[dict[str, Any]]) -> list[Row]:
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for job in jobs:
        for text in job["texts"]:
            votes[text["name"]][outcome(text["verdict"], text["reason"], text["mixed"])] += 1
    return [
        {
            "text": name,
            "holds": "yes" if len(tally) == 1 else "no",
            "verdicts": ", ".join(f"{verdict} in {n}" for verdict, n in tally.most_common()),
        }
        for name, tally in votes.items()
    ]
