"""A socket's life, driven as an ASGI server would, on a feed that counts."""

import asyncio
import functools
import json
from dataclasses import dataclass, field

import pytest
from django.db import OperationalError

from hosting.socket_limits import SocketLimits
from kabale import throttle
from kabale.live import Admission, Feed, FeedSocket, Snapshot, rooms, sockets, watchers
from kabale.live.pubsub import link
from kabale.refusals import not_found, too_busy


@dataclass(eq=False)
class Score(Feed):
    interval = 0.01
    refresh = 600

    value: int = 0
    readings: int = 0
    audience: set[int] | None = None
    expires_in: float | None = None
    personal: dict = field(default_factory=dict)
    failure: Exception | None = None
    after_reading: list = field(default_factory=list)

    def snapshot(self):
        self.readings += 1
        if self.failure:
            raise self.failure
        snapshot = Snapshot({"value": self.value}, {"score"}, self.audience, self.expires_in, self.personal)
        while self.after_reading:
            self.after_reading.pop()()
        return snapshot

    def change(self, value):
        self.value = value
        link().publish(["score"])

    def socket(self, player_id=None):
        return FeedSocket(lambda request: Admission(self, player_id))


class Peer:
    def __init__(self, application, **headers):
        self.says, self.hears, self.reading = asyncio.Queue(), asyncio.Queue(), asyncio.Event()
        self.reading.set()
        self.says.put_nowait({"type": "websocket.connect"})
        scope = {
            "type": "websocket",
            "path": "/ws/score",
            "client": ("192.0.2.1", 1),
            "headers": [
                (k.replace("_", "-").encode(), v.encode()) for k, v in {"host": "testserver", **headers}.items()
            ],
            "url_route": {"kwargs": {}},
            "extensions": {"websocket.http.response": {}},
        }
        self.task = asyncio.create_task(application(scope, self.says.get, self._send))

    async def _send(self, event):
        await self.reading.wait()
        if event["type"] != "websocket.accept":
            self.hears.put_nowait(event)

    async def next(self):
        """A message's value, a close code or a refusal's status."""
        event = await self.hears.get()
        return json.loads(event["text"])["value"] if "text" in event else event.get("code") or event["status"]

    async def leave(self):
        self.says.put_nowait({"type": "websocket.disconnect"})
        await self.task


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run


@pytest.fixture
def score(monkeypatch):
    monkeypatch.setattr(rooms, "RETRY_SECONDS", 0.01)
    return Score()


@in_a_loop
async def test_a_burst_of_changes_is_read_once_for_all_and_sent_as_one(score):
    peers = [Peer(score.socket()) for _ in range(250)]
    assert {await peer.next() for peer in peers} == {0}
    before = score.readings
    for value in range(1, 101):
        score.change(value)
    assert {await peer.next() for peer in peers} == {100}
    assert score.readings - before <= 2  # the link's first heartbeat may add one


@in_a_loop
async def test_a_snapshot_that_has_not_changed_is_not_sent_again(score):
    score.expires_in, peer = 0, Peer(score.socket())
    await until(lambda: score.readings > 3)
    score.value = 1  # and nothing is announced
    assert [await peer.next(), await peer.next()] == [0, 1]


@in_a_loop
async def test_a_change_while_the_first_snapshot_is_being_read_is_not_lost(score):
    score.after_reading.append(lambda: score.change(1))
    peer = Peer(score.socket())
    assert [await peer.next(), await peer.next()] == [0, 1]


@in_a_loop
async def test_a_slow_socket_holds_nobody_up_and_skips_to_the_newest(score):
    slow, quick = Peer(score.socket()), Peer(score.socket())
    assert await slow.next() == await quick.next() == 0
    slow.reading.clear()
    for value in range(1, 6):
        score.change(value)
        assert await quick.next() == value
    slow.reading.set()
    assert [await slow.next(), await slow.next()] == [1, 5]


@in_a_loop
async def test_a_socket_that_takes_nothing_is_dropped(score, monkeypatch):
    monkeypatch.setattr(watchers, "STALLED_SECONDS", 0.05)
    monkeypatch.setattr(sockets, "CLOSING_SECONDS", 0.01)
    score.expires_in, stalled, quick = 0, Peer(score.socket()), Peer(score.socket())
    assert await stalled.next() == await quick.next() == 0
    stalled.reading.clear()
    score.change(1)
    await stalled.task
    score.change(2)
    assert [await quick.next(), await quick.next()] == [1, 2]


@in_a_loop
async def test_only_its_player_gets_a_personal_message_and_one_who_is_removed_gets_no_more(score):
    score.audience, score.personal = {1, 2}, {1: {"value": "own"}}
    first, second = Peer(score.socket(1)), Peer(score.socket(2))
    assert [await first.next(), await second.next()] == ["own", 0]
    score.audience, score.personal = {1}, {}
    score.change(1)
    assert [await first.next(), await second.next()] == [1, watchers.CLOSE_NOT_FOUND]


@pytest.mark.parametrize(("failure", "lines"), [(OperationalError(), 1), (too_busy(), 0)])
@in_a_loop
async def test_sockets_sit_out_an_outage_which_is_logged_once(score, caplog, failure, lines):
    score.failure, peer = failure, Peer(score.socket())
    await until(lambda: score.readings > 3)
    score.failure = None
    assert await peer.next() == 0
    assert caplog.text.count("No snapshot") == lines


@in_a_loop
async def test_sockets_are_closed_when_what_they_watch_is_gone(score):
    score.failure = not_found()
    assert await Peer(score.socket()).next() == watchers.CLOSE_NOT_FOUND


@in_a_loop
async def test_a_socket_does_not_outlive_its_admission(score, monkeypatch):
    monkeypatch.setattr(sockets, "READMIT_SECONDS", 0.01)
    signed_out = []

    def admit(request):
        if signed_out:
            raise not_found()
        return Admission(score, 1)

    peer = Peer(FeedSocket(admit))
    assert await peer.next() == 0
    signed_out.append(True)
    assert await peer.next() == watchers.CLOSE_NOT_FOUND


@in_a_loop
async def test_a_client_that_keeps_talking_is_closed(score):
    peer = Peer(score.socket())
    assert await peer.next() == 0
    for _ in range(sockets.MAX_MESSAGES + 1):
        peer.says.put_nowait({"type": "websocket.receive", "text": "hello"})
    assert await peer.next() == sockets.CLOSE_TALKATIVE


@in_a_loop
async def test_the_last_to_leave_leaves_nothing_running(score):
    before, peers = asyncio.all_tasks(), [Peer(score.socket()) for _ in range(3)]
    for peer in peers:
        await peer.next()
    for peer in peers:
        await peer.leave()
    await until(lambda: asyncio.all_tasks() == before)
    assert asyncio.get_running_loop() not in rooms._hubs


@pytest.mark.parametrize(
    ("headers", "outcome"),
    [
        ({}, 0),
        ({"origin": "https://TestServer:443"}, 0),
        ({"origin": "http://testserver:8000", "host": "testserver:8000"}, 0),
        ({"origin": "http://testserver:8001", "host": "testserver:8000"}, 403),
        ({"origin": "https://testserver.example.org"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://["}, 403),
        ({"host": "no such host"}, 400),
    ],
)
@in_a_loop
async def test_only_this_sites_pages_and_scripts_without_an_origin_are_admitted(score, headers, outcome):
    assert await Peer(score.socket(), **headers).next() == outcome


@in_a_loop
async def test_a_full_process_answers_503_until_somebody_leaves(score, settings):
    settings.KABALE_MAX_SOCKETS, gate = 1, SocketLimits(score.socket())
    first = Peer(gate)
    assert await first.next() == 0
    refused = await Peer(gate).hears.get()
    assert (refused["status"], dict(refused["headers"])[b"retry-after"]) == (503, b"10")
    await first.leave()
    assert await Peer(gate).next() == 0


@in_a_loop
async def test_sockets_are_limited_by_the_address_that_the_proxy_saw(score, settings, monkeypatch, time_machine):
    settings.KABALE_RATE_LIMITS, settings.KABALE_PROXIES, gate = True, 1, SocketLimits(score.socket())
    monkeypatch.setitem(throttle.PER_MINUTE, "socket", 1)
    monkeypatch.setattr(throttle, "PLAYERS_TO_AN_ADDRESS", 2)
    time_machine.move_to(1_800_000_000, tick=False)
    addresses = ["198.51.100.7"] * 3 + ["198.51.100.8"]
    assert [await Peer(gate, x_forwarded_for=address).next() for address in addresses] == [0, 0, 429, 0]
