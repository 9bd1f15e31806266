"""Carries announcements between processes, over Channels' layer, from a thread that no request waits for."""

import asyncio
import atexit
import logging
import os
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import channel_layers
from django.db import transaction

logger = logging.getLogger(__name__)

EVERYTHING = "*"
GROUP = "live"
HEARTBEAT_SECONDS = 2.0
PATIENCE_SECONDS = 3.0
RETRY_SECONDS = 1.0
MAX_UNSENT = 10_000

Listener = Callable[[Collection[str]], None]


class Link:
    """A process has one subscription however many topics it watches, and none if it serves no socket."""

    def __init__(self) -> None:
        self._name = uuid4().hex
        self._state = threading.Condition()
        self._unsent: set[str] = set()
        self._sending = False
        self._listeners: tuple[Listener, ...] = ()
        self._wake: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None
        self._broken = False

    def publish(self, topics: Collection[str]) -> None:
        self._tell_listeners(topics)
        self._queue(topics)

    def listen(self, listener: Listener) -> None:
        with self._state:
            self._listeners += (listener,)
        self._queue(())

    def unlisten(self, listener: Listener) -> None:
        with self._state:
            self._listeners = tuple(other for other in self._listeners if other != listener)

    def drain(self) -> None:
        """Gives a command that is about to exit a moment to get its announcements out."""
        with self._state:
            self._state.wait_for(lambda: self._broken or not (self._unsent or self._sending), RETRY_SECONDS)

    def _tell_listeners(self, topics: Collection[str]) -> None:
        for listener in self._listeners:
            listener(topics)

    def _queue(self, topics: Collection[str]) -> None:
        with self._state:
            self._unsent.update(topics)
            if len(self._unsent) > MAX_UNSENT:
                self._unsent = {EVERYTHING}
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="live-link", daemon=True)
                self._thread.start()
            if self._wake:
                self._wake()

    def _run(self) -> None:
        while True:
            try:
                # A new loop and layer each time, since a layer that has timed out may never recover.
                asyncio.run(self._stay_connected(channel_layers.make_backend("default")))
            except Exception as error:
                if not self._broken:
                    logger.warning("The channel layer is away (%r). Sockets poll the database meanwhile.", error)
                self._broken = True
            self._tell_listeners([EVERYTHING])
            time.sleep(RETRY_SECONDS)

    async def _stay_connected(self, layer: Any) -> None:
        loop, work = asyncio.get_running_loop(), asyncio.Event()
        with self._state:
            self._wake = lambda: loop.call_soon_threadsafe(work.set)
        try:
            async with asyncio.TaskGroup() as tasks:
                subscribed = False
                while True:
                    work.clear()
                    if self._listeners and not subscribed:
                        tasks.create_task(self._receive(layer))
                        subscribed = True
                    await self._send_unsent(layer)
                    await work.wait()
        finally:
            with self._state:
                self._wake = None

    async def _send_unsent(self, layer: Any) -> None:
        with self._state:
            topics, self._unsent = self._unsent, set()
            self._sending = bool(topics)
        if not topics:
            return
        try:
            await self._send(layer, topics)
            self._broken = False
        except BaseException:
            self._queue(topics)
            raise
        finally:
            with self._state:
                self._sending = False
                self._state.notify_all()

    async def _send(self, layer: Any, topics: Collection[str]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await layer.group_send(GROUP, {"type": "changed", "from": self._name, "topics": list(topics)})

    async def _receive(self, layer: Any) -> None:
        """A subscription can die in silence, so it is trusted only while it echoes our own heartbeats."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            channel = await layer.new_channel()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._beat(layer, channel))
            caught_up = False
            while True:
                async with asyncio.timeout(HEARTBEAT_SECONDS + PATIENCE_SECONDS):
                    message = await layer.receive(channel)
                if not caught_up:
                    caught_up, self._broken = True, False
                    self._tell_listeners([EVERYTHING])
                elif message["topics"] and message["from"] != self._name:
                    self._tell_listeners(message["topics"])

    async def _beat(self, layer: Any, channel: str) -> None:
        while True:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await layer.group_add(GROUP, channel)  # again each time, since a layer may let memberships expire
            await self._send(layer, ())
            await asyncio.sleep(HEARTBEAT_SECONDS)


_links: dict[int, Link] = {}


def link() -> Link:
    """This process's. A forked worker makes its own, since threads do not survive a fork."""
    return _links.get(os.getpid()) or _links.setdefault(os.getpid(), Link())


def announce(*topics: str) -> None:
    """Says, once the transaction commits, that these have changed. It never blocks and never fails."""
    if topics:
        transaction.on_commit(lambda: link().publish(topics), robust=True)


@atexit.register
def _drain() -> None:
    with suppress(KeyError):
        _links[os.getpid()].drain()
