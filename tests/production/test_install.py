"""The package as pip installs it: built from a source archive, and started from another folder."""

import re
import subprocess
import sys

import pytest

from benchmarks.stack import Process, free_port, wait_until
from benchmarks.stack.processes import ROOT, answers
from benchmarks.stack.site import clean_environment
from tests.support.remote import RemotePlayer

PACKAGES = ("accounts", "config", "games", "kabale", "leaderboards")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of the package alone. Its dependencies are this environment's, so nothing is fetched."""
    folder = tmp_path_factory.mktemp("install")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--target", folder / "site", wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return folder / "site"


def test_the_package_has_every_file_of_the_apps(installed):
    source = {path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.*")}
    assert [path for path in source if path.suffix != ".pyc" and not (installed / path).exists()] == []


def test_installed_it_serves_pages_static_files_and_danish_from_any_folder(installed, tmp_path):
    port = free_port()
    env = clean_environment() | {"PYTHONPATH": str(installed), "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    env |= {"KABALE_GAMES": "fan"}
    del env["DJANGO_SETTINGS_MODULE"]
    kabale, probe = installed / "bin/kabale", f"http://127.0.0.1:{port}/readyz"
    server = Process(
        [kabale, "serve", "--port", port], tmp_path / "log", env, lambda: answers(probe), port, cwd=tmp_path
    )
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
    where = [kabale, "manage", "shell", "--no-imports", "-c", "import games; print(games.__file__)"]
    assert subprocess.check_output(where, env=env, cwd=tmp_path, text=True).startswith(str(installed))
