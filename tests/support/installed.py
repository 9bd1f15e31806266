"""The package as users get it: a wheel made from the source archive, installed by the lock with no extras."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.services import skipping_if_missing
from tests.support.stack import MissingProgramError
from tests.support.stack.processes import ROOT, find_program, unprivileged
from tests.support.stack.site import clean_environment

NEWEST_PYTHON = "python3.14"
_FOLDER = "TEST_INSTALLATIONS"


@dataclass(frozen=True)
class Installation:
    """A virtual environment that any user can run."""

    folder: Path

    @property
    def programs(self):
        return self.folder / "bin"

    @property
    def packages(self):
        [found] = self.folder.glob("lib/python3.??/site-packages")
        return found

    def lend(self, package, folder):
        """Puts a package for this Python in `folder`, outside the environment."""
        self.install("--no-deps", "--target", folder, package)

    def install(self, *arguments):
        pip = [sys.executable, "-m", "pip", "--python", self.programs / "python"]
        _run(*pip, "install", "--quiet", "--constraint", ROOT / "constraints.txt", *arguments)


def as_installed(env):
    """`env` without what leads to the checkout."""
    return {name: value for name, value in env.items() if name not in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE")}


def pytest_configure(config):
    """One folder for the run, which its workers inherit. Pytest's own is closed to other users."""
    if not hasattr(config, "workerinput"):
        folder = os.environ[_FOLDER] = tempfile.mkdtemp(prefix="kabale-installed-")
        Path(folder).chmod(0o755)
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture(scope="session")
def installed():
    """On the tests' own Python, or on the system's where only root can reach that."""
    with skipping_if_missing():
        return _install("usual", Path(sys.executable).resolve(), "/usr/bin/python3")


@pytest.fixture(scope="session")
def installed_on_newest():
    with skipping_if_missing():
        return _install("newest", Path(find_program(NEWEST_PYTHON)).resolve())


@pytest.fixture(scope="module", params=["installed", "installed_on_newest"])
def each_installation(request):
    return request.getfixturevalue(request.param)


def _install(name, *pythons):
    folder = Path(os.environ[_FOLDER], name)
    with FileLock(folder.with_suffix(".lock")):
        if not (done := folder / "complete").exists():
            _run(_first_usable(pythons), "-m", "venv", "--clear", "--without-pip", folder)
            Installation(folder).install(_wheel())
            done.touch()
    return Installation(folder)


def _first_usable(pythons):
    for python in pythons:
        # Through `env`, so that it is that user who has to find and start it.
        argv = ["env", python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
        if subprocess.run(argv, cwd="/", capture_output=True, **unprivileged()).returncode == 0:
            return python
    raise MissingProgramError(f"a user who is not root cannot run {' or '.join(map(str, pythons))}")


def _wheel():
    folder = Path(os.environ[_FOLDER], "dist")
    with FileLock(folder.with_suffix(".lock")):
        if not any(folder.glob("*.whl")):
            _run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def _run(*argv):
    subprocess.run(argv, env=as_installed(clean_environment()), cwd=os.environ[_FOLDER], umask=0o022, check=True)
