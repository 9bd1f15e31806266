"""The site's own processes, on a database and a Redis that nobody else uses."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from benchmarks.stack.processes import ROOT, Process, answers, free_port
from benchmarks.stack.stores import Postgres, Redis

KABALE = [sys.executable, "-m", "config.cli"]


def clean_environment() -> dict[str, str]:
    """Ours, without any setting of a site's."""
    ours = ("KABALE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTEST_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "config.settings"}


class Stack:
    """`with Stack() as stack` gives a migrated site with a full stock of dailies, and no process of it running yet.

    It speaks plain HTTP and has no rate limits, unless `settings` (environment variables) say otherwise.
    """

    def __init__(self, durable: bool = True, **settings: str) -> None:
        self._durable, self._settings = durable, settings
        self._endings = ExitStack()
        self.processes: list[Process] = []

    def __enter__(self) -> Self:
        with ExitStack() as endings:
            self.folder = Path(tempfile.mkdtemp(prefix="kabale-stack-"))
            endings.callback(shutil.rmtree, self.folder, ignore_errors=True)
            self.redis, self.postgres = self._stores()
            endings.callback(self.postgres.remove)
            endings.callback(self.redis.stop, signal.SIGKILL)
            self.redis.start()
            self.postgres.start()
            self.env = clean_environment() | {
                "DATABASE_URL": self.postgres.create_database("kabale"),
                "REDIS_URL": self.redis.url,
                "TMPDIR": str(self.folder),
                "KABALE_DATA_DIR": str(self.folder / "data"),
                "KABALE_PRODUCTION": "off",
                "KABALE_RATE_LIMITS": "off",
                "KABALE_SECRET_KEY": secrets.token_hex(32),
                **self._settings,
            }
            self.run(sys.executable, "-m", "benchmarks.stack.stock")
            self._endings = endings.pop_all()
        return self

    def __exit__(self, *failure: object) -> None:
        with self._endings:
            for process in self.processes:
                process.stop(signal.SIGKILL)

    def serve(self, wait: bool = True, **settings: str) -> Process:
        """HTTP and WebSockets in one process. Its address is `.url`."""
        return self._listening(["serve"], wait, settings)

    def web(self, processes: int = 1, wait: bool = True, **settings: str) -> Process:
        """HTTP alone, as production serves it."""
        return self._listening(["run", "web", "--processes", processes], wait, settings)

    def sockets(self, wait: bool = True, **settings: str) -> Process:
        return self._listening(["run", "sockets"], wait, settings)

    def worker(self, **settings: str) -> Process:
        return self.launch("worker", [*KABALE, "run", "worker"], settings).start()

    def beat(self, **settings: str) -> Process:
        return self.launch("beat", [*KABALE, "run", "beat"], settings).start()

    def launch(self, name: str, argv: Sequence[object], settings: dict[str, str], **options: Any) -> Process:
        """Any program in the site's environment, not yet started. It ends with the stack."""
        process = Process(argv, self.folder / f"{name}-{len(self.processes)}.log", self.env | settings, **options)
        self.processes.append(process)
        return process

    def manage(self, *arguments: str, **settings: str) -> str:
        return self.run(*KABALE, "manage", *arguments, **settings)

    def python(self, code: str, **settings: str) -> str:
        """What `code` prints when run with Django set up."""
        return self.run(sys.executable, "-c", f"import django; django.setup()\n{code}", **settings)

    def run(self, *argv: str, **settings: str) -> str:
        done = subprocess.run(argv, env=self.env | settings, cwd=ROOT, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{argv} failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
        return done.stdout

    def solution(self, game: str, day: str) -> list[str]:
        """A winning log for a daily."""
        [(log,)] = self.postgres.query("SELECT solution FROM games_daily WHERE game = %s AND day = %s", game, day)
        return str(log).split()

    def _stores(self) -> tuple[Redis, Postgres]:
        return Redis(self.folder), Postgres(durable=self._durable)

    def _listening(self, command: Sequence[object], wait: bool, settings: dict[str, str]) -> Process:
        port = free_port()
        argv, probe = [*KABALE, *command, "--port", port], f"http://127.0.0.1:{port}/healthz"
        return self.launch("web", argv, settings, ready=lambda: answers(probe), port=port).start(wait)
