"""The least that can watch a board. A library's client would spend more on a message than the site does."""

import asyncio
import re
from collections.abc import Callable, Mapping
from typing import cast
from urllib.parse import urlsplit

from benchmarks.load.http_client import head_of

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_TOTAL = re.compile(rb'"total":(\d+)')
_UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}


class SocketClient(asyncio.Protocol):
    """It calls `on_listed(n)` once for each size that the board has reached, when a whole message shows it."""

    def __init__(self, known: int, on_listed: Callable[[int], None]) -> None:
        self.board, self.lost, self.received = b"", False, 0
        self._known, self._on_listed, self._unread = known, on_listed, b""
        self._accepted = asyncio.get_running_loop().create_future()

    async def open(self, url: str, headers: Mapping[str, str]) -> None:
        address, loop = urlsplit(url), asyncio.get_running_loop()
        transport, _ = await loop.create_connection(lambda: self, str(address.hostname), address.port or 80)
        transport.write(
            head_of("GET", url.partition(address.netloc)[2], {"Host": address.netloc, **_UPGRADE, **headers})
        )
        if not (reply := await asyncio.wait_for(self._accepted, 60)).startswith(b"HTTP/1.1 101"):
            raise RuntimeError(f"A socket was refused: {reply[:100]!r}")

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        data = self._unread + data
        if not self._accepted.done() and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            self._accepted.set_result(head)
        while self._accepted.done() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._on_frame(data[0], data[start:end])
            data = data[end:]
        self._unread = data

    def _on_frame(self, kind: int, content: bytes) -> None:
        if kind == _PING:
            self._transport.write(bytes([_PONG, 0x80 | len(content), 0, 0, 0, 0]) + content)  # masked with zeros
        elif kind == _TEXT and (total := _TOTAL.search(content)):
            self.board = content
            while self._known < int(total[1]):
                self._known += 1
                self._on_listed(self._known)
        else:
            self.close()
