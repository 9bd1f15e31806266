"""`python -m tests.support.dying ARGUMENTS` is `kabale ARGUMENTS`, where the worker and beat each die once."""

import sys

from celery.beat import Scheduler
from celery.worker.consumer import Consumer

from hosting.cli import main


def fail_once(owner, name):
    sound = getattr(owner, name)

    def fail(*args, **kwargs):
        setattr(owner, name, sound)
        raise RuntimeError(f"{name} went wrong")

    setattr(owner, name, fail)


if __name__ == "__main__":
    fail_once(Scheduler, "tick")
    fail_once(Consumer, "on_ready")
    sys.exit(main(sys.argv[1:]))
