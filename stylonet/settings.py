"""What may be set, and to what. The defaults and their explanations are in conf/."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from omegaconf import OmegaConf
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PlainSerializer,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from stylonet.errors import InputError, not_a_choice

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries its own copy; a checkout has it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"

Distance = Literal["delta", "cosine_delta", "eder", "argamon", "minmax", "simple"]
ExtraBaseline = Literal[
    "eder",
    "argamon",
    "minmax",
    "simple",
    "mosteller_wallace",
    "mosteller_wallace_poisson",
    "lambda_g",
]
Activation = Literal["tanh", "sigmoid", "relu", "gelu"]
Device = Literal["auto", "cpu", "cuda"]
Window = Annotated[int, Field(ge=100)]  # words
FamilyName = Literal[
    "listed_words",
    "taylor_ratios",
    "letter_pairs",
    "words",
    "stems",
    "word_pairs",
    "punctuation",
    "phrases",
    "characters",
    "shapes",
    "tags",
    "rules",
    "analyzer",
    "encoder",
]


Analyzer = Callable[[str], Iterable[str]]


def dotted_path(analyzer: Any) -> str | None:
    if not callable(analyzer):
        return analyzer
    named = analyzer if hasattr(analyzer, "__qualname__") else type(analyzer)
    return f"{getattr(named, '__module__', 'builtins')}.{named.__qualname__}"


def _described(classifier: Any) -> Any:
    return classifier if isinstance(classifier, str | dict) else " ".join(repr(classifier).split())


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
    )


class FeatureSettings(Section):
    name: str
    families: Annotated[tuple[FamilyName, ...], Field(min_length=1)]
    scaling: Literal["minmax", "zscore", "unit"]
    sample_words: Annotated[int, Field(ge=50)]
    # Each of these belongs to some families, and only their files in conf/feature offer it.
    size: PositiveInt | None = None
    words: str | tuple[str, ...] = ()
    pipeline: str = ""
    pretrained: bool = False
    folded: bool = True
    encoder: str = ""
    revision: str | None = None
    # A function from a text to its terms. A saved model has only its name.
    analyzer: Annotated[Analyzer | str | None, PlainSerializer(dotted_path)] = None

    @model_validator(mode="before")
    @classmethod
    def _analyzer_alone(cls, values: Any) -> Any:
        """As in scikit-learn it replaces the usual terms, unless it is listed among them."""
        if not isinstance(values, dict) or not isinstance(values.get("families"), list | tuple):
            return values
        listed = "analyzer" in values["families"]
        if listed and not values.get("analyzer"):
            raise InputError("The family analyzer needs a function: give feature.analyzer.")
        alone = {"families": ["analyzer"], "pretrained": False}
        return values | alone if values.get("analyzer") and not listed else values


class NetworkSettings(Section):
    hidden: tuple[Annotated[int, Field(ge=1, le=4096)], ...] | None
    activation: Activation
    loss: Literal["squared_error", "cross_entropy"]
    dropout: Annotated[float, Field(ge=0, lt=1)]
    weight_decay: Annotated[float, Field(ge=0)]
    optimizer: Literal["cg", "lbfgs", "adamw"]
    learning_rate: PositiveFloat
    steps: PositiveInt
    seeds: Annotated[int, Field(ge=1, le=100)]


class BaselineSettings(Section):
    words: Annotated[int, Field(ge=2)]
    extra: tuple[ExtraBaseline, ...]
    # scikit-learn's, by name. A saved model has only their descriptions.
    classifiers: dict[str, Annotated[Any, PlainSerializer(_described)]] = {}


class Settings(Section):
    """Everything that decides what is learned from a corpus."""

    authors: tuple[str, ...] | None
    unknown: tuple[str, ...] | None = None
    writers: tuple[str, ...] | None = None
    reference: str
    text_characters: Annotated[int, Field(ge=2000)] | None
    closed: bool
    feature: FeatureSettings
    model: NetworkSettings
    baselines: BaselineSettings
    folds: Annotated[int, Field(ge=2)]
    window: Window
    evidence: NonNegativeInt | None = None
    seed: NonNegativeInt
    device: Device


def parse[S: Section](schema: type[S], values: Any, prefix: str = "") -> S:
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(ours := fault.get("ctx", {}).get("error"), InputError):
            raise ours from None
        key = prefix + ".".join([part for part in fault["loc"] if isinstance(part, str)][:2])
        if fault["type"] == "extra_forbidden":
            raise InputError(f"There is no setting '{key}'. --help lists them.") from None
        cause = "should be a list, such as [a,b]" if fault["type"] == "tuple_type" else fault["msg"]
        raise InputError(f"{key}={fault['input']}: {cause.removeprefix('Input ')}.") from None


def options(group: str) -> list[str]:
    return sorted(path.stem for path in (CONF / group).glob("*.yaml"))


def groups(command: str) -> dict[str, str | None]:
    """The command's groups of settings, each with its usual option."""
    entries = (entry for entry in _load("", command)["defaults"] if isinstance(entry, dict))
    return {
        group: option for e in entries for group, option in e.items() if (CONF / group).is_dir()
    }


def compose(command: str, **chosen: str | None) -> dict[str, Any]:
    """The settings that Hydra would compose for a command and a choice from its groups.

    Hydra's own composing keeps global state, which would clash with a caller's.
    """
    picked = groups(command) | {group: option for group, option in chosen.items() if option}
    if experiment := picked.get("experiment"):  # which may bring its own feature set
        for entry in _load("experiment", experiment).get("defaults", []):
            picked["feature"] = chosen.get("feature") or entry["override /feature"]
    files = [_load("", command), *(_load(group, o) for group, o in picked.items() if o)]
    merged: Any = OmegaConf.merge(*({k: v for k, v in f.items() if k != "defaults"} for f in files))
    return cast(dict[str, Any], OmegaConf.to_container(merged))


def configure(
    feature: str | dict[str, Any] | Analyzer | None = None,
    experiment: str | None = None,
    **changes: Any,
) -> Settings:
    """What the command line would compose, with changes such as ``model={"hidden": [3]}``.

    `feature` is a name, or changes that may include one: ``{"name": "style", "size": 2000}``. Or it
    is an analyzer.
    """
    if callable(feature):
        feature = {"analyzer": feature}
    changes["feature"] = {"name": feature} if isinstance(feature, str) else feature or {}
    merged = compose("train", feature=changes["feature"].get("name"), experiment=experiment)
    values = {key: merged[key] for key in Settings.model_fields}
    offered = values["feature"]  # some of a feature set's settings are no other's
    if stray := [key for key in changes["feature"] if key not in offered]:
        raise not_a_choice(f"setting of feature={offered['name']} called", stray[0], offered)
    for key, change in changes.items():
        values[key] = values.get(key, {}) | change if isinstance(change, dict) else change
    return parse(Settings, values)


def _load(group: str, name: str) -> Any:
    if name not in options(group):
        raise not_a_choice(group, name, options(group))
    return OmegaConf.to_container(OmegaConf.load(CONF / group / f"{name}.yaml"))
