"""Where each of Granian's workers begins. A spawned one imports this before Django is set up."""

import os
import threading
import time
from functools import partial
from typing import Any


def load(target: str) -> Any:
    from config.wsgi import application

    # isort: split
    from hosting.servers import settle_in
    from hosting.wsgi_adapter import joined_unless_streaming

    settle_in()
    threading.Thread(target=_leave_with_parent, name="parent", daemon=True).start()
    return partial(joined_unless_streaming, application)


def _leave_with_parent() -> None:
    """A worker that outlived a killed supervisor would keep the port, with nobody to stop or replace it."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
