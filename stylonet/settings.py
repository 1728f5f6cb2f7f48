"""What may be set, and to what. The defaults and their explanations are in conf/."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from omegaconf import OmegaConf
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from stylonet.errors import InputError, not_a_choice

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries its own copy; a checkout has it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"

Distance = Literal["delta", "cosine_delta", "eder", "argamon", "minmax", "simple"]
ExtraBaseline = Literal[
    "eder", "argamon", "minmax", "simple", "mosteller_wallace", "mosteller_wallace_poisson"
]
Activation = Literal["tanh", "sigmoid", "relu", "gelu"]
Device = Literal["auto", "cpu", "cuda"]
FamilyName = Literal[
    "listed_words",
    "taylor_ratios",
    "letter_pairs",
    "words",
    "tokens",
    "phrases",
    "word_pairs",
    "characters",
    "shapes",
    "tags",
    "rules",
]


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


class NetworkSettings(Section):
    hidden: tuple[Annotated[int, Field(ge=1, le=4096)], ...] | None
    activation: Activation
    dropout: Annotated[float, Field(ge=0, lt=1)]
    weight_decay: Annotated[float, Field(ge=0)]
    optimizer: Literal["cg", "lbfgs", "adamw"]
    learning_rate: PositiveFloat
    steps: PositiveInt
    seeds: Annotated[int, Field(ge=1, le=100)]


class BaselineSettings(Section):
    words: Annotated[int, Field(ge=2)]
    extra: tuple[ExtraBaseline, ...]


class Settings(Section):
    """Everything that decides what is learned from a corpus."""

    authors: tuple[str, ...] | None
    feature: FeatureSettings
    model: NetworkSettings
    baselines: BaselineSettings
    folds: Annotated[int, Field(ge=2)]
    seed: NonNegativeInt
    device: Device


S = TypeVar("S", bound=Section)


def parse(schema: type[S], values: Any, prefix: str = "") -> S:
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        key = prefix + ".".join([part for part in fault["loc"] if isinstance(part, str)][:2])
        if fault["type"] == "extra_forbidden":
            raise InputError(f"There is no setting '{key}'. --help lists them.") from None
        cause = "should be a list, such as [a,b]" if fault["type"] == "tuple_type" else fault["msg"]
        raise InputError(f"{key}={fault['input']}: {cause.removeprefix('Input ')}.") from None


def options(group: str) -> list[str]:
    return sorted(path.stem for path in (CONF / group).glob("*.yaml"))


def configure(feature: str | None = None, **changes: Any) -> Settings:
    """The settings of ``train feature=FEATURE``, with changes such as ``model={"hidden": [3]}``."""
    base: Any = OmegaConf.load(CONF / "train.yaml")
    name = feature or next(d["feature"] for d in base.defaults if "feature" in d)
    if name not in options("feature"):
        raise not_a_choice("feature", name, options("feature"))
    merged: Any = OmegaConf.merge(base, OmegaConf.load(CONF / "feature" / f"{name}.yaml"))
    values = {key: value for key, value in merged.items() if key in Settings.model_fields}
    for key, change in changes.items():
        section = values.get(key, {})
        values[key] = {**section, **change} if isinstance(change, dict) else change
    return parse(Settings, OmegaConf.to_container(OmegaConf.create(values)))
