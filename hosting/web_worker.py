"""What a web process does before its first request. Granian's workers import this before Django is set up."""

import ctypes
import gc
import os
import platform
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.urls import get_resolver

_M_MMAP_THRESHOLD = -3  # glibc's number for the size from which a block goes back to the system when freed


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
    if platform.libc_ver()[0] == "glibc":
        # Or each thread that has hashed a password keeps those 19 MB for good.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)
    sys.setswitchinterval(0.001)  # a move or the event loop waits this long for a busy thread after each system call
    gc.freeze()  # what is loaded by now stays, so the collector need not walk it again
    gc.set_threshold(20_000)  # at the default of 700 it would run several times in each request


def _leave_with_parent() -> None:
    """A worker that outlived a killed supervisor would keep the port, with nobody to stop or replace it."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
