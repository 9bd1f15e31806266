"""Whether the periodic tasks run. Workers leave word in the cache, where it runs out unless it is renewed."""

from collections.abc import Iterable

from django.core.cache import cache

SILENCE_SECONDS = 120  # several tasks are due every half minute

_HEARTBEAT = "tasks:heartbeat"
_FAILED = "tasks:failed:{}"


def note_run(task: str, *, periodic: bool, failed: bool) -> None:
    # A task that a request queued shows that the worker lives, but not that beat does.
    if periodic:
        cache.set(_HEARTBEAT, True, SILENCE_SECONDS)
    cache.set(_FAILED.format(task), failed, timeout=None)


def tasks_run() -> bool:
    return bool(cache.get(_HEARTBEAT))


def failing(tasks: Iterable[str]) -> list[str]:
    """Those of `tasks` whose last run failed."""
    return [task for task in tasks if cache.get(_FAILED.format(task))]
