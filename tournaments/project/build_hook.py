"""Hatchling's hooks: read the requirements, and carry templates, static files and catalogs."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


class Requirements(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = self._read("base.txt")
        metadata["optional-dependencies"] = {"dev": self._read("dev.txt")}

    def _read(self, name: str) -> list[str]:
        lines = Path(self.root, "requirements", name).read_text(encoding="utf-8").splitlines()
        return [line for line in lines if line.strip() and not line.startswith("#")]


class Bundle(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        root = Path(self.root)
        included = build_data["force_include"]
        for folder in ("templates", "static"):
            included[str(root / folder)] = f"tournaments/bundled/{folder}"
        # By path, since the project cannot be imported while it is being built.
        catalogs = runpy.run_path(str(root / "tournaments/project/catalogs.py"))
        sources = catalogs["catalogs_in"]([root / "scoring", root / "tournaments"])
        for number, source in enumerate(sources):
            compiled = Path(self.scratch.name, f"{number}.mo")
            catalogs["compile_catalog"](source, compiled)
            included[str(compiled)] = source.relative_to(root).with_suffix(".mo").as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
