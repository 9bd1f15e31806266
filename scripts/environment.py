"""The checkout's virtual environment, `.venv`. The scripts beside this file need nothing but Python to make it."""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
LOCK = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def prepare(*extras: str, locked: bool = True) -> None:
    """Installs the checkout with these extras, unless that has been done since pyproject.toml or the lock changed."""
    # A virtual environment stops working when its folder moves or its Python goes.
    home = FOLDER / f"made-in-{_digest(os.fsencode(ROOT))}"
    if not (home.exists() and Path(PYTHON).exists()):
        _make()
        home.touch()
    state = _digest((ROOT / "pyproject.toml").read_bytes() + (LOCK.read_bytes() if locked else b""))
    stamps = {extra: FOLDER / f"installed-{extra}" for extra in ("checkout", *extras)}
    if any(not stamp.exists() or stamp.read_text() != state for stamp in stamps.values()):
        print(f"Installing into {FOLDER}. This takes a minute, once …", file=sys.stderr, flush=True)
        install = ["pip", "install", "--quiet", "--disable-pip-version-check"]
        install += ["--constraint", LOCK.name] if locked else []
        install += ["--editable", f".[{','.join(stamps)}]"]
        _run([PYTHON, "-m", *install], "pip could not install the packages, for the reason above.")
        for stamp in stamps.values():
            stamp.write_text(state)
    _run([PYTHON, "scripts/translations.py", "compile"], "The translations could not be compiled.")


def become(*arguments: str) -> NoReturn:
    """Goes on as the environment's Python, in the same process, so that signals reach it."""
    if os.name == "nt":
        raise SystemExit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def _make() -> None:
    if sys.version_info < OLDEST_PYTHON:
        raise SystemExit(f"Kabale needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    advice = "Python could not make a virtual environment. On Debian and Ubuntu: apt install python3-venv"
    _run([sys.executable, "-m", "venv", "--clear", str(FOLDER)], advice)


def _run(command: "list[str]", advice: str) -> None:
    try:
        if subprocess.call(command, cwd=ROOT):
            raise SystemExit(advice)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
