from datetime import UTC, datetime

import pytest
import time_machine

from kabale.cache import redis_answers
from kabale.refusals import RefusalError
from kabale.throttle import PER_MINUTE, PLAYERS_TO_AN_ADDRESS, count_or_refuse, forwarded_address
from tests.support.playing import Visitor, refusal
from tests.support.stack import wait_until
from tests.support.threads import at_once

LIMIT = 3


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """It stands still, twenty seconds into a minute."""
    settings.KABALE_RATE_LIMITS = True
    for action in PER_MINUTE:
        monkeypatch.setitem(PER_MINUTE, action, LIMIT)
    with time_machine.travel(datetime.now(UTC).replace(second=20), tick=False) as traveller:
        yield traveller


def admitted(tries, player_id=7, address="192.0.2.1", action="move"):
    for count in range(tries):
        try:
            count_or_refuse(action, player_id, address)
        except RefusalError:
            return count
    return tries


def test_a_move_past_the_limit_is_refused_until_the_next_minute_and_costs_nothing(dailies, clock):
    visitor = Visitor()
    attempt = visitor.start("fan")
    move = attempt["legal"][0]
    for entry in (move, "undo", move):
        attempt = visitor.play(attempt, entry)
    refused = visitor.offer(attempt, "undo")
    assert refusal(refused) == (429, "too_many")
    assert refused["Retry-After"] == "40"
    clock.shift(40)
    assert visitor.play(attempt, "undo")["log"] == [move, "undo", move, "undo"]


def test_starts_and_tips_are_limited(dailies):
    visitor = Visitor().sign_up()
    attempt, *_ = [visitor.start("fan") for _ in range(LIMIT)]
    assert visitor.post("/attempts", {"game": "fan", "mode": "daily"}).status_code == 429
    assert [visitor.tip(attempt).status_code for _ in range(LIMIT + 1)] == [200] * LIMIT + [429]


def test_the_setting_turns_the_limits_off(dailies, settings):
    settings.KABALE_RATE_LIMITS = False
    visitor = Visitor().sign_up()
    assert len({visitor.start("fan")["id"] for _ in range(2 * LIMIT)}) == 1


def test_each_player_and_action_has_its_own_count():
    assert [admitted(9), admitted(9, player_id=8), admitted(9, action="tip")] == [LIMIT] * 3


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"),
    ],
)
def test_strangers_share_their_networks_larger_allowance(first, same, other):
    assert admitted(99, None, first) == LIMIT * PLAYERS_TO_AN_ADDRESS
    assert [admitted(1, None, same), admitted(1, None, other)] == [0, 1]


def test_processes_share_a_limit_through_redis(on_redis, another_process):
    assert admitted(2) == 2
    another_process()
    assert admitted(9) == LIMIT - 2
    assert all(0 < on_redis.client.ttl(key) <= 120 for key in on_redis.client.scan_iter())


def test_requests_at_once_are_each_counted(on_redis):
    assert sum(at_once(*[lambda: admitted(1)] * 8)) == LIMIT


def test_without_redis_each_process_counts_alone_and_afterwards_the_shared_count_goes_on(on_redis):
    assert admitted(LIMIT) == LIMIT
    on_redis.freeze()
    assert admitted(9) == LIMIT
    on_redis.thaw()
    wait_until(redis_answers)
    assert admitted(1) == 0


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "198.51.100.7", "10.0.0.1"),
        (1, "198.51.100.7", "198.51.100.7"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        (1, "2001:DB8::1%eth0", "2001:db8::1"),
        (2, "198.51.100.7", "10.0.0.1"),
        (1, "", "10.0.0.1"),
        (1, "unknown", "10.0.0.1"),
    ],
)
def test_the_client_is_whom_the_outermost_proxy_saw(settings, proxies, header, address):
    settings.KABALE_PROXIES = proxies
    assert forwarded_address("10.0.0.1", header) == address


def test_behind_a_proxy_a_claimed_address_does_not_escape_the_limit(dailies, settings):
    settings.KABALE_PROXIES = 1

    def start_as_new_guest(forwarded_for):
        visitor = Visitor(HTTP_X_FORWARDED_FOR=forwarded_for)
        return visitor.post("/attempts", {"game": "fan", "mode": "daily"}).status_code

    admitted(99, None, "198.51.100.7", "start")
    assert start_as_new_guest("203.0.113.9, 198.51.100.7") == 429
    assert start_as_new_guest("198.51.100.7, 203.0.113.9") == 201
