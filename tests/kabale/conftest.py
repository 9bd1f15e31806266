import pytest

from kabale.cache import redis_link


@pytest.fixture
def on_redis(redis_server, settings):
    """The cache, the metrics and the channel layer use a real Redis, as in production."""
    settings.REDIS_URL = redis_server.url
    settings.CACHES = {"default": {"BACKEND": "kabale.cache.FallbackCache", "LOCATION": redis_server.url}}
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [redis_server.url]}}
    settings.CHANNEL_LAYERS = {"default": layer}
    yield redis_server
    redis_link.cache_clear()


@pytest.fixture
def another_process():
    """Call it to go on as a process that shares nothing with this one but Redis."""

    def switch():
        from django.core.cache import caches

        caches["default"]._link.memory.clear()
        redis_link.cache_clear()
        del caches["default"]

    return switch
