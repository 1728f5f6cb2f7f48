"""How the judge did on kinds of writing that it had not seen."""

import numpy as np
import pandas as pd

from stylonet.evaluation.validation import cllr
from stylonet.library.shipped import sources
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import bounded
from stylonet.verdict.peers import BASES
from stylonet.verdict.rule import Rule

_LENGTHS = (0, 350, 750, 1500, 3000, np.inf)
_OPEN = Rule(validated=True, shortest=0, closed=False)


def summary(answers: pd.DataFrame) -> pd.Series:
    """Of some forced choices, by their weights: the shares named and ruled out. And Cllr.

    A run rules a text out only if it is unlike a second candidate too, so it does that less often.
    """
    own = answers.kind == "own"
    ratios = bounded(answers.log_ratio, answers.length, BOUND)
    doubts = _OPEN.doubts(ratios, answers.bar, ratios, answers.away >= 0)
    named = ~doubts["stranger"] & (answers.same | ~own)
    ruled_out = doubts["unlike"]

    def share(fate: pd.Series, side: pd.Series) -> float:
        return np.average(fate[side], weights=answers.weight[side]) if side.any() else np.nan

    return pd.Series(
        {
            "cases": answers.case.nunique(),
            "own named": share(named, own),
            "strangers named": share(named, ~own),
            "own ruled out": share(ruled_out, own),
            "strangers ruled out": share(ruled_out, ~own),
            "Cllr": cllr(ratios[answers.same], ratios[~own]),
        }
    )


def tables(answers: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The summary for each footing, pool, language, shape of case and so on."""
    languages = {name: source.language for name, source in sources().items()}
    answers = answers.assign(
        all="all",
        peers=np.array(BASES)[answers.basis],
        language=answers.pool.map(lambda pool: languages.get(pool, pool)),
        lengths=pd.cut(answers.length, _LENGTHS).astype(str),
    )
    alone = ("all", "shape", "kind", "rivals", "lengths", "edited", "language", "pool")
    groups = {name: [name] for name in alone}
    groups |= {"footing": ["peers", "level", "bar"], "library": ["library", "peers"]}
    return {
        name: answers.groupby(by)[[*answers]].apply(summary).reset_index()
        for name, by in groups.items()
    }
