"""What a pretrain run reports of its reference."""

from stylonet.charts import Lines, Series, Study
from stylonet.library.library import Reference


def describe(reference: Reference) -> Study:
    points = reference.accuracy
    near = min(points, key=lambda point: abs(point.words - 2000))
    tested = (
        "Each was known from half of their works, and tested on the others."
        if reference.across_works
        else "Too few have a second work, so each was known from half of one and tested on the "
        "other half. That flatters these figures."
    )
    rows = [
        {"words": p.words, "passages": p.passages, "auc": p.auc, "found_at_5_per_cent": p.found}
        for p in points
    ]
    lengths = [p.words for p in points]
    chart = Lines(
        "length",
        "How well held-out writers are told from strangers, by the length of the passage.",
        "Words",
        "Share",
        [
            Series("AUC", lengths, [p.auc for p in points]),
            Series("Found, where 5% of strangers pass", lengths, [p.found for p in points]),
        ],
        log_x=True,
    )
    return Study(
        f"Reference: {reference.name}",
        [
            f"Of held-out writers' passages of {near.words:,} words, {near.found:.0%} are "
            "recognised as their author's, at a bar that 5% of strangers' pass.",
            f"The {reference.writers} writers were held out a part at a time. {tested}",
        ],
        {"table": rows},
        [chart],
        "AUC is how often an author's own passage scores above a stranger's.",
    )
