"""Which tests run by default, and in what order."""

import os

import pytest

SLOW_FOLDERS = ("tests/browser/", "tests/production/")
LONGEST_FIRST = ("tests/production/", "tests/browser/")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tier too; naming a path also does")


def pytest_configure(config):
    for marker in (
        "slow: runs only with --slow or by its path, as all in tests/browser and tests/production do",
        "quick: runs by default, although it is in one of those folders",
        "waits: spends most of its time waiting, so it starts first and runs beside the others",
    ):
        config.addinivalue_line("markers", marker)


def pytest_report_header(config):
    return "tier: quick (--slow runs every test)" if _quick_only(config) else None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More workers than cores, since the tests of faults mostly wait."""
    return min((os.cpu_count() or 1) + 2, 8)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Long files first, so that no worker is left alone with one at the end. A file's tests stay together."""
    if _quick_only(config):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]
    waiting = {item.path for item in items if item.get_closest_marker("waits")}
    first_seen = {path: place for place, path in enumerate(dict.fromkeys(item.path for item in items))}

    def turn(item):
        short = [not item.nodeid.startswith(start) for start in LONGEST_FIRST]
        return item.path not in waiting, *short, first_seen[item.path]

    items.sort(key=turn)


def _quick_only(config):
    return not (config.getoption("slow") or config.getoption("file_or_dir"))


def _is_slow(item):
    if item.get_closest_marker("quick"):
        return False
    return item.nodeid.startswith(SLOW_FOLDERS) or item.get_closest_marker("slow") is not None
