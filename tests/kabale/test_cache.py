import pytest
from django.core.cache import cache

from kabale.cache import redis_answers, redis_link
from tests.support.stack import wait_until


@pytest.mark.parametrize("redis_is_up", [True, False])
def test_it_keeps_djangos_promises_with_redis_and_without(on_redis, redis_is_up):
    if not redis_is_up:
        on_redis.stop()
    assert cache.get("fan", "nothing") == "nothing"
    cache.set("fan", {"cards": [1, 2]})
    assert not cache.add("fan", "other")
    assert cache.add("count", 1)
    assert cache.incr("count", 2) == 3
    assert cache.get_many(["fan", "count", "missing"]) == {"fan": {"cards": [1, 2]}, "count": 3}
    assert cache.get_many([]) == {}
    assert cache.touch("count", 100)
    assert not cache.touch("missing")
    with pytest.raises(ValueError, match=r"such key|not found"):
        cache.incr("missing")
    assert cache.delete("count")
    cache.set("fan", "gone at once", 0)
    assert cache.get_many(["fan", "count"]) == {}
    assert redis_answers() == redis_is_up


def test_clearing_leaves_the_task_queue_alone(on_redis):
    on_redis.client.lpush("celery", "a task")
    cache.set("fan", 1)
    cache.clear()
    assert on_redis.client.keys() == [b"celery"]


def test_a_hung_redis_is_asked_once_and_its_stale_values_are_dropped_when_it_is_back(on_redis, monkeypatch):
    cache.set_many({"changed": "old", "kept": "old"})
    on_redis.freeze()
    assert cache.get("changed") is None
    with monkeypatch.context() as patched:
        patched.setattr(redis_link(on_redis.url).shared, "get", pytest.fail)
        cache.set("changed", "new")
        assert cache.get("changed") == "new"
    on_redis.thaw()
    wait_until(redis_answers)
    assert cache.get_many(["changed", "kept"]) == {"kept": "old"}


def test_a_full_redis_is_left_until_it_has_room(on_redis):
    on_redis.client.config_set("maxmemory", 1)
    cache.set("fan", 1)
    assert cache.get("fan") == 1
    assert not redis_answers()
    on_redis.client.config_set("maxmemory", 0)
    wait_until(redis_answers)
