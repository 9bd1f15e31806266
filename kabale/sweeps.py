"""Work on many rows, which one bad row must not stop."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery.exceptions import SoftTimeLimitExceeded
from django.db import InterfaceError, OperationalError, transaction

logger = logging.getLogger(__name__)


@contextmanager
def skip_on_error(row: str) -> Iterator[None]:
    """A transaction for one row. If that fails, it is logged and the sweep goes on."""
    try:
        with transaction.atomic():
            yield
    except (InterfaceError, OperationalError, SoftTimeLimitExceeded):
        raise  # no fault of this row's
    except Exception:
        logger.exception("Skipped %s", row)
