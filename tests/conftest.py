import os

import pytest
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

from scripts.translations import compile_catalogs

pytest_plugins = ["tests.support.browser", "tests.support.playing", "tests.support.services"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
compile_catalogs()


@pytest.fixture(autouse=True)
def _fresh_process_state():
    from django.utils import translation

    cache.clear()
    yield
    translation.deactivate()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report
