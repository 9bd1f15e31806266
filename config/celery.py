"""The worker and its schedule. Each app's `tasks.SCHEDULE` says how many seconds lie between a task's runs."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from celery import Celery
from django.apps import apps

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("kabale")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def schedule() -> dict[str, Any]:
    modules = [f"{config.name}.tasks" for config in apps.get_app_configs()]
    return {
        task.name: {"task": task.name, "schedule": seconds}
        for module in filter(find_spec, modules)
        for task, seconds in getattr(import_module(module), "SCHEDULE", {}).items()
    }
