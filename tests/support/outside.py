"""Material to check against, which is kept beside this repository and not in it."""

import pytest

from tests.support.stack.processes import ROOT

SHARED = ROOT.parent / "shared"
ABSENT = "there is no folder of outside material beside the checkout"


def outside(name):
    if not SHARED.is_dir():
        pytest.skip(ABSENT)
    if not (SHARED / name).exists():
        pytest.skip(f"{SHARED / name} is missing")
    return SHARED / name
