"""The Celery app and its schedule. Each app's `tasks.SCHEDULE` says how many seconds lie between a task's runs."""

import os
from datetime import timedelta
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from celery import Celery, signals
from django.apps import apps

from hosting import heartbeat
from kabale import metrics

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("kabale")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def schedule() -> dict[str, Any]:
    """Every task is due at once, to catch up on whatever happened while nothing ran."""
    modules = [f"{config.name}.tasks" for config in apps.get_app_configs()]
    return {
        task.name: {
            "task": task.name,
            "schedule": seconds,
            "last_run_at": app.now() - timedelta(seconds=seconds + 1),
            "options": {"expires": max(seconds, 60)},  # a worker that was away need not make up each run
        }
        for module in filter(find_spec, modules)
        for task, seconds in getattr(import_module(module), "SCHEDULE", {}).items()
    }


@signals.setup_logging.connect
def _leave_logging_to_django(**kwargs: Any) -> None:
    """Celery sets up logging of its own unless this signal has a receiver."""


@signals.task_postrun.connect
def _note_run(sender: Any, state: str | None, **kwargs: Any) -> None:
    metrics.TASK_RUNS.labels(sender.name).inc()
    metrics.TASK_FAILURES.labels(sender.name).inc(state == "FAILURE")
    periodic = "celery_beat_task" in (sender.request.headers or {})
    heartbeat.note_run(sender.name, periodic=periodic, failed=state == "FAILURE")
