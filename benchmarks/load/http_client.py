"""One kept HTTP connection. A library's client would spend a third as much on a move as the site does."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple, cast
from urllib.parse import urlsplit

from httptools import HttpResponseParser


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]  # with names in lower case
    content: bytes
    traffic: int  # bytes both ways, with the headers


class HttpConnection(asyncio.Protocol):
    """It carries one request at a time."""

    def __init__(self, host: str) -> None:
        self._host, self._parser = host, HttpResponseParser(self)
        self._answer: asyncio.Future[Answer] | None = None

    @classmethod
    async def to(cls, url: str) -> "HttpConnection":
        address, loop = urlsplit(url), asyncio.get_running_loop()
        return (await loop.create_connection(lambda: cls(address.netloc), str(address.hostname), address.port or 80))[1]

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    def ask(self, method: str, path: str, headers: Mapping[str, str], body: bytes) -> asyncio.Future[Answer]:
        self._answer = asyncio.get_running_loop().create_future()
        self._headers: list[tuple[str, str]] = []
        self._content = b""
        request = head_of(method, path, {"Host": self._host, "Content-Length": len(body), **headers}) + body
        self._traffic = len(request)
        self._transport.write(request)
        return self._answer

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        del self._parser  # it refers back to this, and the collector is off while players are timed
        if self._answer and not self._answer.done():
            self._answer.set_exception(exc or ConnectionResetError("The site hung up."))

    def data_received(self, data: bytes) -> None:
        self._traffic += len(data)
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers.append((name.decode().lower(), value.decode()))

    def on_body(self, body: bytes) -> None:
        self._content += body

    def on_message_complete(self) -> None:
        if not self._parser.should_keep_alive():
            self.close()
        if self._answer and not self._answer.done():
            self._answer.set_result(Answer(self._parser.get_status_code(), self._headers, self._content, self._traffic))


def head_of(method: str, path: str, headers: Mapping[str, object]) -> bytes:
    lines = [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode()
