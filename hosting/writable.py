"""Whether the database can store more. Only a write that needs room tells: on a full disk, reading still works."""

import logging
import math
import threading
import time

from django.db import Error as DatabaseError
from django.db import connection

SECONDS_BETWEEN_WRITES = 5.0

_WRITES = {
    # A new file, since a row in a table that exists may fit into a page that is there already.
    "postgresql": ["CREATE TEMPORARY TABLE kabale_probe ON COMMIT DROP AS SELECT 1 AS filler"],
    # More pages than a move writes, since a smaller write may fit where one of those has failed.
    "sqlite": [
        "CREATE TABLE IF NOT EXISTS kabale_probe (id INTEGER PRIMARY KEY, filler BLOB)",
        "REPLACE INTO kabale_probe VALUES (1, randomblob(32768))",
    ],
}

logger = logging.getLogger(__name__)


class WriteProbe:
    """Anybody may ask, so callers share one write and its answer for some seconds."""

    def __init__(self) -> None:
        self._writing = threading.Lock()
        self._succeeded, self._tried_at = True, -math.inf

    def succeeds(self) -> bool:
        if time.monotonic() - self._tried_at >= SECONDS_BETWEEN_WRITES and self._writing.acquire(blocking=False):
            try:
                self._succeeded, self._tried_at = self._write(), time.monotonic()
            finally:
                self._writing.release()
        return self._succeeded

    def _write(self) -> bool:
        try:
            with connection.cursor() as cursor:
                for statement in _WRITES[connection.vendor]:
                    cursor.execute(statement)
        except DatabaseError:
            if self._succeeded:
                logger.exception("The database cannot be written to")
            return False
        if not self._succeeded:
            logger.info("The database can be written to again")
        return True


can_write = WriteProbe().succeeds
