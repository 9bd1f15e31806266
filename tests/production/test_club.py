"""The club's recipe in docs/hosting.md: the systemd units' own commands, as plain processes."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from string import Template

import pytest

from tests.support.faults import Crowd
from tests.support.remote import RemotePlayer
from tests.support.services import skipping_if_missing
from tests.support.stack import Proxy, free_port
from tests.support.stack.processes import ROOT, answers, find_program

UNITS = ROOT / "deploy/club"
BEHIND_A_PROXY = {
    "KABALE_PRODUCTION": "on",
    "KABALE_HOSTS": "localhost",
    "KABALE_SECRET_KEY": "club-" + "0123456789" * 5,
}


def installed_here(unit):
    return (UNITS / unit).read_text().replace("/opt/kabale/bin", str(Path(sys.executable).parent))


def service(site, unit, env_file, **options):
    text = installed_here(unit).replace("/var/lib/kabale", site.env["KABALE_DATA_DIR"])
    lines = dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))
    env = dict(word.split("=", 1) for word in shlex.split(lines["Environment"])) | env_file
    argv = [Template(word).substitute(env) for word in shlex.split(lines["ExecStart"])]
    return site.launch(unit, argv, env, cwd="/", **options)


@pytest.fixture
def start_site(embedded):
    started = []

    def start(**env_file):
        port = free_port()
        env_file |= {"LISTEN": "127.0.0.1", "PORT": str(port), "KABALE_RATE_LIMITS": "on"}
        started.append(
            service(
                embedded,
                "kabale.service",
                env_file,
                port=port,
                ready=lambda: answers(f"http://127.0.0.1:{port}/readyz"),
            )
        )
        return started[-1].start()

    yield start
    for process in started:
        process.stop()
        assert process.wait() == 0


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    with skipping_if_missing():
        analyze = find_program("systemd-analyze")
    for unit in UNITS.glob("kabale*"):
        (tmp_path / unit.name).write_text(installed_here(unit.name))
    done = subprocess.run([analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert done.returncode == 0
    assert "kabale" not in done.stderr


def test_a_phone_signs_up_and_wins_at_a_plain_lan_address_and_the_night_brings_a_backup(embedded, start_site):
    server = start_site()
    address = f"kabale.test:{server.port}"  # only said in the headers: the request goes to loopback
    phone = RemotePlayer(server, Host=address, Origin=f"http://{address}").sign_up()
    attempt = phone.start("fan")
    embedded.let_players_think()
    assert phone.play(attempt, *embedded.solution("fan", attempt["day"]))["status"] == "won"
    assert not any(cookie.secure for cookie in phone.http.cookies.jar)
    assert "Strict-Transport-Security" not in phone.http.get("/").headers

    folder = embedded.folder / "data/backups"
    folder.mkdir()
    earlier = [folder / f"kabale-202001{day:02}T043000Z.jsonl.gz" for day in range(1, 16)]
    for path in [*earlier, folder / "notes.txt"]:
        path.touch()
    backup = service(embedded, "kabale-backup.service", {}).start(wait=False)
    assert backup.wait() == 0
    assert set(folder.iterdir()) == {*earlier[2:], folder / "notes.txt", Path(backup.log.strip())}


def test_behind_the_clubs_own_proxy_it_is_served_over_tls(embedded, start_site, tmp_path):
    server = start_site(**BEHIND_A_PROXY)
    caddyfile = tmp_path / "Caddyfile"
    site = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    site = site.replace("kabale.example.org", "localhost").replace(":8000", f":{server.port}")
    caddyfile.write_text("{\nadmin off\nskip_install_trust\n{$CADDY_OPTIONS}\n}\n" + site)
    with skipping_if_missing():
        proxy = Proxy(tmp_path, caddyfile, {})
    embedded.processes.append(proxy)
    with Crowd(embedded, proxy.start(), size=1) as crowd:
        assert all(cookie.secure for cookie in crowd.players[0].http.cookies.jar)
