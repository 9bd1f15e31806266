"""Real sockets, whose buffers really fill."""

import gc
import json
import socket
import sys
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil
import pytest
from channels.routing import URLRouter
from django.urls import path
from websockets.server import ServerProtocol
from websockets.sync.client import connect

from hosting import servers
from kabale.live import Admission, Feed, FeedSocket, Snapshot, protocol
from kabale.live.pubsub import link
from tests.support.serving import running
from tests.support.stack import wait_until

CHANGES = 60


@dataclass(eq=False)
class LargeBoard(Feed):
    interval = 0
    value: int = 0

    def snapshot(self):
        return Snapshot({"value": self.value, "lines": "æ" * 10_000}, {"large"})

    def served(self):
        return running(URLRouter([path("", FeedSocket(lambda request: Admission(self, None)))]))

    def change_while_read_by(self, reader):
        for _ in range(CHANGES):
            self.value += 1
            link().publish(["large"])
            assert value_from(reader) == self.value


def watch(address, **options):
    plain = socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
    plain.connect(("127.0.0.1", urlsplit(address).port))
    return connect(address.replace("http", "ws"), sock=plain, open_timeout=60, close_timeout=0, **options)


def value_from(watcher):
    return json.loads(watcher.recv(timeout=60))["value"]


def test_a_text_is_framed_once_for_all_who_get_it():
    board = LargeBoard()
    with board.served() as address, watch(address) as first, watch(address) as second:
        assert value_from(first) == value_from(second) == 0
        protocol._framed.cache_clear()
        board.value = 1
        link().publish(["large"])
        assert value_from(first) == value_from(second) == 1
        assert protocol._framed.cache_info()[:2] == (1, 1)


def test_a_closed_socket_is_freed_without_the_collector():
    def connections():
        return sum(type(held) in (protocol.BroadcastingProtocol, ServerProtocol) for held in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        with LargeBoard().served() as address:
            before = connections()
            with watch(address) as watcher:
                value_from(watcher)
                assert connections() == before + 2
            wait_until(lambda: connections() == before, seconds=60)
    finally:
        gc.enable()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems buffer more")
def test_a_slow_reader_gets_a_few_old_boards_in_order_and_then_the_newest():
    board = LargeBoard()
    with board.served() as address, watch(address) as quick, watch(address, max_queue=1) as slow:
        assert value_from(quick) == value_from(slow) == 0
        board.change_while_read_by(quick)
        old = list(iter(lambda: value_from(slow), CHANGES))
    assert old == sorted(set(old))
    assert len(old) < 15


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is told to give up")
def test_one_who_never_reads_loses_the_connection(monkeypatch):
    monkeypatch.setattr(servers, "STALLED_SECONDS", 2)
    board = LargeBoard()
    with board.served() as address, watch(address) as quick, watch(address, max_queue=1) as stalled:
        theirs = stalled.local_address

        def is_held():
            return any(held.raddr == theirs for held in psutil.Process().net_connections())

        assert value_from(quick) == 0
        assert is_held()
        board.change_while_read_by(quick)
        wait_until(lambda: not is_held(), seconds=60)
