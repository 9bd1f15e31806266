import shutil
import tomllib
from pathlib import Path

import pytest

from scripts.check_references import faults

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def check(tmp_path):
    """Checks a tree of these files against the project's own layers."""

    def run(files):
        shutil.copy(ROOT / "pyproject.toml", tmp_path)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return faults(tmp_path)

    return run


@pytest.mark.parametrize(
    ("user", "text", "used"),
    [
        ("templates/a.html", "{% load i18n parts %}", "templatetags/parts.py"),
        ("templates/a.html", "{% load clock from parts %}", "templatetags/parts.py"),
        ("templates/a.html", '{% include "b/b.html" with c=1 %}', "templates/b/b.html"),
        ("templates/a.html", '{% extends "b/b.html" %}', "templates/b/b.html"),
        ("templates/a.html", "{% static 'b/b.png' %}", "static/b/b.png"),
        ("static/a/a.js", 'import { b } from "../b/b.js";', "static/b/b.js"),
        ("static/a/a.js", 'await import("../b/b.js");', "static/b/b.js"),
        ("static/a/a.css", "a { background: url(../b/b.svg) }", "static/b/b.svg"),
        ("views.py", 'render(request, "b/b.html")', "templates/b/b.html"),
    ],
)
@pytest.mark.parametrize(
    ("source", "target", "allowed"),
    [
        ("races", "games/table", True),
        ("games/table", "races", False),
        ("leaderboards", "leaderboards/leagues", True),
        ("leaderboards/leagues", "leaderboards", False),
        ("leaderboards", "leaderboards/profiles", False),
        ("games/guides", "games/review", False),
        ("games/unplaced", "games/table", False),
    ],
)
def test_references_point_down(check, user, text, used, source, target, allowed):
    user, used = f"{source}/{user}", f"{target}/{used}"
    assert check({user: text, used: ""}) == ([] if allowed else [f"{user} may not use {used}"])


def test_a_template_may_be_overridden_from_above(check):
    extends = '{% extends "base.html" %}'
    assert not check({"kabale/templates/base.html": "", "templates/base.html": extends, "races/templates/a": extends})
    assert check({"kabale/templates/base.html": '{% include "menu.html" %}', "templates/menu.html": ""})


def test_every_package_that_is_shipped_has_a_layer():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    shipped, linter = tools["hatch"]["build"]["targets"]["wheel"]["packages"], tools["importlinter"]
    assert sorted(shipped) == sorted(linter["root_packages"]) == sorted(linter["contracts"][0]["layers"])
