"""Django's WSGI handler under an ASGI server, at a fraction of the cost of Django's ASGI handler.

The event loop reads the whole request and writes the whole reply, so a slow client holds no thread.
"""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest

from config.running import outages
from config.running.gate import ARRIVED

THREADS = 32
MOST_WAITING = 1_000
BODY_SECONDS = 30

Reply = tuple[int, list[tuple[str, str]], bytes]


class Bridge:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="http")
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read_body(receive)
        except (ConnectionError, TimeoutError):
            reply: Reply = 408, [("Connection", "close")], b""
        else:
            reply = await self._answer(_environ(scope, body))
        status, headers, content = reply
        encoded = [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": content})

    async def _answer(self, environ: dict[str, Any]) -> Reply:
        if self._waiting >= MOST_WAITING:
            refusal = outages.busy(WSGIRequest(environ))
            return refusal.status_code, list(refusal.items()), refusal.content
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._call, environ)
        finally:
            self._waiting -= 1

    def _call(self, environ: dict[str, Any]) -> Reply:
        started: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            started[:] = int(status[:3]), headers

        [content] = whole_reply(self._application, environ, start_response)
        return started[0], started[1], content


def whole_reply(application: WSGIApplication, environ: dict[str, Any], start_response: Any) -> list[bytes]:
    """In one piece, which a server can send without coming back to the thread for more."""
    chunks = application(environ, start_response)
    try:
        return [b"".join(chunks)]
    finally:
        if hasattr(chunks, "close"):
            chunks.close()


async def _read_body(receive: Any) -> bytes:
    """Stops just past the limit, which is enough for Django to refuse it."""
    body, more = bytearray(), True
    while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        more = message.get("more_body", False)
    return bytes(body)


def _environ(scope: Any, body: bytes) -> dict[str, Any]:
    # `X_Forwarded_For` would otherwise pass for `X-Forwarded-For`.
    headers = [header for header in scope["headers"] if b"_" not in header[0]]
    stream: Any = io.BytesIO(body)
    plain: Any = {**scope, "headers": headers, "query_string": b""}
    return {
        **build_environ(plain, stream),
        "QUERY_STRING": scope["query_string"].decode("latin1"),
        "CONTENT_LENGTH": str(len(body)),
        ARRIVED: time.monotonic(),
    }
