"""The database, and what Redis serves when there is one: the cache, the channel layer and Celery's queue."""

import ssl
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import DATA_DIR, address, keep_private, number, text

_SQLITE_FILE = DATA_DIR / "kabale.sqlite3"


def _postgresql(url: str) -> dict[str, Any]:
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name.")
    # The pool gives up soon and tries anew at the next request, so it is back as soon as PostgreSQL is.
    pool = {
        "min_size": 1,
        "max_size": number("KABALE_DATABASE_POOL", 10, least=2),
        "timeout": 4,
        "reconnect_timeout": 2,
    }
    patience = {"connect_timeout": 4, "tcp_user_timeout": 15_000}
    # Otherwise Django writes the values into the SQL, and PostgreSQL must plan each of a move's queries anew.
    # A query can then hold only 65,535 values, so whatever grows with the site is written in batches.
    preparing = {"server_side_binding": True, "prepare_threshold": 5}
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": patience | preparing | given | {"pool": pool}}


def _sqlite() -> dict[str, Any]:
    if not _SQLITE_FILE.exists():
        _SQLITE_FILE.touch(mode=0o600)  # SQLite would let all read it. It gives its other files the same mode.
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _SQLITE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


keep_private(*DATA_DIR.glob(f"{_SQLITE_FILE.name}*"))
DATABASES: dict[str, Any] = {"default": _postgresql(text("DATABASE_URL")) if text("DATABASE_URL") else _sqlite()}

REDIS_URL = address("REDIS_URL", "redis", "rediss").geturl()

_CACHE_BACKEND = "kabale.cache.FallbackCache" if REDIS_URL else "django.core.cache.backends.locmem.LocMemCache"
CACHES = {"default": {"BACKEND": _CACHE_BACKEND, "LOCATION": REDIS_URL, "OPTIONS": {"MAX_ENTRIES": 20_000}}}
CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
# Celery alone among the clients would accept any certificate.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if REDIS_URL.startswith("rediss:") else None
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 5, "socket_connect_timeout": 5, "socket_keepalive": True}
    if REDIS_URL
    else {"polling_interval": 0.2}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # for ever
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0  # the queue in memory refills a limited window only slowly
