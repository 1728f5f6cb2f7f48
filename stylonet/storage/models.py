"""A model's format. A change here, or to how text becomes terms, needs a migration."""

from pathlib import Path

from stylonet.attribution.attributor import Attributor, KnownText, Record
from stylonet.attribution.calibration import Calibration
from stylonet.attribution.decision import Decision
from stylonet.attribution.ensemble import Ensemble, Member
from stylonet.attribution.scorer import Scorer
from stylonet.attribution.strangers import StrangerModel
from stylonet.attribution.validation import Lead, Point, Score, Validation, VerdictRates
from stylonet.baselines.chi_squared import ChiSquared
from stylonet.baselines.delta import Delta
from stylonet.baselines.imposters import Imposters
from stylonet.baselines.mosteller_wallace import MostellerWallace
from stylonet.corpus.boilerplate import Boilerplate
from stylonet.corpus.cleaning import Cleaner
from stylonet.corpus.misspellings import Speller
from stylonet.corpus.oddities import Usual
from stylonet.features.fitted import Features
from stylonet.network.perceptron import Network
from stylonet.reference.comparison import Comparison
from stylonet.settings import FeatureSettings, Settings
from stylonet.storage.codecs import ARRAY, TUPLE, by_name, many, one_of, optional, record, section
from stylonet.storage.folders import write_folder
from stylonet.storage.references import COHORT, SPACE

FORMAT = 2

_FEATURES = record(
    Features,
    "family terms",
    "centre scale neutral spread author_rates",
    settings=section(FeatureSettings),
)
_NETWORK = record(Network, "activation", weights=many(ARRAY), biases=many(ARRAY))
ENSEMBLE = record(Ensemble, members=many(record(Member, features=_FEATURES, network=_NETWORK)))
_COMPARISON = record(
    Comparison, "measure window", "rates scatter", space=SPACE, centroids=many(ARRAY)
)
CALIBRATION = record(Calibration, "longest support", "family_weights offsets sharpness")

_STRANGERS = record(
    StrangerModel, "pull", "peers offsets scales level gap stranger_spread own_spread"
)
_DECISION = record(
    Decision,
    "remoteness closed shortest over_runner_up over_stranger against",
    "by_wording",
    nearness=many(_STRANGERS, tuple),
    networks=optional(_STRANGERS),
    weights=TUPLE,
    bounds=TUPLE,
)

_DELTA = record(Delta, "kind distance terms", "mean deviation centroids")
BASELINES = by_name(
    one_of(
        delta=_DELTA,
        chi_squared=record(ChiSquared, "kind terms size", "counts"),
        mosteller_wallace=record(MostellerWallace, "kind terms", "rates burstiness"),
        imposters=record(Imposters, "kind terms", "scale author others"),
    )
)

_POINTS = many(record(Point, "at accuracy passages"))
VALIDATION = record(
    Validation,
    "validated p_value least_p tested_by works folds confusion shortest calibration_error "
    "own_ratios other_ratios",
    scores=by_name(record(Score, "correct total balanced_accuracy auc cllr", interval=TUPLE)),
    lead=record(Lead, "baseline better worse p_value"),
    by_length=_POINTS,
    reliability=_POINTS,
    verdicts=many(
        record(VerdictRates, "words passages named misnamed excluded others others_named")
    ),
)
RECORD = record(
    Record,
    arrays="profiles curves",
    known=many(record(KnownText, "name author words source sha256 held_out_choice")),
    neighbours=_DELTA,
)
_CLEANER = record(
    Cleaner,
    boilerplate=record(Boilerplate, arrays="fingerprints"),
    usual=optional(record(Usual, "share alphabet", speller=record(Speller, "common words bar"))),
)

MODEL = record(
    Attributor,
    "reference notes",
    settings=section(Settings),
    authors=TUPLE,
    outsiders=TUPLE,
    scripts=TUPLE,
    scorer=record(
        Scorer,
        "candidates pretrained",
        ensemble=ENSEMBLE,
        comparison=_COMPARISON,
        cohort=optional(COHORT),
    ),
    cleaner=_CLEANER,
    calibration=CALIBRATION,
    decision=_DECISION,
    baselines=BASELINES,
    validation=VALIDATION,
    record=RECORD,
)


def save_model(model: Attributor, folder: Path) -> None:
    write_folder(folder, "model", FORMAT, MODEL, model)
