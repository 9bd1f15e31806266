"""What docker-compose.yml promises. test_deployment.py runs it."""

import json
import os
import re
import shutil
import subprocess

import pytest
import yaml

from hosting.servers import KEEP_ALIVE_SECONDS
from tests.support.compose import OURS, SECRETS, filled_in_env_file, services_given
from tests.support.services import skipping_if_missing
from tests.support.stack.processes import ROOT, find_program


def compose_config(folder, env_file):
    with skipping_if_missing():
        program = find_program("docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in env_file.items()))
    return subprocess.run(
        [program, "config"], cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True
    )


def test_compose_accepts_the_file_and_hands_every_setting_to_the_site(tmp_path):
    env_file = filled_in_env_file(KABALE_SITE_NAME="Kortklubben")
    done = compose_config(tmp_path, env_file)
    assert done.returncode == 0, done.stderr
    services, as_the_tests_read_it = yaml.safe_load(done.stdout)["services"], services_given(env_file)
    for name in OURS:
        assert services[name]["command"] == as_the_tests_read_it[name]["command"]
        assert services[name]["environment"] == env_file | as_the_tests_read_it[name]["environment"]


@pytest.mark.parametrize("name", [*SECRETS, "KABALE_HOSTS"])
def test_compose_has_no_default_for_a_secret_or_the_host(tmp_path, name):
    done = compose_config(tmp_path, filled_in_env_file(**{name: ""}))
    assert done.returncode != 0
    assert ".env" in done.stderr


def test_only_the_proxy_is_published_and_all_wait_for_one_migration():
    services = services_given(filled_in_env_file())
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["prepare"]
    for name in OURS:
        assert services[name]["depends_on"]["prepare"] == {"condition": "service_completed_successfully"}


def caddys_config(hosts):
    """What the proxy's own command makes of the Caddyfile."""
    with skipping_if_missing():
        find_program("caddy")
    proxy = services_given(filled_in_env_file(KABALE_HOSTS=hosts))["proxy"]
    argv = [word.replace("caddy run", "caddy adapt").replace("/etc/caddy", "deploy") for word in proxy["command"]]
    env = {"PATH": os.environ["PATH"], "KABALE_HOSTS": hosts, "CADDY_BUFFERING": "flush_interval 0"}  # any Caddy has it
    return subprocess.run(argv, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.parametrize("hosts", ["a.test b.test", "a.test,b.test", " a.test, b.test,", ".a.test,a.test,b.test"])
def test_the_proxy_takes_the_hosts_in_every_form_that_the_site_does(hosts):
    [server] = json.loads(caddys_config(hosts))["apps"]["http"]["servers"].values()
    assert [route["match"] for route in server["routes"]] == [[{"host": ["a.test", "b.test"]}]]


def test_the_proxy_drops_an_idle_connection_before_either_server_does():
    [nanoseconds] = set(re.findall(r'"idle_timeout":(\d+)', caddys_config("a.test")))
    assert int(nanoseconds) / 1e9 < KEEP_ALIVE_SECONDS


def test_the_proxy_alone_is_on_a_network_with_ipv6():
    file = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    [with_ipv6] = [name for name, network in file["networks"].items() if network.get("enable_ipv6")]
    joined = {name: service["networks"] for name, service in file["services"].items() if "networks" in service}
    assert joined == {"proxy": ["default", with_ipv6]}


def test_no_service_runs_as_root():
    stages = {stage.split()[2]: stage for stage in (ROOT / "Dockerfile").read_text().split("\nFROM ")[1:]}
    for service in services_given(filled_in_env_file()).values():
        user = service.get("user") or stages[service["build"]["target"]].partition("\nUSER ")[2].split()[0]
        assert user.partition(":")[0] not in ("root", "0")
