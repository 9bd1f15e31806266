"""The package as pip installs it, started from another folder by a user who is not root."""

import re
import subprocess
import tempfile
import tomllib
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from kabale import PACKAGES
from tests.support.installed import as_installed
from tests.support.remote import RemotePlayer
from tests.support.stack import Process, free_port, wait_until
from tests.support.stack.processes import ROOT, answers, hand_over, unprivileged
from tests.support.stack.site import clean_environment

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOCK = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]


def is_locked(name, allowed):
    versions = [pin.version for line in LOCK if line.name == canonicalize_name(name) for pin in line.specifier]
    return any(map(allowed, versions))


def test_the_package_has_every_file_of_the_apps(installed):
    source = {path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.*")}
    assert [path for path in source if path.suffix != ".pyc" and not (installed.packages / path).exists()] == []


def test_the_lock_has_a_version_for_all_that_pyproject_asks_for_and_no_address():
    asked = [
        Requirement(line)
        for part in [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
        for line in part
    ]
    assert [each for each in asked if not is_locked(each.name, each.specifier.contains)] == [], "Run scripts/lock"
    assert [line for line in LOCK if line.url] == []


def test_all_that_is_installed_is_locked_and_none_of_it_is_for_tests(each_installation):
    found = {each.name: each.version for each in distributions(path=[str(each_installation.packages)])}
    assert [name for name, version in found.items() if not is_locked(name, version.__eq__)] == ["kabale"]
    assert "pytest" not in found


def test_the_command_tells_its_version(installed):
    argv, env = [installed.programs / "kabale", "--version"], as_installed(clean_environment())
    assert subprocess.check_output(argv, env=env, text=True) == f"kabale {PROJECT['version']}\n"


def test_it_serves_pages_static_files_and_danish_from_any_folder(each_installation, tmp_path):
    port = free_port()
    argv, probe = [each_installation.programs / "kabale", "serve", "--port", port], f"http://127.0.0.1:{port}/readyz"
    with tempfile.TemporaryDirectory() as home:
        hand_over(Path(home))
        env = as_installed(clean_environment()) | {"XDG_DATA_HOME": home, "HOME": home, "KABALE_GAMES": "fan"}
        server = Process(argv, tmp_path / "log", env, lambda: answers(probe), port, cwd=home, **unprivileged())
        try:
            server.start()
            wait_until(lambda: f"http://localhost:{port}" in server.log, "the address")
            player = RemotePlayer(server, **{"Accept-Language": "da"})
            page = player.http.get("/accounts/signup/").text
            assert "Adgangskode" in page
            linked = re.findall(r'(?:href|src)="(/static/[^"]+)"', page + player.http.get("/").text)
            assert {player.http.get(path).status_code for path in linked} == {200}
            assert player.http.get("/da/viften/").status_code == 200
            assert player.sign_up().follow_tips(player.start("fan"))["status"] == "won"
        finally:
            server.stop()
    assert "Traceback" not in server.log


def test_whatever_the_checkouts_umask_the_images_user_can_read_what_is_copied_in():
    steps = (ROOT / "Dockerfile").read_text().split("\nFROM ")[1:]
    copying = [stage for stage in steps if re.search(r"^COPY (?!--from)", stage, re.MULTILINE)]
    assert copying
    assert all("chmod -R a+rX" in stage.rpartition("\nCOPY ")[2] for stage in copying)
