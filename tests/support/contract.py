"""The checker of the public interface, which is kept outside this repository."""

import os
import subprocess
import sys

import pytest

from benchmarks.stack.processes import ROOT

CHECKER = ROOT.parent / "shared/check-contract"


def assert_contract_holds(server):
    if not CHECKER.exists():
        pytest.skip(f"{CHECKER} is not there")
    trust = {"SSL_CERT_FILE": str(server.authority)} if server.url.startswith("https") else {}
    done = subprocess.run([sys.executable, CHECKER, server.url], env=os.environ | trust, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
