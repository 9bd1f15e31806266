"""Compiles the translations into every build, so that a user's machine needs no gettext."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        run_path(str(Path(self.root, "scripts", "translations.py")))["compile_catalogs"]()
