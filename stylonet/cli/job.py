"""One run of a command, as Hydra hands it over."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from omegaconf import DictConfig, OmegaConf

from stylonet.errors import InputError
from stylonet.reporting.files import check_unused, publishing
from stylonet.settings import S, parse

if TYPE_CHECKING:
    from stylonet.reporting.pages import Recipe


@dataclass(frozen=True)
class Job:
    config: DictConfig
    folder: Path
    start: str
    overrides: list[str]
    in_sweep: bool

    def settings(self, schema: type[S]) -> S:
        """Check the folder and the settings, before any work is done."""
        check_unused(self.folder)
        if missing := sorted(OmegaConf.missing_keys(self.config)):
            raise InputError(f"Give {' and '.join(f'{key}=PATH' for key in missing)}. See --help.")
        return parse(schema, OmegaConf.to_container(self.config, resolve=True))

    @property
    def recipe(self) -> "Recipe":
        from stylonet.reporting.pages import Recipe

        command = f"{self.start} {shlex.join(self.overrides)}".strip()
        return Recipe(command, OmegaConf.to_yaml(self.config, resolve=True))

    @contextmanager
    def draft(self) -> Iterator[Path]:
        with publishing(self.folder) as draft:
            (draft / "config.yaml").write_text(self.recipe.config, "utf-8")
            yield draft
