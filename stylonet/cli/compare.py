"""One hand or two, for each of many pairs."""

import json
from collections import Counter

lazy import numpy as np

from stylonet.cli.job import Job
from stylonet.errors import user_path
from stylonet.progress import progress_bar
from stylonet.reading.pairs import read_pairs
from stylonet.reporting.files import publishing, write_csv
from stylonet.settings import Section
lazy from stylonet.comparing import compare
lazy from stylonet.evaluation.pan import pan_measures
lazy from stylonet.reporting import terminal

_ADVICE = {
    "no_peers": "lean to one hand, but no other writers of their kind are known. If they are of a "
    "kind that `stylonet references` lists, give it as reference=NAME. If not, run pretrain on "
    "other such writers, and give its folder.",
    "no_library": "are in a language that has no library. Run pretrain on other writers in it, and "
    "give its folder as reference=FOLDER.",
}


class Compare(Section):
    pairs: str
    reference: str


def run(job: Job) -> None:
    asked = job.settings(Compare)
    pairs = read_pairs(user_path(asked.pairs))

    with progress_bar("Comparing") as progress:
        answers = compare(pairs.first, pairs.second, asked.reference, progress=progress)
    values = (answers.likelihood_ratio / (1 + answers.likelihood_ratio)).tolist()
    answers.insert(0, "id", pairs.ids)
    rows = answers.astype(object).where(answers.notna(), None).to_dict("records")
    measures = []
    if pairs.same is not None:
        measures = [pan_measures(np.array(pairs.same), np.array(values))]
    with publishing(job.folder, job.recipe.config) as draft:
        lines = (
            json.dumps({"id": i, "value": v}) + "\n" for i, v in zip(pairs.ids, values, strict=True)
        )
        (draft / "answers.jsonl").write_text("".join(lines), "utf-8")
        write_csv(draft / "pairs.csv", rows)
        write_csv(draft / "measures.csv", measures, None)

    verdicts = Counter(answers.verdict)
    reasons = Counter(answers.reason)
    terminal.say(
        f"Of {len(rows):,} pairs, {verdicts['same']:,} are in one hand, {verdicts['different']:,} "
        f"in two, and {verdicts['inconclusive']:,} inconclusive.",
        style="bold",
    )
    terminal.say(*(f"{reasons[r]:,} of them {said}" for r, said in _ADVICE.items() if reasons[r]))
    terminal.show_table("Pairs", rows, "pairs.csv")
    terminal.show_table("PAN's measures", measures)
    terminal.show_notes(pairs.notes)
    terminal.say("", f"Files: {terminal.typed(job.folder)}")
