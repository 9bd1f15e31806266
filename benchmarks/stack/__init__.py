"""A site on real parts, as plain processes on loopback. The benchmarks and the tests both use it."""

from benchmarks.stack.processes import MissingProgramError, Process, free_port, wait_until
from benchmarks.stack.proxy import Proxy
from benchmarks.stack.site import Site, Stack
from benchmarks.stack.stores import Postgres, Redis

__all__ = ["MissingProgramError", "Postgres", "Process", "Proxy", "Redis", "Site", "Stack", "free_port", "wait_until"]
