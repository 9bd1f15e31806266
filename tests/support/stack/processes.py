"""Starting, measuring and ending a process."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

T = TypeVar("T")
ROOT = Path(__file__).resolve().parents[3]
PATIENCE_SECONDS = 180


class MissingProgramError(Exception):
    pass


def find_program(name: str) -> str:
    # Debian keeps PostgreSQL's programs off the PATH.
    hidden = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    if found := shutil.which(name) or (hidden and str(hidden[-1])):
        return found
    raise MissingProgramError(f"{name} is not installed")


def unprivileged() -> dict[str, Any]:
    """Popen's options for a user who is not root: `nobody`, or we ourselves."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def hand_over(folder: Path) -> None:
    """Gives the folder and all in it to that user."""
    if owner := unprivileged():
        for path in (folder, *folder.rglob("*")):
            with suppress(FileNotFoundError):
                os.chown(path, owner["user"], owner["group"], follow_symlinks=False)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(condition: Callable[[], T | None], what: str = "", seconds: float = PATIENCE_SECONDS) -> T:
    began = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"waited {seconds} s in vain for {what or condition}")
        time.sleep(min(0.02 + waited / 10, 1))  # asking often would cost more than what is waited for
    return result


def answers(url: str) -> bool:
    with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=10):
        return True
    return False


class Process:
    """A program that can be stopped, killed or frozen, and started again. Its output goes to `log_file`."""

    def __init__(
        self,
        argv: Sequence[object],
        log_file: Path,
        env: Mapping[str, str] | None = None,
        ready: Callable[[], object] = lambda: True,
        port: int = 0,
        **popen: Any,
    ) -> None:
        self.argv, self.log_file, self.env, self.port = [str(word) for word in argv], log_file, env, port
        self.url = f"http://127.0.0.1:{port}"
        self._ready, self._options = ready, {"cwd": ROOT, **popen}
        self._popen: subprocess.Popen[bytes] | None = None

    def start(self, wait: bool = True) -> Self:
        with self.log_file.open("ab") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._popen = subprocess.Popen(self.argv, env=self.env, process_group=0, **streams, **self._options)
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self) -> Self:
        wait_until(lambda: not self.running or self._ready(), " ".join(self.argv))
        if not self.running:
            raise RuntimeError(f"{' '.join(self.argv)} has ended:\n{self.log[-4000:]}")
        return self

    @property
    def pid(self) -> int:
        assert self._popen
        return self._popen.pid

    @property
    def running(self) -> bool:
        return self._popen is not None and self._popen.poll() is None

    @property
    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    def wait(self, seconds: float = PATIENCE_SECONDS) -> int:
        assert self._popen
        return self._popen.wait(seconds)

    def family(self) -> list[Any]:
        """The process and its descendants, as psutil's."""
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return self._total(lambda member: sum(member.cpu_times()[:4]))

    def memory_bytes(self) -> float:
        return self._total(lambda member: member.memory_info().rss)

    def kill(self) -> None:
        """`kill -9` of this process alone."""
        os.kill(self.pid, signal.SIGKILL)
        self.wait()

    def freeze(self) -> None:
        os.kill(self.pid, signal.SIGSTOP)

    def thaw(self) -> None:
        os.kill(self.pid, signal.SIGCONT)

    def stop(self, how: int = signal.SIGTERM, seconds: float = 15) -> None:
        if not self.running:
            return
        family = self.family()
        self.thaw()
        os.kill(self.pid, how)
        with suppress(subprocess.TimeoutExpired):
            self.wait(seconds)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.wait()

    def _total(self, measure: Callable[[Any], float]) -> float:
        total = 0.0
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                total += measure(member)
        return total
