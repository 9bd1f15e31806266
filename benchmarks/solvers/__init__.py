"""The solvers’ goals, measured: `python -m benchmarks.solvers`."""
