"""Holds templates, template tags, scripts and styles to the layers that import-linter holds Python to.

A file belongs to the module that its path spells, so `races/static/races/parts.js` is part of `races.static`.
"""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SOURCES = {".css", ".html", ".js", ".py", ".txt"}
QUOTED_FILE = re.compile(r"""["'(]([\w./-]+\.\w+)["')]""")
LOAD = re.compile(r"{%\s*load\s+(?:[^%]*\sfrom\s)?([^%]+)%}")


def faults(root: Path) -> list[str]:
    config = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"]
    contracts = [contract for contract in config["contracts"] if contract["type"] == "layers"]
    folders = [root / name for name in (*config["root_packages"], "templates")]
    files = sorted(path.relative_to(root) for folder in folders for path in folder.rglob("*") if path.is_file())
    texts = {file: (root / file).read_text(encoding="utf-8") for file in files if file.suffix in SOURCES}
    # A template that extends its own name overrides another, and those who use the name depend on that other.
    named = {name: file for file in files if (name := _name(file)) and f'extends "{name}"' not in texts.get(file, "")}
    return [
        f"{file.as_posix()} may not use {named[name].as_posix()}"
        for file, text in texts.items()
        for name in sorted(set(_references(file, text)) & named.keys())
        if not all(_allows(contract, _module(file), _module(named[name])) for contract in contracts)
    ]


def _name(file: Path) -> str:
    """What Django calls this template, static file or tag library. Other files have no name."""
    if file.parent.name == "templatetags":
        return file.stem
    found = re.search("(?:^|/)(?:templates|static)/(.+)", file.as_posix())
    return found[1] if found else ""


def _references(file: Path, text: str) -> Iterator[str]:
    for libraries in LOAD.findall(text):
        yield from libraries.split()
    for name in QUOTED_FILE.findall(text):
        yield name
        if file.suffix in (".css", ".js"):
            yield posixpath.normpath(posixpath.join(posixpath.dirname(_name(file)), name))


def _module(file: Path) -> str:
    module = ".".join(file.with_suffix("").parts)
    return f"pages.{module}" if file.parts[0] == "templates" else module  # as in the wheel


def _allows(contract: dict[str, Any], user: str, used: str) -> bool:
    for prefix in [f"{container}." for container in contract.get("containers", [])] or [""]:
        if user.startswith(prefix) and used.startswith(prefix):
            upper, lower = (module.removeprefix(prefix).split(".")[0] for module in (user, used))
            if upper != lower and not _may_use(contract["layers"], upper, lower):
                return False
    return True


def _may_use(layers: list[str], upper: str, lower: str) -> bool:
    """In one layer, `a : b` may use each other and `a | b` may not. What has no layer may do nothing."""
    depth = {name: index for index, layer in enumerate(layers) for name in re.findall(r"\w+", layer)}
    if upper not in depth or lower not in depth:
        return False
    return depth[upper] < depth[lower] or (depth[upper] == depth[lower] and ":" in layers[depth[upper]])


if __name__ == "__main__":
    raise SystemExit("\n".join(faults(Path(__file__).resolve().parents[1])) or 0)
