"""The ASGI side: who may open a socket, and its life from handshake to close."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from kabale.live.feeds import Admission
from kabale.live.rooms import watching
from kabale.live.threads import ADMITTING, in_thread
from kabale.live.watchers import CLOSE_NOT_FOUND, SHORT_CUT, Event, Send, Watcher
from kabale.refusals import RefusalError, bad_request, not_found, too_busy

logger = logging.getLogger(__name__)

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]

READMIT_SECONDS = 300.0  # so that a socket does not outlive its sign-in for long
MAX_MESSAGES = 100  # from a client, which has nothing to say
CLOSING_SECONDS = 2.0
CLOSE_TALKATIVE = 1008


class FeedSocket:
    """A route's application. `admit(request, **the route's arguments)` runs in a thread, and may query and refuse.

    The request is the handshake, without middleware: it has `GET`, `COOKIES`, `headers` and `scope`.
    """

    def __init__(self, admit: Callable[..., Admission]) -> None:
        self._admit = admit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        try:
            feed, player_id = await in_thread(ADMITTING, lambda: self._admission(scope))
        except RefusalError as refusal:
            await (_refuse_browser if _is_final_for_browser(scope, refusal) else refuse)(scope, send, refusal)
            return
        watcher = Watcher(player_id, scope.get("state", {}).get(SHORT_CUT))
        with suppress(OSError):  # the client has left
            await send({"type": "websocket.accept"})
            with watching(feed, watcher):
                await self._serve(scope, watcher, receive, send)
            if watcher.closed.done():
                async with asyncio.timeout(CLOSING_SECONDS):
                    await send({"type": "websocket.close", "code": watcher.closed.result()})

    async def _serve(self, scope: Scope, watcher: Watcher, receive: Receive, send: Send) -> None:
        tasks = [asyncio.create_task(_listen(watcher, receive)), asyncio.create_task(watcher.write(send))]
        endings: list[asyncio.Future[Any]] = [*tasks, watcher.closed]
        try:
            while not (await asyncio.wait(endings, timeout=READMIT_SECONDS, return_when=asyncio.FIRST_COMPLETED))[0]:
                try:
                    await in_thread(ADMITTING, lambda: self._admission(scope))
                except RefusalError as refusal:
                    watcher.turn_away(refusal)
        finally:
            for task in tasks:
                # Servers differ in what they raise for a socket that has gone, and none of it is news.
                if not task.cancel() and not task.cancelled():
                    task.exception()

    def _admission(self, scope: Scope) -> Admission:
        try:
            request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
            if not _from_this_site(request):
                raise RefusalError(403, "foreign_origin", _("Another site’s page cannot watch this one."))
            return self._admit(request, **scope["url_route"]["kwargs"])
        except (SuspiciousOperation, UnicodeError):
            raise bad_request() from None
        except DatabaseError as error:
            logger.warning("A socket was turned away, since the database does not answer (%s)", type(error).__name__)
            raise too_busy(retry_after=5) from None


async def no_such_socket(scope: Scope, receive: Receive, send: Send) -> None:
    """The last route. Without one, Channels raises an error for every unknown address."""
    await receive()
    await refuse(scope, send, not_found())


def _from_this_site(request: ASGIRequest) -> bool:
    """Only browsers send an Origin, and only they lend a player's cookies to another site's page."""
    host, origin = request.get_host().lower(), request.headers.get("Origin")
    if origin is None:
        return True
    try:
        address = urlsplit(origin.lower())
    except ValueError:
        return False
    default_port = ":443" if address.scheme == "https" else ":80"
    return address.netloc.removesuffix(default_port) == host.removesuffix(default_port)


async def _listen(watcher: Watcher, receive: Receive) -> None:
    for _message in range(MAX_MESSAGES + 1):
        if (await receive())["type"] == "websocket.disconnect":
            return
    watcher.close(CLOSE_TALKATIVE)


def _is_final_for_browser(scope: Scope, refusal: RefusalError) -> bool:
    return refusal.status == 404 and any(name == b"origin" for name, _value in scope["headers"])


async def _refuse_browser(scope: Scope, send: Send, refusal: RefusalError) -> None:
    """A page is never told why a handshake failed, and would try again for ever. It is told a close code."""
    with suppress(OSError):
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.close", "code": CLOSE_NOT_FOUND})


async def refuse(scope: Scope, send: Send, refusal: RefusalError) -> None:
    """With the status and body that HTTP would give, where the server can; otherwise with its 403."""
    with suppress(OSError):
        if "websocket.http.response" not in (scope.get("extensions") or {}):
            await send({"type": "websocket.close", "code": 4000 + refusal.status})
            return
        response = refusal.response()
        headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
        await send({"type": "websocket.http.response.start", "status": refusal.status, "headers": headers})
        await send({"type": "websocket.http.response.body", "body": response.content})
