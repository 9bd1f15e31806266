"""Django's Redis cache, which carries on in this process's memory while Redis is down or hung.

The first failure costs one timeout. From then on no request waits: a thread tries Redis until it answers.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partialmethod
from operator import methodcaller
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

MOST_CHANGES_REMEMBERED = 10_000
_IMPATIENT: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "retry": Retry(NoBackoff(), 0)}

logger = logging.getLogger(__name__)


class RedisLink:
    """One process's two caches, and whether Redis is worth asking."""

    def __init__(self, url: str) -> None:
        self.client = Redis.from_url(url, **_IMPATIENT)
        self.shared = RedisCache([url], {"OPTIONS": _IMPATIENT})
        self.memory = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self.answers = True
        self._changed: set[str] = set()
        self._lock = threading.Lock()

    def ask(self, in_redis: Callable[[], Any], otherwise: Callable[[], Any], changes: str = "") -> Any:
        """If Redis misses a change to the key `changes`, its old value is dropped when it is back."""
        if self.answers:
            try:
                return in_redis()
            except RedisError as error:
                self._failed(error)
        with self._lock:
            if changes and len(self._changed) < MOST_CHANGES_REMEMBERED:
                self._changed.add(changes)
        return otherwise()

    def _failed(self, error: RedisError) -> None:
        with self._lock:
            if self.answers:
                self.answers = False
                logger.warning("Redis does not answer (%s): caching and counting in this process", type(error).__name__)
                threading.Thread(target=self._wait_for_return, name="redis", daemon=True).start()

    def _wait_for_return(self) -> None:
        while True:
            time.sleep(1)
            with suppress(RedisError):
                self.shared.set("back", 1, 1)  # a full or read-only Redis would answer a ping
                with self._lock:
                    self.shared.delete_many(self._changed)
                    self._changed.clear()
                    self.memory.clear()
                    self.answers = True
                logger.info("Redis answers again")
                return


redis_link = cache(RedisLink)


def redis_answers() -> bool:
    return bool(settings.REDIS_URL) and redis_link(settings.REDIS_URL).answers


def ask_redis(question: Callable[[Any], Any]) -> Any:
    """`question(client)`, or None where there is no Redis or it does not answer."""
    if not settings.REDIS_URL:
        return None
    link = redis_link(settings.REDIS_URL)
    return link.ask(lambda: question(link.client), lambda: None)


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._link = redis_link(url)

    def _either(self, method: str, key: str, *args: Any, **kwargs: Any) -> Any:
        link, call = self._link, methodcaller(method, key, *args, **kwargs)
        return link.ask(
            lambda: call(link.shared), lambda: call(link.memory), key if method in ("set", "delete") else ""
        )

    get: Any = partialmethod(_either, "get")
    set: Any = partialmethod(_either, "set")
    add: Any = partialmethod(_either, "add")
    incr: Any = partialmethod(_either, "incr")
    touch: Any = partialmethod(_either, "touch")
    delete: Any = partialmethod(_either, "delete")

    def clear(self) -> None:
        """Django's would empty the whole Redis database, and Celery's queue is in it."""
        client, ours = self._link.client, self.make_key("*")
        self._link.ask(lambda: [client.delete(name) for name in client.scan_iter(ours)], self._link.memory.clear)
