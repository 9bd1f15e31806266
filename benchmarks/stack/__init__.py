"""A site on real parts, as plain processes on loopback. The benchmarks and the tests both use it."""

from benchmarks.stack.processes import MissingProgramError, Process, free_port, wait_until
from benchmarks.stack.site import Stack
from benchmarks.stack.stores import Postgres, Redis

__all__ = ["MissingProgramError", "Postgres", "Process", "Redis", "Stack", "free_port", "wait_until"]
