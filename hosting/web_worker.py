"""What a web process does before its first request. Granian's workers import this before Django is set up."""

import os
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.urls import get_resolver


def load(target: str) -> Any:
    from config.wsgi import application

    # isort: split
    from hosting.wsgi_adapter import joined_unless_streaming

    settle_in()
    threading.Thread(target=_leave_with_parent, name="parent", daemon=True).start()
    return partial(joined_unless_streaming, application)


def settle_in() -> None:
    from hosting.health import watch_stock
    from kabale import metrics

    get_resolver().url_patterns  # noqa: B018 - imports every view now, not during somebody's request
    metrics.keep_sharing()
    threading.Thread(target=watch_stock, name="stock", daemon=True).start()
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):  # a socket is a file, and 1,024 is a common default
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _leave_with_parent() -> None:
    """A worker that outlived a killed supervisor would keep the port, with nobody to stop or replace it."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
