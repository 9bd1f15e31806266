"""docker-compose.yml's own commands, environment and health checks, as plain processes on loopback.

The commands come from an installed wheel, and run as a user who is not root.
"""

import re
import secrets
import subprocess
from pathlib import Path

import yaml
from dotenv import dotenv_values
from prometheus_client.parser import text_string_to_metric_families

from tests.support.installed import as_installed
from tests.support.remote import RemotePlayer
from tests.support.stack import Postgres, Redis, Stack, free_port
from tests.support.stack.processes import ROOT, answers, find_program, hand_over, unprivileged
from tests.support.stack.site import migrated_cluster

SECRETS = ("KABALE_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD")
OURS = ("web", "sockets", "worker", "beat")


def filled_in_env_file(**settings):
    """What an operator makes of .env.example."""
    chosen = {"KABALE_HOSTS": "localhost", **{name: secrets.token_hex(32) for name in SECRETS}}
    return {name: chosen[name] for name in dotenv_values(ROOT / ".env.example")} | settings


def services_given(env_file):
    def substituted(found):
        return "$" if found[0] == "$$" else env_file.get(found[1]) or {"-": found[3]}[found[2]]

    text = re.sub(r"\$\$|\$\{(\w+):([-?])(.*?)\}", substituted, (ROOT / "docker-compose.yml").read_text())
    return yaml.safe_load(text)["services"]


class Composed(Stack):
    """The whole site, running. `front` is the proxy, `running` has our own processes, and `settings` go in .env."""

    def __init__(self, installation, **settings):
        super().__init__()
        self.installation, self.kabale = installation, [str(installation.programs / "kabale")]
        self.env_file = filled_in_env_file(KABALE_METRICS_TOKEN=secrets.token_hex(16), **settings)
        self.services = services_given(self.env_file)
        self.ports = {"web": free_port(), "sockets": free_port()}

    def __enter__(self):
        super().__enter__()
        try:
            self.running = {name: self.service(name).start(wait=False) for name in OURS}
            for process in self.running.values():
                process.wait_until_ready()
            self.front = self.proxy(self.running["web"], self.running["sockets"])
        except BaseException:
            self.__exit__()
            raise
        return self

    def service(self, name, **settings):
        """Not yet started."""
        argv = self._installed(self._on_loopback(name, self.services[name]["command"]))
        port = self.ports.get(name, 0)
        return self.launch(
            name, argv, settings, port=port, ready=lambda: not port or answers(f"http://127.0.0.1:{port}/healthz")
        )

    def is_healthy(self, name):
        form, *words = self._on_loopback(name, self.services[name]["healthcheck"]["test"])
        argv = ["sh", "-c", *words] if form == "CMD-SHELL" else self._installed(words)
        surroundings = self._surroundings(argv[0], self.services[name]["environment"])
        return subprocess.run(argv, capture_output=True, **surroundings).returncode == 0

    def metrics(self):
        token = {"Authorization": f"Bearer {self.env_file['KABALE_METRICS_TOKEN']}"}
        return RemotePlayer(self.front).send("GET", "/metrics", headers=token).text

    def total(self, metric):
        """Over all processes and labels."""
        families = text_string_to_metric_families(self.metrics())
        return sum(sample.value for family in families for sample in family.samples if sample.name == metric)

    def logs(self):
        return "".join(process.log for process in [*self.processes, self.postgres, self.redis])

    def _prepare(self):
        super()._prepare()
        hand_over(self.folder)

    def _surroundings(self, program, settings):
        if Path(program).parent != self.installation.programs:
            return super()._surroundings(program, settings)
        env = as_installed(self.env) | {"HOME": str(self.folder)} | settings
        return {"env": env, "cwd": self.folder, **unprivileged()}

    def _stores(self):
        redis, postgres = (self.services[name]["command"][1:] for name in ("redis", "postgres"))
        return (
            Redis(self.folder, *redis, password=self.env_file["REDIS_PASSWORD"]),
            Postgres(*postgres, durable=False, copy_of=migrated_cluster()),
        )

    def _start_stores(self, endings):
        super()._start_stores(endings)
        self.ports |= {"postgres": self.postgres.port, "redis": self.redis.port}
        return {"KABALE_RATE_LIMITS": "on", **self.env_file} | {
            name: re.sub(r"@(postgres|redis):\d+", lambda found: f"@127.0.0.1:{self.ports[found[1]]}", value)
            for name, value in self.services["web"]["environment"].items()
        }

    def _on_loopback(self, name, words):
        port = str(self.ports.get(name))
        return [re.sub(r"\b(8000|5432|6379)\b", port, word).replace("0.0.0.0", "127.0.0.1") for word in words]

    def _installed(self, argv):
        beside_python = self.installation.programs / argv[0]
        return [str(beside_python) if beside_python.exists() else find_program(argv[0]), *argv[1:]]
