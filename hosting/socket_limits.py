"""What every WebSocket passes first: a rate limit for the address and a cap for the process."""

import asyncio
from typing import Any

from django.conf import settings

from kabale import metrics
from kabale.live import refuse
from kabale.refusals import RefusalError, too_busy
from kabale.throttle import count_or_refuse, forwarded_address


class SocketLimits:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._open = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            if settings.KABALE_RATE_LIMITS:
                await asyncio.to_thread(count_or_refuse, "socket", None, _client_address(scope))
            if self._open >= settings.KABALE_MAX_SOCKETS:
                raise too_busy(retry_after=10)
        except RefusalError as refusal:
            metrics.REFUSALS.labels("(socket)", refusal.status).inc()
            await receive()
            await refuse(scope, send, refusal)
            return
        self._open += 1
        metrics.SOCKETS.inc()
        try:
            await self._application(scope, receive, send)
        finally:
            self._open -= 1
            metrics.SOCKETS.dec()


def _client_address(scope: Any) -> str:
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    return forwarded_address((scope.get("client") or [""])[0], forwarded.decode("latin1"))
