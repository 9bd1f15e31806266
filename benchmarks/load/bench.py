"""What every section works with: the stack, the scale, accounts to play with, and the rows of the table."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tests.support.stack import Process, Stack, free_port
from tests.support.stack.processes import answers

GAME = "fan"

Cookies = dict[str, str]


class Row(NamedTuple):
    what: str
    measured: str
    goal: str = ""
    met: bool | None = None


@dataclass
class Cpu:
    """Seconds spent by one server, and by PostgreSQL and Redis meanwhile, on `units` pieces of work."""

    server: float = 0
    stores: float = 0
    units: int = 0

    @property
    def ms(self) -> float:
        return 1000 * self.server / self.units

    @property
    def ms_with_stores(self) -> float:
        return 1000 * (self.server + self.stores) / self.units

    def beside(self, other: "Cpu") -> str:
        with_stores = _ratio(self.ms_with_stores, other.ms_with_stores)
        return f"{_ratio(self.ms, other.ms)}; with PostgreSQL and Redis, {with_stores}"


def _ratio(ms: float, other: float) -> str:
    digits = 2 if other < 100 else 0
    return f"{ms:,.{digits}f} ms against {other:,.{digits}f} ms ({ms / other:.2f}×)"


class Bench:
    def __init__(self, stack: Stack, scale: float) -> None:
        self.stack, self._scale, self._batches = stack, scale, count()
        [(day,)] = stack.postgres.query("SELECT min(day) FROM games_daily")
        self.day = str(day)
        self.board = f"/leaderboards/{GAME}/{day}"
        self.solution = stack.solution(GAME, self.day)

    def scaled(self, number: int, least: int = 1) -> int:
        return max(least, round(number * self._scale))

    def accounts(self, number: int) -> dict[str, Cookies]:
        """New ones, by name. Each is signed in by its cookies, or can sign in by its name."""
        accounts: dict[str, Cookies] = json.loads(self.fill("print_accounts", number))
        return accounts

    def fill(self, function: str, *arguments: object) -> str:
        """Calls a function of `filling`, with a prefix for names that no other call has."""
        call = f"filling.{function}('player{next(self._batches)}n', *{arguments!r})"
        return self.stack.python(f"from benchmarks.load import filling; {call}")

    def board_socket(self, sockets: Process) -> str:
        return f"{sockets.url}/ws{self.board}"

    def baseline(self) -> Process:
        """On the same server as our sockets, and like them without compression."""
        port = free_port()
        argv = [sys.executable, "-m", "uvicorn", "benchmarks.load.baseline:application", "--port", port]
        argv += ["--log-level", "warning", "--lifespan", "off", "--ws-per-message-deflate", "false"]
        argv += ["--timeout-keep-alive", 75]
        probe = f"http://127.0.0.1:{port}/api/v1/ready"
        return self.stack.launch("baseline", argv, {}, ready=lambda: answers(probe), port=port).start()

    @contextmanager
    def metering(self, server: Process, cpu: Cpu, units: int) -> Iterator[None]:
        stores = self.stack.postgres, self.stack.redis
        cpu.server -= server.cpu_seconds()
        cpu.stores -= sum(store.cpu_seconds() for store in stores)
        yield
        cpu.server += server.cpu_seconds()
        cpu.stores += sum(store.cpu_seconds() for store in stores)
        cpu.units += units

    def stop_site(self) -> None:
        for process in self.stack.processes:
            process.stop()
