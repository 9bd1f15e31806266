"""A cache in Redis that carries on in this process's memory while Redis is down or hung.

The first failure costs one timeout. From then on no request waits: a thread tries Redis until it answers.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisSerializer
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 0.5
MOST_CHANGES_REMEMBERED = 10_000
_INCREASE = "if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end"

logger = logging.getLogger(__name__)
_serializer = RedisSerializer()


class RedisLink:
    """One process's client, and whether Redis is worth asking."""

    def __init__(self, url: str) -> None:
        timeouts: dict[str, Any] = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        self.client = Redis.from_url(url, retry=Retry(NoBackoff(), 0), **timeouts)
        self.memory = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self.answers = True
        self._changed: set[str] = set()
        self._lock = threading.Lock()

    def ask(self, in_redis: Callable[[Any], Any], otherwise: Callable[[], Any]) -> Any:
        if self.answers:
            try:
                return in_redis(self.client)
            except RedisError as error:
                self._failed(error)
        return otherwise()

    def _failed(self, error: RedisError) -> None:
        with self._lock:
            if self.answers:
                self.answers = False
                logger.warning("Redis does not answer (%s): caching and counting in this process", type(error).__name__)
                threading.Thread(target=self._wait_for_return, name="redis", daemon=True).start()

    def missed(self, key: str) -> None:
        """Notes a change that Redis did not get, so that its old value is not served when it is back."""
        with self._lock:
            if len(self._changed) < MOST_CHANGES_REMEMBERED:
                self._changed.add(key)

    def _wait_for_return(self) -> None:
        while True:
            time.sleep(1)
            with suppress(RedisError):
                self.client.set("kabale:back", 1, ex=1)  # a full or read-only Redis would answer a ping
                with self._lock:
                    if self._changed:
                        self.client.delete(*self._changed)
                    self._changed.clear()
                    self.memory.clear()
                    self.answers = True
                logger.info("Redis answers again")
                return


@cache
def redis_link(url: str) -> RedisLink:
    return RedisLink(url)


def redis_answers() -> bool:
    return bool(settings.REDIS_URL) and redis_link(settings.REDIS_URL).answers


def ask_redis(question: Callable[[Any], Any]) -> Any:
    """`question(client)`, or None where there is no Redis or it does not answer."""
    return redis_link(settings.REDIS_URL).ask(question, lambda: None) if settings.REDIS_URL else None


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._link = redis_link(url)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self.get_many([key], version).get(key, default)

    def get_many(self, keys: Iterable[Any], version: int | None = None) -> dict[Any, Any]:
        keys = list(keys)

        def in_redis(client: Any) -> dict[Any, Any]:
            values = client.mget([self.make_key(key, version) for key in keys])
            return {key: _serializer.loads(value) for key, value in zip(keys, values, strict=True) if value is not None}

        found: dict[Any, Any] = self._either(in_redis, lambda memory: memory.get_many(keys, version))
        return found

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        name, seconds = self.make_key(key, version), self._seconds(timeout)
        if seconds == 0:
            self.delete(key, version)
            return
        self._either(
            lambda client: client.set(name, _serializer.dumps(value), ex=seconds),
            lambda memory: memory.set(key, value, seconds, version),
            changes=name,
        )

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        name, seconds = self.make_key(key, version), self._seconds(timeout)
        if seconds == 0:
            return not self.has_key(key, version)
        added = self._either(
            lambda client: client.set(name, _serializer.dumps(value), ex=seconds, nx=True),
            lambda memory: memory.add(key, value, seconds, version),
        )
        return bool(added)

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        count = self._either(
            lambda client: client.eval(_INCREASE, 1, self.make_key(key, version), delta),
            lambda memory: memory.incr(key, delta, version),
        )
        if count is None:
            raise ValueError("There is no such key.")
        return int(count)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        name, seconds = self.make_key(key, version), self._seconds(timeout)
        touched = self._either(
            lambda client: client.persist(name) if seconds is None else client.expire(name, seconds),
            lambda memory: memory.touch(key, seconds, version),
        )
        return bool(touched)

    def delete(self, key: Any, version: int | None = None) -> bool:
        name = self.make_key(key, version)
        return bool(self._either(lambda client: client.delete(name), lambda memory: memory.delete(key, version), name))

    def clear(self) -> None:
        """Leaves Celery's queue, which shares the Redis database, alone."""
        self._either(
            lambda client: [client.delete(name) for name in client.scan_iter(self.make_key("*"))], LocMemCache.clear
        )

    def _seconds(self, timeout: Any) -> int | None:
        timeout = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return None if timeout is None else max(0, math.ceil(timeout))

    def _either(
        self, in_redis: Callable[[Any], Any], in_memory: Callable[[LocMemCache], Any], changes: str = ""
    ) -> Any:
        def otherwise() -> Any:
            if changes:
                self._link.missed(changes)
            return in_memory(self._link.memory)

        return self._link.ask(in_redis, otherwise)
