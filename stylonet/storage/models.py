"""A model's format. A change here, or to how text becomes terms, needs a migration."""

from functools import cache
from pathlib import Path

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.record import KnownText, Record
from stylonet.audit.boilerplate import Boilerplate
from stylonet.audit.borrowing import Phrases
from stylonet.audit.cleaning import Cleaner
from stylonet.audit.misreadings import Proofreader
from stylonet.audit.oddities import Usual
from stylonet.audit.quotations import Sources
from stylonet.baselines.chi_squared import ChiSquared
from stylonet.baselines.delta import Delta
from stylonet.baselines.imposters import Imposters
from stylonet.baselines.mosteller_wallace import MostellerWallace
from stylonet.evaluation.validation import Lead, Point, Score, Validation, VerdictRates
from stylonet.features.fitted import Features
from stylonet.features.written import Written
from stylonet.library.writers import Writers
from stylonet.network.perceptron import Network
from stylonet.scoring.ensemble import Ensemble, Member
from stylonet.scoring.likeness import Likeness
from stylonet.scoring.scorer import Scorer
from stylonet.settings import FeatureSettings, Settings
from stylonet.storage.codecs import (
    ARRAY,
    TUPLE,
    Codec,
    by_name,
    many,
    one_of,
    optional,
    record,
    section,
)
from stylonet.storage.folders import read_folder, write_folder
from stylonet.storage.privacy import NOTES
from stylonet.storage.references import COHORT, LAMBDA_G, SPELLING
from stylonet.verdict.calibration import Calibration
from stylonet.verdict.fusion import Fusion
from stylonet.verdict.judge import Judge
from stylonet.verdict.pairs import PairJudge
from stylonet.verdict.rule import Rule

FORMAT = 4
_JUDGE_FORMAT = 4  # of a judge on its own, which a new format of models leaves as it is

_FEATURES = record(
    Features,
    "family terms",
    "centre scale neutral spread author_rates",
    settings=section(FeatureSettings),
)
_NETWORK = record(Network, "activation", weights=many(ARRAY), biases=many(ARRAY))
ENSEMBLE = record(Ensemble, members=many(record(Member, features=_FEATURES, network=_NETWORK)))
_WRITERS = record(Writers, arrays="centroids lengths coherence spread sizes amounts")
_SAVED_COHORT = Codec(lambda cohort, t: COHORT.write(cohort.for_saving(), t), COHORT.read)
_LIKENESS = record(Likeness, "candidates window", cohort=_SAVED_COHORT, known=_WRITERS)
CALIBRATION = record(
    Calibration, "longest support:tempering", "family_weights offsets sharpness usual_lead"
)
_FUSION = record(Fusion, "scores conditions", "scaling", network=_NETWORK)
_JUDGE = record(
    Judge,
    "passes priors",
    "bars tests changes change_errors",
    stranger=_FUSION,
    kind=_FUSION,
    peer=_FUSION,
    elsewhere=_FUSION,
)
_PAIR_JUDGE = record(PairJudge, "passes", "bars", one_hand=_FUSION, kind=_FUSION, two_kinds=_FUSION)
SHIPPED_JUDGE = Path(__file__).resolve().parent.parent / "verdict" / "shipped"

DELTA = record(Delta, "kind distance terms", "mean deviation centroids")
BASELINES = by_name(
    one_of(
        delta=DELTA,
        chi_squared=record(ChiSquared, "kind terms size", "counts"),
        mosteller_wallace=record(MostellerWallace, "kind terms", "rates burstiness"),
        lambda_g=LAMBDA_G,
        imposters=record(Imposters, "kind terms", "scale author others"),
    )
)

_LEAD = record(Lead, "baseline better worse p_value")
_POINTS = many(record(Point, "at accuracy passages"))
VALIDATION = record(
    Validation,
    "validated p_value least_p tested_by works folds confusion shortest calibration_error "
    "own_ratios other_ratios",
    scores=by_name(record(Score, "correct total balanced_accuracy auc cllr", interval=TUPLE)),
    lead=_LEAD,
    leads=many(_LEAD),
    by_length=_POINTS,
    reliability=_POINTS,
    verdicts=many(
        record(VerdictRates, "words passages named misnamed excluded others others_named")
    ),
)
_WRITTEN = record(Written, "forms")
KNOWN_TEXTS = many(
    record(
        KnownText, "name author words source sha256 held_out_choice likelihood_ratio_vs_stranger"
    )
)
_RECORD = record(
    Record,
    "misfits",
    "profiles curves rates",
    known=KNOWN_TEXTS,
    neighbours=DELTA,
    written=_WRITTEN,
    written_in_space=_WRITTEN,
)
BOILERPLATE = record(Boilerplate, arrays="fingerprints")
PROOFREADER = record(Proofreader, "common words")
USUAL = optional(record(Usual, "share alphabet language", proofreader=PROOFREADER))
SOURCES = optional(record(Sources, "names", "prints owners"))
_CLEANER = record(
    Cleaner,
    "names_anywhere",
    boilerplate=BOILERPLATE,
    usual=USUAL,
    sources=SOURCES,
    phrases=optional(record(Phrases, "authors", "prints owners usual")),
)

MODEL = record(
    Attributor,
    "reference fit bound",
    notes=NOTES,
    settings=section(Settings),
    authors=TUPLE,
    outsiders=TUPLE,
    scripts=TUPLE,
    scorer=record(Scorer, "pretrained", spelling=SPELLING, ensemble=ENSEMBLE, likeness=_LIKENESS),
    cleaner=_CLEANER,
    calibration=CALIBRATION,
    judge=_JUDGE,
    rule=record(Rule, "validated shortest closed over_runner_up over_stranger against"),
    baselines=BASELINES,
    validation=VALIDATION,
    record=_RECORD,
)


def save_model(model: Attributor, folder: Path) -> None:
    write_folder(folder, "model", FORMAT, MODEL, model)


def save_judge(judge: Judge, folder: Path) -> None:
    write_folder(folder, "judge", _JUDGE_FORMAT, _JUDGE, judge)


@cache
def load_judge(folder: Path = SHIPPED_JUDGE) -> Judge:
    return read_folder(folder, "judge", {_JUDGE_FORMAT: _JUDGE.read})


def save_pair_judge(judge: PairJudge, folder: Path) -> None:
    """Within the `folder` of the judge of cases."""
    write_folder(folder / "pairs", "judge", _JUDGE_FORMAT, _PAIR_JUDGE, judge)


@cache
def load_pair_judge(folder: Path = SHIPPED_JUDGE) -> PairJudge:
    return read_folder(folder / "pairs", "judge", {_JUDGE_FORMAT: _PAIR_JUDGE.read})
