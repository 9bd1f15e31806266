"""Django's WSGI handler under an ASGI server, at a fraction of the cost of Django's ASGI handler.

The event loop reads the request and writes the reply, so a slow client holds no thread.
"""

import asyncio
import io
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections

from hosting import outages
from hosting.admission import ARRIVED

THREADS = 64  # up to 48 of them may be waiting for a solver
MOST_WAITING = 1_000
BODY_SECONDS = 30

_T = TypeVar("_T")
Reply = tuple[int, list[tuple[str, str]], Iterable[bytes]]


class WSGIAdapter:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="http")
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read_body(receive)
        except (ConnectionError, TimeoutError):
            reply: Reply = 408, [("Connection", "close")], []
        else:
            reply = await self._answer(_environ(scope, body))
        status, headers, content = reply
        encoded = [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        if isinstance(content, list):
            await send({"type": "http.response.body", "body": b"".join(content)})
        else:
            await self._stream(content, send)

    async def _answer(self, environ: dict[str, Any]) -> Reply:
        if self._waiting >= MOST_WAITING:
            refusal = outages.busy(WSGIRequest(environ))
            return refusal.status_code, list(refusal.items()), [refusal.content]
        self._waiting += 1
        try:
            return await self._in_thread(self._call, environ)
        finally:
            self._waiting -= 1

    async def _stream(self, response: Any, send: Any) -> None:
        """`send` waits while the client is behind, so only a chunk or two are in memory."""
        chunks = iter(response)
        try:
            while (chunk := await self._in_thread(next, chunks, None)) is not None:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            await self._in_thread(response.close)

    async def _in_thread(self, function: Callable[..., _T], *args: Any) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *args)

    def _call(self, environ: dict[str, Any]) -> Reply:
        started: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            started[:] = int(status[:3]), headers

        content = joined_unless_streaming(self._application, environ, start_response)
        return started[0], started[1], content


def joined_unless_streaming(
    application: WSGIApplication, environ: dict[str, Any], start_response: Any
) -> Iterable[bytes]:
    """A server can send one piece without coming back to the thread for more. A stream must not use the database."""
    chunks = application(environ, start_response)
    if getattr(chunks, "streaming", False):
        close_old_connections()  # Django would keep this thread's until the client had read it all
        return chunks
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
