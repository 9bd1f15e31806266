"""uvicorn's WebSocket protocol with a short cut for broadcasts: a text is framed once, for all who get it."""

from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from kabale.live.watchers import SHORT_CUT


class BroadcastingProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if hasattr(self, "scope"):  # it has none after a handshake that failed
            self.scope["state"][SHORT_CUT] = self._write_at_once

    def connection_lost(self, exc: Exception | None) -> None:
        """Cuts two cycles of references. A socket lives long, and the collector seldom looks at what is old."""
        super().connection_lost(exc)
        self.conn.parser.close()
        if hasattr(self, "scope"):
            self.scope["state"].pop(SHORT_CUT, None)

    def _write_at_once(self, text: str) -> bool:
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_framed(text))
        return True


@lru_cache(maxsize=16)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
