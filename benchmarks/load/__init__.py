"""The site under load, beside two baselines. `python -m benchmarks.load --help` says how to run it."""
