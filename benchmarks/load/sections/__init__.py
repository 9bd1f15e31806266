"""Each module's `measure(bench)` starts the processes that it needs and gives its rows of the table."""
