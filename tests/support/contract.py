"""The checker of the public interface, which is kept outside this repository."""

import os
import subprocess
import sys

from tests.support.outside import outside


def assert_contract_holds(server):
    checker = outside("check-contract")
    trust = {"SSL_CERT_FILE": str(server.authority)} if server.url.startswith("https") else {}
    done = subprocess.run([sys.executable, checker, server.url], env=os.environ | trust, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
