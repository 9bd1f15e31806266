"""PostgreSQL and Redis, from the programs installed."""

import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg
import redis

from tests.support.stack.processes import Process, find_program, free_port, hand_over, unprivileged


class Postgres(Process):
    """A cluster of its own, new or a copy of a stopped one's `data`. Root runs it as `nobody`."""

    def __init__(self, *options: str, durable: bool = True, copy_of: Path | None = None) -> None:
        initdb, port = Path(find_program("initdb")).resolve(), free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="kabale-postgres-"))
        self.data = data = self._folder / "data"
        owner: dict[str, Any] = {"cwd": self._folder, **unprivileged()}
        if copy_of:
            shutil.copytree(copy_of, data)
        hand_over(self._folder)
        if not copy_of:
            made = [initdb, "-D", data, "-U", "kabale", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
            subprocess.run([str(word) for word in made], check=True, capture_output=True, **owner)
        argv = [initdb.with_name("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", *options]
        super().__init__(
            argv if durable else [*argv, "-F"], self._folder / "log", None, self._answers, port=port, **owner
        )

    def url_of(self, database: str) -> str:
        return f"postgresql://kabale@127.0.0.1:{self.port}/{database}"

    def create_database(self, name: str, template: str = "template0") -> str:
        """Gives its address."""
        self.query(f'CREATE DATABASE "{name}" TEMPLATE "{template}"', database="postgres")
        return self.url_of(name)

    def query(self, sql: Any, *values: object, database: str = "kabale") -> list[tuple[Any, ...]]:
        with psycopg.connect(self.url_of(database), autocommit=True) as connection:
            cursor = connection.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else []

    def stop(self, how: int = signal.SIGINT, seconds: float = 60) -> None:
        """SIGINT is PostgreSQL's fast shutdown, and SIGQUIT is as good as a crash."""
        super().stop(how, seconds)

    def remove(self) -> None:
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError):
            return bool(self.query("SELECT 1", database="postgres"))
        return False


class Redis(Process):
    """It keeps nothing, so a restart wipes it."""

    def __init__(self, folder: Path, *options: str, password: str = "") -> None:
        port = free_port()
        argv = [find_program("redis-server"), "--save", "", *options, "--bind", "127.0.0.1", "--port", port]
        super().__init__(argv, folder / "redis.log", None, self._answers, port=port, cwd=folder)
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)

    def _answers(self) -> bool:
        with suppress(redis.RedisError):
            return bool(self.client.ping())
        return False
