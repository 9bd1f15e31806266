"""The site's own processes, on a database that nobody else uses."""

import os
import secrets
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self

from tests.support.stack.kept import digest_of, kept
from tests.support.stack.processes import ROOT, Process, answers, find_program, free_port
from tests.support.stack.proxy import Proxy
from tests.support.stack.stores import Postgres, Redis

KABALE = [sys.executable, "-m", "hosting.cli"]


def clean_environment() -> dict[str, str]:
    """Ours, without any setting of a site's. Compiling the source anew would cost each process a second."""
    ours = ("KABALE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTEST_", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "config.settings"}


def migrated_cluster() -> Path:
    """A stopped PostgreSQL's data, with the database "migrated". Each site copies it, since tests crash theirs."""

    def make(folder: Path) -> None:
        postgres = Postgres(durable=False)
        try:
            env = {"DATABASE_URL": postgres.start().create_database("migrated"), "KABALE_DATA_DIR": str(folder)}
            env |= {"KABALE_PRODUCTION": "off", "KABALE_SECRET_KEY": secrets.token_hex(32)}
            migrate = [sys.executable, "-m", "django", "migrate", "--verbosity", "0", "--skip-checks"]
            subprocess.run(migrate, env=clean_environment() | env, cwd=ROOT, check=True)
            postgres.stop()
            shutil.copytree(postgres.data, folder / "cluster")
        finally:
            postgres.remove()

    version = subprocess.check_output([find_program("initdb"), "--version"], text=True)
    schema = digest_of("*/migrations/*.py", "*/*/migrations/*.py", "tests/support/stack/stores.py")
    return kept("postgres", [version, schema], make) / "cluster"


class Site:
    """`with Site() as site` gives a migrated site on SQLite with a full stock of dailies, and no process running yet.

    It speaks plain HTTP and has no rate limits, unless `settings` (environment variables) say otherwise.
    """

    _EARLIER = "datetime(started_at, '-2 minutes')"

    def __init__(self, **settings: str) -> None:
        self._settings = settings
        self._endings = ExitStack()
        self.kabale = KABALE
        self.processes: list[Process] = []

    def __enter__(self) -> Self:
        with ExitStack() as endings:
            self.folder = Path(tempfile.mkdtemp(prefix="kabale-stack-"))
            endings.callback(shutil.rmtree, self.folder, ignore_errors=True)
            self.env = clean_environment() | {
                "TMPDIR": str(self.folder),
                "KABALE_DATA_DIR": str(self.folder / "data"),
                "KABALE_PRODUCTION": "off",
                "KABALE_RATE_LIMITS": "off",
                "KABALE_PAST_DEALS": "0",
                "KABALE_PUZZLES": "0",
                **self._start_stores(endings),
                **self._settings,
            }
            self._prepare()
            self._endings = endings.pop_all()
        return self

    def __exit__(self, *failure: object) -> None:
        with self._endings:
            for process in self.processes:
                process.stop(signal.SIGKILL)

    def serve(self, wait: bool = True, **settings: str) -> Process:
        """HTTP and WebSockets in one process. Its address is `.url`."""
        return self._listening(["serve"], wait, settings)

    def launch(self, name: str, argv: Sequence[object], settings: dict[str, str], **options: Any) -> Process:
        """Any program in the site's environment, not yet started. It ends with the site."""
        log = self.folder / f"{name}-{len(self.processes)}.log"
        process = Process(argv, log, **self._surroundings(argv[0], settings) | options)
        self.processes.append(process)
        return process

    def manage(self, *arguments: str, **settings: str) -> str:
        return self.run(*self.kabale, "manage", *arguments, **settings)

    def python(self, code: str, **settings: str) -> str:
        """What `code` prints when run with Django set up."""
        return self.run(sys.executable, "-c", f"import django; django.setup()\n{code}", **settings)

    def run(self, *argv: str, **settings: str) -> str:
        done = subprocess.run(
            argv, capture_output=True, text=True, check=False, **self._surroundings(argv[0], settings)
        )
        if done.returncode:
            raise RuntimeError(f"{argv} failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
        return str(done.stdout)

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with closing(sqlite3.connect(self.folder / "data/kabale.sqlite3", timeout=60)) as database, database:
            return database.execute(sql.replace("%s", "?"), values).fetchall()

    def let_players_think(self) -> None:
        """Moves the start of each daily without a move two minutes back, so that a quick win is not set aside."""
        untouched = "ranked AND status = 'playing' AND log = ''"
        self.query(f"UPDATE games_attempt SET started_at = {self._EARLIER} WHERE {untouched}")

    def solution(self, game: str, day: str) -> list[str]:
        """A winning log for a daily."""
        [(log,)] = self.query("SELECT solution FROM games_daily WHERE game = %s AND day = %s", game, day)
        return str(log).split()

    def _surroundings(self, program: object, settings: dict[str, str]) -> dict[str, Any]:
        """Popen's options for that program."""
        return {"env": self.env | settings, "cwd": ROOT}

    def _start_stores(self, endings: ExitStack) -> dict[str, str]:
        """Gives the settings that lead to them."""
        return {}

    def _prepare(self) -> None:
        self.run(sys.executable, "-m", "tests.support.stack.stock")

    def _listening(self, command: Sequence[object], wait: bool, settings: dict[str, str]) -> Process:
        port = free_port()
        argv, probe = [*self.kabale, *command, "--port", port], f"http://127.0.0.1:{port}/healthz"
        return self.launch("web", argv, settings, ready=lambda: answers(probe), port=port).start(wait)


class Stack(Site):
    """The same on a PostgreSQL and a Redis of its own, where each of production's processes can be started."""

    template = "migrated"
    _EARLIER = "started_at - interval '2 minutes'"

    def __init__(self, durable: bool = True, **settings: str) -> None:
        super().__init__(**settings)
        self._durable = durable

    def web(self, processes: int = 1, wait: bool = True, **settings: str) -> Process:
        """HTTP alone, as production serves it."""
        return self._listening(["run", "web", "--processes", processes], wait, settings)

    def sockets(self, wait: bool = True, **settings: str) -> Process:
        return self._listening(["run", "sockets"], wait, settings)

    def worker(self, **settings: str) -> Process:
        return self.launch("worker", [*self.kabale, "run", "worker"], settings).start()

    def beat(self, **settings: str) -> Process:
        return self.launch("beat", [*self.kabale, "run", "beat"], settings).start()

    def proxy(self, web: Process, sockets: Process) -> Proxy:
        """Production's proxy, with TLS, in front of these two. They need KABALE_PROXIES=1."""
        addresses = {"WEB_ADDRESS": f"127.0.0.1 {web.port}", "SOCKETS_ADDRESS": f"127.0.0.1 {sockets.port}"}
        proxy = Proxy(self.folder, ROOT / "deploy/Caddyfile", addresses)
        self.processes.append(proxy)
        return proxy.start()

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return self.postgres.query(sql, *values)

    def _start_stores(self, endings: ExitStack) -> dict[str, str]:
        self.redis, self.postgres = self._stores()
        endings.callback(self.postgres.remove)
        endings.callback(self.redis.stop, signal.SIGKILL)
        self.redis.start()
        self.postgres.start()
        return {
            "DATABASE_URL": self.postgres.create_database("kabale", self.template),
            "REDIS_URL": self.redis.url,
            "KABALE_SECRET_KEY": secrets.token_hex(32),
        }

    def _stores(self) -> tuple[Redis, Postgres]:
        return Redis(self.folder), Postgres(durable=self._durable, copy_of=migrated_cluster())
