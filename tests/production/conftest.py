import shutil
import subprocess

import pytest

from tests.support.compose import Composed
from tests.support.services import skipping_if_missing
from tests.support.stack import Site
from tests.support.stack.processes import ROOT

RELEASE = "125f2b7"


@pytest.fixture(scope="module")
def production(request, installed):
    """docker-compose.yml's site, running. A module's `ENV_FILE` adds lines to its .env."""
    with skipping_if_missing(), Composed(installed, **getattr(request.module, "ENV_FILE", {})) as site:
        yield site


@pytest.fixture(scope="module")
def embedded():
    """A migrated and stocked site on SQLite. `embedded.serve()` starts it."""
    with Site() as site:
        yield site


@pytest.fixture(scope="module")
def released_code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    if not shutil.which("git") or subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT).returncode:
        pytest.skip(f"the released code comes from git, and commit {RELEASE} is not here: try `git fetch --unshallow`")
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    return folder
