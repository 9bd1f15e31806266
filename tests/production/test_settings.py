"""A wrong or unsafe setting stops the command with one sentence that names it."""

import re
import socket
import subprocess

import pytest

from kabale.throttle import PER_MINUTE, PLAYERS_TO_AN_ADDRESS
from tests.support.stack.processes import ROOT, free_port
from tests.support.stack.site import KABALE, clean_environment

MANUAL = (ROOT / "docs/hosting.md").read_text()
SAFE = {"KABALE_SECRET_KEY": "0123456789" * 5, "KABALE_HOSTS": "kabale.example.org"}


def refusal(folder, *arguments, **settings):
    env = clean_environment() | {"KABALE_DATA_DIR": str(folder)} | settings
    done = subprocess.run([*KABALE, *arguments], env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, ["KABALE_SECRET_KEY", "KABALE_HOSTS"]),
        ({"KABALE_PRODUCTION": ""}, ["KABALE_SECRET_KEY", "KABALE_HOSTS"]),
        (SAFE | {"KABALE_SECRET_KEY": "too-short"}, ["KABALE_SECRET_KEY"]),
        (SAFE | {"KABALE_SECRET_KEY": "a" * 64, "KABALE_HOSTS": "*"}, ["KABALE_SECRET_KEY", "KABALE_HOSTS"]),
        (SAFE | {"KABALE_DEBUG": "on"}, ["KABALE_DEBUG"]),
        (SAFE, ["DATABASE_URL", "REDIS_URL"]),
    ],
)
def test_production_refuses_to_start_unsafely(tmp_path, settings, named):
    assert re.findall(r"[A-Z]+_[A-Z_]+", refusal(tmp_path, "run", "web", "--port", "0", **settings)) == named


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://kabale:hunter2@127.0.0.1/kabale"),
        ("DATABASE_URL", "postgresql://kabale:hunter2/x@127.0.0.1/kabale"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2/x@127.0.0.1:6379/0"),
        ("KABALE_HOSTS", "https://kabale.example.org"),
        ("KABALE_TIME_ZONE", "Europe/Aarhus"),
        ("KABALE_RATE_LIMITS", "maybe"),
        ("KABALE_PROXIES", "-1"),
    ],
)
def test_a_wrong_value_is_named_without_its_password(tmp_path, name, value):
    line = refusal(tmp_path, "serve", "--port", "0", **{name: value})
    assert line.startswith(f"kabale: {name} ")
    assert "hunter2" not in line


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["backup", "site.gz"], ["restore", "site.gz"]])
@pytest.mark.parametrize(("query", "cause"), [("", "Connection refused"), ("?colour=red", '"colour"')])
def test_a_database_that_cannot_be_reached_is_named_with_the_cause(tmp_path, monkeypatch, command, query, cause):
    monkeypatch.chdir(tmp_path)
    line = refusal(tmp_path, *command, DATABASE_URL=f"postgresql://kabale:hunter2@127.0.0.1:{free_port()}/site{query}")
    assert line.startswith("kabale: The database of DATABASE_URL cannot be used: ")
    assert cause in line
    assert "hunter2" not in line


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"{tmp_path}/file/site cannot be made" in refusal(tmp_path / "file/site", "serve", "--port", "0")


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"127.0.0.1:{port}: Address already in use" in refusal(tmp_path, "serve", "--port", port)


def test_the_manual_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "config/settings").glob("*.py"))
    names = set(re.findall(r'\("([A-Z]+_[A-Z_]+)"', source)) - {"HTTP_X_FORWARDED_PROTO"}
    assert len(names) > 20
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()


@pytest.mark.parametrize(("action", "most"), PER_MINUTE.items())
def test_the_manual_gives_each_rate_limit(action, most):
    player, address = re.search(rf"^\| `{action}`.*?\|(.*)\|(.*)\|$", MANUAL, re.MULTILINE).groups()
    assert (player + address).strip()
    assert player.strip() in ("", str(most))
    assert address.strip() in ("", str(most * PLAYERS_TO_AN_ADDRESS))
