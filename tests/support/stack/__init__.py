"""A site on real parts, as plain processes on loopback. The benchmarks and the tests both use it."""

from tests.support.stack.processes import MissingProgramError, Process, free_port, wait_until
from tests.support.stack.proxy import Proxy
from tests.support.stack.site import Site, Stack
from tests.support.stack.stores import Postgres, Redis

__all__ = ["MissingProgramError", "Postgres", "Process", "Proxy", "Redis", "Site", "Stack", "free_port", "wait_until"]
