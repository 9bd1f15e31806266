"""A player's browser: one kept connection and its cookies. It is light enough to share a machine with the site."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

import aiohttp

from benchmarks.load.http_client import HttpConnection

PASSWORD = "nine-hearts-on-ten-73"
NO_ANSWER = 0  # in place of a status
PATIENCE_SECONDS = 60


class Reply(NamedTuple):
    status: int
    content: bytes
    retry_after: str | None
    seconds: float

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 400

    def checked(self) -> Self:
        if not self.ok:
            raise RuntimeError(f"The site answered {self.status}: {self.content[:300]!r}")
        return self

    def json(self) -> Any:
        return json.loads(self.checked().content)


@dataclass
class Timings:
    """How long the good replies took, and how many there were of each other status."""

    seconds: list[float] = field(default_factory=list)
    errors: Counter[int] = field(default_factory=Counter)

    def note(self, reply: Reply) -> Reply:
        if reply.ok:
            self.seconds.append(reply.seconds)
        else:
            self.errors[reply.status] += 1
        return reply

    def ms(self, share: float) -> float:
        return 1000 * percentile(self.seconds, share)


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[ceil(share * len(ordered)) - 1] if ordered else float("nan")


class Browser:
    """Use it in `async with`. It adds the headers that a proxy would, so each browser has an address of its own."""

    def __init__(self, url: str, cookies: dict[str, str] | None = None) -> None:
        self.url, self.cookies, self.traffic = url, dict(cookies or {}), 0
        self._address = any_address()
        self._connection: HttpConnection | None = None
        self._sockets: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        self._hang_up()
        if self._sockets:
            await self._sockets.close()

    @property
    def headers(self) -> dict[str, str]:
        return headers_for(self.cookies, self._address)

    async def get(self, path: str) -> Reply:
        return await self.request("GET", f"/api/v1{path}")

    async def post(self, path: str, body: object = None) -> Reply:
        return await self.request("POST", f"/api/v1{path}", json.dumps(body or {}))

    async def sign_up(self, name: str) -> Reply:
        return await self._submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)

    async def sign_in(self, name: str) -> Reply:
        return await self._submit("/accounts/login/", login=name, password=PASSWORD)

    async def socket(self, url: str) -> aiohttp.ClientWebSocketResponse:
        """`url` is whole, since sockets have a process of their own. Pings are answered while it is being read."""
        self._sockets = self._sockets or aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS))
        return await self._sockets.ws_connect(url, headers=self.headers)

    async def request(self, method: str, path: str, body: str = "", kind: str = "application/json") -> Reply:
        began, headers = time.monotonic(), {**self.headers, "Content-Type": kind, "Accept-Encoding": "gzip"}
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if not (self._connection and self._connection.is_open):
                    self._connection = await HttpConnection.to(self.url)
                answer = await self._connection.ask(method, path, headers, body.encode())
        except OSError as error:
            self._hang_up()
            return Reply(NO_ANSWER, repr(error).encode(), None, time.monotonic() - began)
        self.traffic += answer.traffic
        for name, value in answer.headers:
            if name == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        return Reply(answer.status, answer.content, dict(answer.headers).get("retry-after"), time.monotonic() - began)

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()

    async def _submit(self, path: str, **fields: str) -> Reply:
        await self.get("/me")
        reply = await self.request("POST", path, urlencode(fields), "application/x-www-form-urlencoded")
        # A form that is refused comes back as a page.
        return reply._replace(status=400) if reply.status == 200 else reply


def any_address() -> str:
    return ".".join(map(str, [127, *random.randbytes(3)]))


def headers_for(cookies: dict[str, str], address: str) -> dict[str, str]:
    return {
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "X-CSRFToken": cookies.get("csrftoken", ""),
        "X-Forwarded-For": address,
        "X-Request-Start": f"t={time.time() * 1000:.0f}",
    }
