"""When the scripts make their virtual environment anew, and when they leave it alone. A recorder stands in for pip."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.stack.processes import ROOT


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "kabale/scripts").mkdir(parents=True)
    shutil.copy(ROOT / "scripts/environment.py", tmp_path / "kabale/scripts")
    (tmp_path / "kabale/pyproject.toml").write_text("first")
    (tmp_path / "kabale/constraints.txt").write_text("first")
    return tmp_path / "kabale"


@pytest.fixture
def steps(monkeypatch):
    def prepare(checkout, *extras, failing=None):
        environment, taken = runpy.run_path(str(checkout / "scripts/environment.py")), []

        def call(command, cwd):
            taken.append("venv" if "venv" in command else command[-1])
            assert "pip" not in command or "constraints.txt" in command
            if "venv" in command:
                shutil.rmtree(environment["FOLDER"], ignore_errors=True)
                environment["PROGRAMS"].mkdir(parents=True)
                Path(environment["PYTHON"]).touch()
            return taken[-1] == failing

        monkeypatch.setattr(subprocess, "call", call)
        environment["prepare"](*extras)
        return taken

    return prepare


def test_a_second_start_only_compiles_the_translations(checkout, steps):
    assert steps(checkout) == ["venv", ".[checkout]", "compile"]
    assert steps(checkout) == ["compile"]
    assert steps(checkout, "test") == [".[checkout,test]", "compile"]
    assert steps(checkout) == steps(checkout, "test") == ["compile"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_a_change_of_packages_installs_again_what_each_script_needs(checkout, steps, name):
    steps(checkout, "test")
    (checkout / name).write_text("second")
    assert steps(checkout) == [".[checkout]", "compile"]
    assert steps(checkout, "test") == [".[checkout,test]", "compile"]


def test_a_checkout_that_has_moved_gets_a_new_environment(checkout, steps):
    steps(checkout)
    assert steps(checkout.rename(checkout.with_name("moved"))) == ["venv", ".[checkout]", "compile"]


def test_an_installation_that_failed_is_tried_again(checkout, steps):
    with pytest.raises(SystemExit, match="pip could not install"):
        steps(checkout, failing=".[checkout]")
    assert steps(checkout) == [".[checkout]", "compile"]
