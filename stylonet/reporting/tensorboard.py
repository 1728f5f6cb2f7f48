"""A training run's events for TensorBoard: curves as the networks train, and then the results."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO

import numpy as np
from PIL import Image
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.plugins.hparams.summary_v2 import hparams_pb
from tensorboard.summary.writer.record_writer import RecordWriter
from torch.utils.tensorboard import summary

from stylonet.attribution.attributor import Attributor
from stylonet.attribution.verdicts import Verdict
from stylonet.attribution.weights import input_weights
from stylonet.errors import InputError
from stylonet.network.curves import CURVES, Step
from stylonet.reporting import wording

_PICTURES = ("confusion", "input_weights", "tippett")
_ROWS = 200  # in a table
_POINTS = 10_000  # texts in question in the projector


class Board:
    """Writes each event at once and in this thread, so that it shows at once and a full disk is
    an ordinary error. SummaryWriter does neither."""

    def __init__(self, folder: Path, file: BinaryIO) -> None:
        self._folder = folder
        self._records = RecordWriter(file)
        self._lock = Lock()
        self._write(file_version="brain.Event:2")

    def watch(self, family: str, step: Step) -> None:
        for name, value in zip(CURVES, step.curves, strict=True):
            self._write(summary=summary.scalar(f"{name}/{family}", value), step=step.number)
        for layer, weights in enumerate(step.weights, 1):
            histogram = summary.histogram(f"weights/{family}/layer_{layer}", weights, 60)
            self._write(summary=histogram, step=step.number)

    def add_pictures(self, figures: Path) -> None:
        for path in (p for name in _PICTURES for p in figures.glob(f"{name}.png")):
            with Image.open(path) as picture:
                pixels = np.array(picture.reduce(3).convert("RGB"))
            self._write(summary=summary.image(path.stem, pixels, dataformats="HWC"))

    def add_results(self, model: Attributor, verdicts: Sequence[Verdict]) -> None:
        heavy = input_weights(model, model.scorer.ensemble.members[:1], _ROWS)
        rows: list[Sequence[object]] = [
            [wording.spelling(w.term, w.family), w.family, w.weight, w.commonest_in] for w in heavy
        ]
        self._add_table("input_weights", ["input", "family", "weight", "commonest in"], rows)
        methods = list(model.validation.scores)
        header = ["text", "verdict", "probability", "vs runner-up", "vs stranger", *methods]
        rows = [
            [
                *(v.name, wording.verdict(v), wording.probability(model, v)),
                wording.against_runner_up(model, v.likelihood_ratio),
                wording.against_stranger(model, v.likelihood_ratio_vs_stranger),
                *map(v.methods.get, methods),
            ]
            for v in verdicts[:_ROWS]
        ]
        self._add_table("verdicts", header, rows)
        self._add_projection(model, [v for v in verdicts if v.profile is not None][:_POINTS])
        for method, score in model.validation.scores.items():
            tag = "accuracy/balanced" if method == "network" else f"baselines/{method}"
            self._write(summary=summary.scalar(tag, score.balanced_accuracy))
        # Unlike add_hparams, this leaves the columns to TensorBoard, which finds those that differ.
        self._write(summary=hparams_pb(_hparams(model), trial_id=""))

    def _add_projection(self, model: Attributor, scored: list[Verdict]) -> None:
        labels = [("name", "author"), *((k.name, k.author) for k in model.record.known)]
        labels += [(v.name, "unknown") for v in scored]
        lines = ("\t".join(re.sub(r"\s", " ", cell) for cell in label) + "\n" for label in labels)
        (self._folder / "metadata.tsv").write_text("".join(lines), "utf-8")
        points = np.vstack([model.record.profiles, *(np.asarray(v.profile) for v in scored)])
        np.savetxt(self._folder / "tensors.tsv", points, "%.3f", "\t")
        (self._folder / "projector_config.pbtxt").write_text(
            'embeddings { tensor_name: "texts" '
            'tensor_path: "tensors.tsv" metadata_path: "metadata.tsv" }'
        )

    def _add_table(self, tag: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        """TensorBoard reads text as Markdown, so whatever could be markup becomes an entity."""

        def escape(cell: object) -> str:
            return re.sub(r"[^\w ]|_", lambda mark: f"&#{ord(mark[0])};", wording.cell(cell))

        lines = [map(escape, header), ["---"] * len(header), *(map(escape, row) for row in rows)]
        self._write(
            summary=summary.text(tag, "\n".join(f"| {' | '.join(line)} |" for line in lines))
        )

    def _write(self, **event: Any) -> None:
        with self._lock:
            self._records.write(Event(wall_time=time.time(), **event).SerializeToString())
            self._records.flush()


@contextmanager
def board(folder: Path, name: str = "") -> Iterator[Board]:
    """Events in a new folder, under a `name` if given. It goes again if the run fails."""
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise InputError(f"{folder} is in the way of the results. Choose another folder.") from None
    try:
        inner = folder / re.sub(r"[^\w=,.\[\]+-]", "_", name)[:120].strip(".")
        inner.mkdir(exist_ok=True)
        with (inner / f"events.out.tfevents.{int(time.time())}.stylonet").open("wb") as file:
            yield Board(inner, file)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _hparams(model: Attributor) -> dict[str, int | float | str]:
    s = model.settings
    # TensorBoard shows the first few by name, and a feature set's details would crowd out the rest.
    sections = {"model": s.model, "with feature": s.feature, "with baselines": s.baselines}
    values = {
        f"{name}.{k}": v for name, part in sections.items() for k, v in part.model_dump().items()
    }
    values |= {"feature": values.pop("with feature.name"), "with feature.size": s.feature.size or 0}
    values |= {"authors": model.authors, "folds": s.folds, "seed": s.seed, "reference": s.reference}
    return {k: v if isinstance(v, int | float | str) else _plain(v) for k, v in values.items()}


def _plain(value: Iterable[object] | None) -> str:
    return "auto" if value is None else f"[{','.join(map(str, value))}]"
