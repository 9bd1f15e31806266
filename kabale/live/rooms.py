"""A room is all of a process's watchers of one feed. It renders and encodes each snapshot once, for all of them."""

import asyncio
import json
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.core.serializers.json import DjangoJSONEncoder

from kabale.live.feeds import Feed, Snapshot
from kabale.live.pubsub import EVERYTHING, link
from kabale.live.threads import RENDERING, in_thread
from kabale.live.watchers import CLOSE_NOT_FOUND, Event, Watcher
from kabale.refusals import RefusalError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
BATCH = 100  # sockets written to before the loop gets to do something else
SECONDS_A_WATCHER = 0.0001  # a crowd is updated less often, so that sending never fills the process


class Room:
    def __init__(self, feed: Feed, hub: "Hub") -> None:
        self.feed, self.watchers = feed, set[Watcher]()
        self.topics: Collection[str] = ()
        self.stale = asyncio.Event()
        self._hub = hub
        self._events: dict[int | None, Event] = {}  # by player; everybody else's is under None
        self._current: Snapshot | None = None  # None while a newer one is being read
        self.task = asyncio.create_task(self._run())

    def admit(self, watcher: Watcher) -> None:
        """A newcomer gets the last snapshot if that still holds, and otherwise the next."""
        self.watchers.add(watcher)
        if self._current and not self.stale.is_set() and _may_see(watcher, self._current):
            self._offer(watcher, asyncio.get_running_loop().time())
        elif self._current:
            self.stale.set()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            began = loop.time()
            lasts = await self._update()
            with suppress(TimeoutError):
                async with asyncio.timeout(lasts):
                    await self.stale.wait()
            await asyncio.sleep(began + max(self.feed.interval, len(self.watchers) * SECONDS_A_WATCHER) - loop.time())

    async def _update(self) -> float:
        """Sends a new snapshot, and says for how many seconds it may stand unannounced."""
        self.stale.clear()
        self._current = None
        present = set(self.watchers)
        try:
            with self._hub.overhearing() as heard:
                snapshot, self._events = await in_thread(RENDERING, self._render)
        except RefusalError as refusal:
            for watcher in present:
                watcher.turn_away(refusal)
            return RETRY_SECONDS
        except Exception:
            if not self._hub.failing:  # once for an outage, not each second for every room
                logger.exception("No snapshot of %s could be made. Trying again.", type(self.feed).__name__)
            self._hub.failing.add(self)
            return RETRY_SECONDS
        self._hub.failing.discard(self)
        self._hub.subscribe(self, snapshot.topics)
        if not heard.isdisjoint(snapshot.topics):
            self.stale.set()
        self._current = snapshot
        await self._hand_out(snapshot, present)
        return min(self.feed.refresh, self.feed.refresh if snapshot.expires_in is None else snapshot.expires_in)

    def _render(self) -> tuple[Snapshot, dict[int | None, Event]]:
        snapshot = self.feed.snapshot()
        events: dict[int | None, Event] = {}
        for player_id, own in [(None, {}), *snapshot.personal.items()]:
            text = json.dumps({**snapshot.message, **own}, cls=DjangoJSONEncoder, separators=(",", ":"))
            last = self._events.get(player_id)
            # Watchers know an event by its identity, so one that has not changed is not sent again.
            events[player_id] = last if last and last["text"] == text else {"type": "websocket.send", "text": text}
        return snapshot, events

    def _offer(self, watcher: Watcher, now: float) -> None:
        watcher.offer(self._events.get(watcher.player_id) or self._events[None], now)

    async def _hand_out(self, snapshot: Snapshot, present: set[Watcher]) -> None:
        now = asyncio.get_running_loop().time()
        for count, watcher in enumerate(list(self.watchers), 1):
            if _may_see(watcher, snapshot):
                self._offer(watcher, now)
            elif watcher in present:
                watcher.close(CLOSE_NOT_FOUND)
            else:
                self.stale.set()  # it may have become a member after the audience was read
            if count % BATCH == 0:
                await asyncio.sleep(0)


def _may_see(watcher: Watcher, snapshot: Snapshot) -> bool:
    return snapshot.audience is None or watcher.player_id in snapshot.audience


class Hub:
    """The rooms of one event loop."""

    def __init__(self) -> None:
        self.rooms: dict[Feed, Room] = {}
        self.failing: set[Room] = set()
        self._loop = asyncio.get_running_loop()
        self._by_topic: dict[str, set[Room]] = {}
        self._overheard: dict[object, set[str]] = {}

    def hear(self, topics: Collection[str]) -> None:
        """May be called from any thread."""
        with suppress(RuntimeError):  # the loop has just closed
            self._loop.call_soon_threadsafe(self._mark_stale, topics)

    def _mark_stale(self, topics: Collection[str]) -> None:
        for heard in self._overheard.values():
            heard.update(topics)
        for topic in topics:
            for room in self.rooms.values() if topic == EVERYTHING else self._by_topic.get(topic, ()):
                room.stale.set()

    @contextmanager
    def overhearing(self) -> Iterator[set[str]]:
        """All that is announced meanwhile: a snapshot's topics are known only once it has been read."""
        key = object()
        try:
            yield self._overheard.setdefault(key, set())
        finally:
            del self._overheard[key]

    def subscribe(self, room: Room, topics: Collection[str]) -> None:
        for topic in set(room.topics).difference(topics):
            self._by_topic[topic].discard(room)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        for topic in topics:
            self._by_topic.setdefault(topic, set()).add(room)
        room.topics = topics


_hubs: dict[asyncio.AbstractEventLoop, Hub] = {}


@contextmanager
def watching(feed: Feed, watcher: Watcher) -> Iterator[None]:
    """The first watcher opens the room, and the last to leave takes everything down."""
    loop = asyncio.get_running_loop()
    if (hub := _hubs.get(loop)) is None:
        hub = _hubs[loop] = Hub()
        link().listen(hub.hear)
    if (room := hub.rooms.get(feed)) is None:
        room = hub.rooms[feed] = Room(feed, hub)
    room.admit(watcher)
    try:
        yield
    finally:
        room.watchers.discard(watcher)
        if not room.watchers:
            room.task.cancel()
            hub.subscribe(room, ())
            hub.failing.discard(room)
            del hub.rooms[feed]
        if not hub.rooms:
            link().unlisten(hub.hear)
            del _hubs[loop]
