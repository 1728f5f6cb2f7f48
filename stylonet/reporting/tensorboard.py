"""A training run's events for TensorBoard."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from tensorboard.plugins.hparams.summary_v2 import hparams_pb
from torch.utils.tensorboard import SummaryWriter

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.evidence import input_weights
from stylonet.network.training import CURVES
from stylonet.reporting import wording
from stylonet.reporting.results import Findings

_ROWS = 200


def write_events(folder: Path, findings: Findings) -> None:
    """After the report, whose figures it reuses."""
    model, verdicts = findings.model, findings.verdicts
    with SummaryWriter(str(folder / "tensorboard")) as writer:
        for member, curves in zip(model.scorer.ensemble.members, model.record.curves, strict=True):
            family = member.features.family
            for (step, column), value in np.ndenumerate(curves):
                writer.add_scalar(f"{CURVES[column]}/{family}", value, step + 1)
            for layer, weights in enumerate(member.network.weights, 1):
                writer.add_histogram(
                    f"weights/{family}/layer_{layer}", weights, len(curves), "auto", max_bins=60
                )
        for name in ("confusion", "input_weights") if len(model.authors) > 1 else ("tippett",):
            with Image.open(folder / "figures" / f"{name}.png") as picture:
                writer.add_image(
                    name, np.array(picture.convert("RGB").reduce(2)), dataformats="HWC"
                )

        heavy = input_weights(model, model.scorer.ensemble.members)[:_ROWS]
        rows: list[Sequence[object]] = [
            [wording.spelling(w.term, w.family), w.family, w.weight, w.commonest_in] for w in heavy
        ]
        writer.add_text(
            "input_weights", _table(["input", "family", "weight", "commonest in"], rows)
        )
        methods = list(model.validation.scores)
        rows = [
            [
                *(v.name, v.verdict or v.reason, max(v.probabilities.values(), default=None)),
                *(v.likelihood_ratio, v.likelihood_ratio_vs_stranger),
                *map(v.methods.get, methods),
            ]
            for v in verdicts[:_ROWS]
        ]
        writer.add_text(
            "verdicts",
            _table(
                ["text", "verdict", "probability", "vs runner-up", "vs stranger", *methods], rows
            ),
        )

        scored = [v for v in verdicts if v.profile is not None]
        labels = [(k.name, k.author) for k in model.record.known] + [
            (v.name, "unknown") for v in scored
        ]
        writer.add_embedding(
            np.vstack([model.record.profiles, *(np.asarray(v.profile) for v in scored)]),
            [[re.sub(r"\s", " ", cell) for cell in label] for label in labels],  # it is a TSV file
            tag="texts",
            metadata_header=["name", "author"],
        )

        for method, score in model.validation.scores.items():
            tag = "accuracy/balanced" if method == "network" else f"baselines/{method}"
            writer.add_scalar(tag, score.balanced_accuracy)
        # Unlike add_hparams, this leaves the columns to TensorBoard, which finds those that differ.
        writer.file_writer.add_summary(hparams_pb(_hparams(model), trial_id=""))


def _hparams(model: Attributor) -> dict[str, int | float | str]:
    s = model.settings
    # TensorBoard shows the first few by name, and a feature set's details would crowd out the rest.
    sections = {"model": s.model, "with feature": s.feature, "with baselines": s.baselines}
    values = {f"{name}.{k}": v for name, part in sections.items() for k, v in part}
    values |= {"feature": values.pop("with feature.name"), "with feature.size": s.feature.size or 0}
    values |= {"authors": model.authors, "folds": s.folds, "seed": s.seed}
    return {k: v if isinstance(v, int | float | str) else _plain(v) for k, v in values.items()}


def _plain(value: tuple[object, ...] | None) -> str:
    return "auto" if value is None else f"[{','.join(map(str, value))}]"


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """TensorBoard reads text as Markdown, so whatever could be markup becomes an entity."""

    def escape(cell: object) -> str:
        return re.sub(r"[^\w ]|_", lambda mark: f"&#{ord(mark[0])};", wording.cell(cell))

    lines = [map(escape, header), ["---"] * len(header), *(map(escape, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
