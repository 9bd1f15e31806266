"""Caddy on loopback, with a certificate for `localhost` from an authority of its own."""

import os
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from socket import create_connection

from tests.support.stack.processes import Process, find_program, free_port


class Proxy(Process):
    """Runs one of our Caddyfiles with `settings` as its environment. Clients trust it by `authority` or `trust()`."""

    def __init__(self, folder: Path, caddyfile: Path, settings: dict[str, str]) -> None:
        caddy, port, self.http_port = find_program("caddy"), free_port(), free_port()
        home = folder / f"caddy-{port}"
        options = ["local_certs", "default_bind 127.0.0.1", f"http_port {self.http_port}", f"https_port {port}"]
        env = {**os.environ, **settings, "KABALE_HOSTS": "localhost", "CADDY_OPTIONS": "\n".join(options)}
        env |= dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(home))
        if _version(caddy) < (2, 6, 3):
            env.setdefault("CADDY_BUFFERING", "buffer_requests")
        argv = [caddy, "run", "--adapter", "caddyfile", "--config", caddyfile]
        super().__init__(argv, home.with_suffix(".log"), env, self._answers, port=port)
        self.url = f"https://localhost:{port}"
        self.authority = home / "caddy/pki/authorities/local/root.crt"

    def trust(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.authority)

    def _answers(self) -> bool:
        with suppress(OSError), create_connection(("127.0.0.1", self.port), timeout=10) as plain:
            self.trust().wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False


def _version(caddy: str) -> tuple[int, ...]:
    told = subprocess.run([caddy, "version"], capture_output=True, text=True, check=True).stdout
    return tuple(int(part) for part in told.split()[0].lstrip("v").split(".") if part.isdecimal())
