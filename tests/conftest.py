import os
import sys

import pytest
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

from scripts.translations import compile_catalogs
from tests.support.outside import ABSENT

PLUGINS = ("services", "installed", "site", "browser", "playing", "noon", "tiers")
pytest_plugins = [f"tests.support.{name}" for name in PLUGINS]

sys.dont_write_bytecode = False  # or each worker compiles every test anew, on every run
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
    """In CI everything is installed, so a skip is a failure. Only the outside material may be absent."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and ABSENT not in report.longrepr[-1]:
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report


pytest_make_collect_report = pytest_runtest_makereport  # a whole file can skip too
