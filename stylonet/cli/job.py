"""One run of a command, as Hydra hands it over."""

from dataclasses import dataclass
from pathlib import Path

from omegaconf import DictConfig, OmegaConf

from stylonet.errors import InputError, command_line
from stylonet.reporting.files import check_unused, within_name
from stylonet.settings import Section, parse
lazy from stylonet.reporting.pages import Recipe


@dataclass(frozen=True)
class Job:
    config: DictConfig
    folder: Path
    start: str
    overrides: list[str]
    sweep: Path | None  # the folder of the sweep that it is part of

    @property
    def in_sweep(self) -> bool:
        return self.sweep is not None

    @property
    def name(self) -> str:
        """In a sweep, the settings that are this job's own, cut to fit a folder's name."""
        if not self.sweep:
            return ""
        shared = (
            OmegaConf.to_container(
                OmegaConf.load(self.sweep / "multirun.yaml").hydra.overrides.task
            )
            or []
        )
        plain = {str(o).replace('"', "") for o in shared}
        own = (o.replace('"', "") for o in self.overrides)
        return within_name(",".join(o for o in own if o not in plain))

    def settings[S: Section](self, schema: type[S]) -> S:
        """Check the folder and the settings, before any work is done."""
        check_unused(self.folder)
        if missing := sorted(OmegaConf.missing_keys(self.config)):
            raise InputError(f"Give {' and '.join(f'{key}=PATH' for key in missing)}. See --help.")
        return parse(schema, OmegaConf.to_container(self.config, resolve=True))

    @property
    def recipe(self) -> Recipe:
        command = f"{self.start} {command_line(*self.overrides)}".strip()
        return Recipe(command, OmegaConf.to_yaml(self.config, resolve=True))
